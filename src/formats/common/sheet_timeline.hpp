#pragma once

#include <map>

#include "formats/common/sheet_builder.hpp"

// Aseprite's tags and slices, which are the same in its own files and in its exports.
namespace kineo::detail::sheets {

struct Tag {
    std::string name{};
    int from = 0;
    int to = 0;  ///< Inclusive.
    bool reverse = false;
    bool ping_pong = false;
    int passes = 0;  ///< Each direction counts as one. 0 loops.
    Place place{};
    /// The indices of its frames, where an export's names show that they are not `from` to `to`.
    std::optional<std::vector<std::size_t>> sheet_frames{};
};

/// Holds until the next key.
struct SliceKey {
    std::size_t frame = 0;
    Rect bounds{};                      ///< Empty: hidden.
    std::optional<Rect> center_rect{};  ///< This and the pivot are measured from the corner of `bounds`.
    std::optional<Vec2> pivot{};
};

struct Slice {
    std::string name{};
    std::vector<SliceKey> keys{};
};

/// The frame indices that a valid tag plays; a ping-pong does not repeat its end frames. Empty if over a limit.
[[nodiscard]] std::vector<std::size_t> unroll(const Tag& tag, SheetBuilder& sheet);

struct Timeline {
    std::vector<SheetFrame> sheet_frames{};
    std::vector<Tag> tags{};
    /// Each frame's number in its original sprite, which slices refer to. Empty: its index.
    std::vector<std::size_t> numbers{};

    /// The indices into `sheet_frames`, by number.
    [[nodiscard]] std::multimap<std::size_t, std::size_t> by_number() const;
};

/// A clip for each tag; or one of every frame, if there are none or the options ask for that.
void add_timeline(Timeline timeline, std::span<const Slice> slices, SheetBuilder& sheet);

}  // namespace kineo::detail::sheets
