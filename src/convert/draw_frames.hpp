#pragma once

#include <string_view>

#include "formats/common/flipbook.hpp"
#include "kineo/convert/convert.hpp"

namespace kineo::detail {

/// Draws the asset's frames into the flipbook. Each distinct picture becomes a sheet of its own, trimmed unless it is a
/// nine-slice. `path` names the output in diagnostics.
[[nodiscard]] Result<void> draw_frames(const Asset& asset, writing::Flipbook& flipbook, const ConvertOptions& options,
                                       std::string_view path);

}  // namespace kineo::detail
