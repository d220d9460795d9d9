#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/achx/document.hpp"
#include "kineo/model/asset_builder.hpp"

namespace kineo::achx {

/// Sets each frame's `Motion` from the chain's interpolation settings. `frames` are in file order. `colors` has one for
/// each, or is empty if colour is not interpolated. Returns a warning for each unknown interpolation or easing.
[[nodiscard]] std::vector<std::string> add_curves(const Chain& chain, std::span<const ColorTransform> colors,
                                                  std::span<FrameDraft> frames);

/// Makes the frame play its curves backwards.
void reverse_curves(FrameDraft& frame);

}  // namespace kineo::achx
