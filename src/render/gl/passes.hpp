#pragma once

#include <span>

#include "render/gl/device.hpp"

namespace kineo::detail::opengl {

/// Bytes from bytes. Outside the picture is clear, so it needs a margin of the filters' reach.
[[nodiscard]] Picture filtered(Device& device, const Picture& content, std::span<const Filter> filters);

/// A fine picture from bytes. Any value is safe.
[[nodiscard]] Picture with_effects(Device& device, const Picture& content, const LayerEffects& effects);

}  // namespace kineo::detail::opengl
