#pragma once

#include <map>

#include "formats/sheets/sheet.hpp"

// Aseprite's tags and slices, which are the same in its own files and in its exports.
namespace kineo::sheets {

struct Tag {
    std::string name{};
    int from = 0;
    int to = 0;  ///< Included.
    bool reverse = false;
    bool ping_pong = false;
    int passes = 0;  ///< One way each. With 0 it loops.
    Place place{};
    /// The stills that it covers, where an export's names show that `from` and `to` are not their positions.
    std::optional<std::vector<std::size_t>> stills{};
};

/// Holds until the next key.
struct SliceKey {
    std::size_t frame = 0;
    Rect bounds{};                 ///< Empty: hidden.
    std::optional<Rect> middle{};  ///< This and the pivot are measured from the corner of `bounds`.
    std::optional<Vec2> pivot{};
};

struct Slice {
    std::string name{};
    std::vector<SliceKey> keys{};
};

/// The frames that a sound tag shows, with no end frame of a ping-pong twice running. None if they pass a limit.
[[nodiscard]] std::vector<std::size_t> unroll(const Tag& tag, Sheet& sheet);

struct Timeline {
    std::vector<Still> stills{};
    std::vector<Tag> tags{};
    /// Each still's frame in its sprite, by which slices go. Empty: its position.
    std::vector<std::size_t> numbers{};

    /// The positions of the stills, by their numbers.
    [[nodiscard]] std::multimap<std::size_t, std::size_t> by_number() const;
};

/// A clip for each tag; or one of every frame, if there are none or the options ask for that.
void add_timeline(Timeline timeline, std::span<const Slice> slices, Sheet& sheet);

}  // namespace kineo::sheets
