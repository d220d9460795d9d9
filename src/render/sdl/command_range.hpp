#pragma once

#include <optional>
#include <span>

#include "kineo/draw/draw_list.hpp"

namespace kineo::detail::sdl {

/// Consecutive commands of a list, with only whole layers. A run may be part of one of the list's.
struct CommandRange {
    const DrawList& list;
    std::span<const Command> commands;

    /// If the commands can be drawn on a clear canvas first, the blend with which to draw that canvas. Nothing if they
    /// need the backdrop.
    [[nodiscard]] std::optional<Blend> merged_blend() const;

    /// Copies the commands to `out`, scaled and then moved. `out` does not keep the textures alive. With `merged`, the
    /// first command's blend becomes normal, because the caller applies `merged_blend` afterwards.
    void copy_to(DrawList& out, Vec2 scale, Vec2 offset, bool merged) const;
};

}  // namespace kineo::detail::sdl
