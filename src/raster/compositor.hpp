#pragma once

#include <functional>

#include "kineo/raster/renderer.hpp"

namespace kineo::detail {

/// Null if it cannot be had.
using TextureLookup = std::function<const Canvas*(const Texture&)>;

/// Carries out a draw list's commands.
void composite(const DrawList& list, Canvas& canvas, const RendererOptions& options, const TextureLookup& textures,
               Diagnostics& diagnostics);

}  // namespace kineo::detail
