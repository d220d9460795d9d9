#pragma once

#include <string_view>
#include <vector>

#include "convert/targets.hpp"

namespace kineo::detail {

/// Draws the asset's frames onto new sheets, and gives the frames of `outline` their cels on them.
/// `path` names the output in diagnostics.
[[nodiscard]] Result<std::vector<Image>> repack(const Asset& asset, writing::Flipbook& outline,
                                                const TargetFormat& format, const ConvertOptions& options,
                                                std::string_view path);

}  // namespace kineo::detail
