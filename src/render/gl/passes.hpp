#pragma once

#include <span>

#include "render/gl/device.hpp"

namespace kineo::detail::opengl {

/// Takes and returns 8-bit textures. Outside `content` counts as transparent, so it needs a margin of the filters'
/// reach.
[[nodiscard]] RenderTexture filtered(Device& device, const RenderTexture& content, std::span<const Filter> filters);

/// Takes an 8-bit texture and returns a 16-bit one. It accepts any effect values.
[[nodiscard]] RenderTexture with_effects(Device& device, const RenderTexture& content, const LayerEffects& effects);

}  // namespace kineo::detail::opengl
