#pragma once

#include <string_view>

#include "convert/targets.hpp"

namespace kineo::detail {

/// The flipbook that `format` can hold of the asset: on the asset's own sheets where its players show those rightly,
/// and otherwise on new ones. Its warnings are advice. `path` names the output in diagnostics.
[[nodiscard]] Result<writing::Flipbook> arrange_frames(const Asset& asset, const TargetFormat& format,
                                                       const ConvertOptions& options, std::string_view path);

}  // namespace kineo::detail
