#pragma once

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

/// A clip for each tag; or one of every frame, if there are none or the options ask for that.
void add_timeline(std::vector<Still> stills, std::span<const Tag> tags, std::span<const Slice> slices, Sheet& sheet);

}  // namespace kineo::sheets
