#pragma once

#include "formats/common/capabilities.hpp"
#include "formats/common/flipbook.hpp"

namespace kineo::writing {

/// Adapts a flipbook that has its pictures to what the output format can hold, and sets each clip's cell.
void fit(Flipbook& flipbook, const Capabilities& capabilities);

/// Whether an engine that ignores offsets would misalign the fitted flipbook's frames.
[[nodiscard]] bool needs_offsets(const Flipbook& flipbook, Space space);

/// Points each frame that has no picture at transparent pixels on an extra sheet.
void fill_blank_frames(Flipbook& flipbook);

}  // namespace kineo::writing
