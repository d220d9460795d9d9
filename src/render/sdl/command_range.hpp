#pragma once

#include <optional>
#include <span>

#include "kineo/draw/draw_list.hpp"

namespace kineo::detail::sdl {

/// Some of a list's commands, with each layer whole. A run may have been cut short.
struct CommandRange {
    const DrawList& list;
    std::span<const Command> commands;

    /// The blend that gives the same result when it is all first drawn on a clear picture, with normal blend.
    /// Nothing if it has to be drawn on what is under it.
    [[nodiscard]] std::optional<Blend> blend_as_one() const;

    /// Makes `out` a list of its own, scaled and then moved. It borrows the textures.
    /// If `as_one`, it is to be given `blend_as_one` afterwards, and so does without.
    void copy_to(DrawList& out, Vec2 scale, Vec2 offset, bool as_one) const;
};

}  // namespace kineo::detail::sdl
