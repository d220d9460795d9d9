#pragma once

#include <span>

#include "render/gl/device.hpp"
#include "render/gl/quad_buffers.hpp"
#include "render/gl/textures.hpp"

namespace kineo::detail::opengl {

/// Runs a draw list's commands. Its quads must have been uploaded to `quads`. Errors go to the device's diagnostics.
void draw_commands(const DrawList& list, const Surface& target, Device& device, const QuadBuffers& quads,
                   Textures& textures, const Limits& limits);

/// Takes and returns 8-bit textures. Outside `content` counts as transparent, so it needs a margin of the filters'
/// reach.
[[nodiscard]] RenderTexture filtered(Device& device, const RenderTexture& content, std::span<const Filter> filters);

/// Takes an 8-bit texture and returns a 16-bit one. It accepts any effect values.
[[nodiscard]] RenderTexture with_effects(Device& device, const RenderTexture& content, const LayerEffects& effects);

}  // namespace kineo::detail::opengl
