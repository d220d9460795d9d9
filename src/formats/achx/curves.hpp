#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/achx/document.hpp"
#include "kineo/model/asset_builder.hpp"

namespace kineo::achx {

/// Gives each frame of a chain its stretch of the chain's curves. `frames` are in file order, and `colors` are theirs,
/// or empty if colour does not glide. Returns a complaint for each name that is not known.
[[nodiscard]] std::vector<std::string> add_curves(const Chain& chain, std::span<const ColorTransform> colors,
                                                  std::span<FrameDraft> frames);

/// For a frame that plays in the other direction.
void reverse_curves(FrameDraft& frame);

}  // namespace kineo::achx
