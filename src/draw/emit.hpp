#pragma once

#include <cstddef>
#include <cstdint>

#include "draw/sprite_core.hpp"
#include "kineo/draw/draw_list.hpp"

namespace kineo::detail {

struct SheetPlace;

/// Resolved sprites. Each column is indexed by row.
struct SpriteColumns {
    /// `rows` goes on for this many past the last sprite, so that memory can be asked for ahead.
    static constexpr std::size_t rows_past_end = 16;

    const SpriteCore* cores = nullptr;
    const Vec2* positions = nullptr;
    const FrameQuads* const* frames = nullptr;
    const RootAndOffset* families = nullptr;  ///< Read only for sprites that have a parent.
    const Skin* skins = nullptr;              ///< Likewise, for those that have a skin.
    const std::uint32_t* rows = nullptr;      ///< In the order of drawing. Null stands for 0, 1, 2 and so on.

    [[nodiscard]] std::uint32_t row(std::size_t at) const {
        return rows != nullptr ? rows[at] : static_cast<std::uint32_t>(at);
    }
};

/// A sprite of a batch that has added colour, and its quads, counted from the batch's first.
struct ColoredQuads {
    std::uint32_t row;
    std::uint32_t first;
    std::uint32_t count;
};

/// The sprites from `first` up to `end` in the order of drawing. The visible ones make one run.
struct Batch {
    std::size_t first = 0;
    std::size_t end = 0;
    std::size_t quads = 0;
    std::size_t colored = 0;  ///< How many of its sprites have added colour.
};

struct EmitTarget {
    const View& view;
    const Rect* area = nullptr;         ///< To cull to.
    Vertex* vertices = nullptr;         ///< With none, the quads are only counted.
    ColoredQuads* colored = nullptr;    ///< Room for one for each sprite.
    const SheetPlace* place = nullptr;  ///< As in `SkinnedFrame`.
};

/// Writes the longest prefix of `wanted` that makes one run and fits in `wanted.quads`, and returns that prefix. The
/// first sprite is visible and `is_one_run`, and there is room for it.
[[nodiscard]] Batch emit(const SpriteColumns& sprites, const Batch& wanted, const EmitTarget& target);

/// The same transform, for one sprite. `family` is null unless it has a parent.
void emit(const SpriteCore& core, const Vec2& position, const RootAndOffset* family, const FrameQuads& frame,
          const View& view, Vertex* vertices);

}  // namespace kineo::detail
