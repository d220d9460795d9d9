#pragma once

#include "render/gl/state.hpp"

namespace kineo::detail::opengl {

/// The internal format that a copy of the caller's framebuffer must have, or 0 if that is not known. An error if the
/// framebuffer cannot be drawn on. Call it before anything else is bound.
[[nodiscard]] Result<Enum> copy_format_of_target(const Api& gl, const DrawState& state);

}  // namespace kineo::detail::opengl
