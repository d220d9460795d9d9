#pragma once

#include <string_view>

#include "formats/common/writer.hpp"
#include "kineo/convert/convert.hpp"

namespace kineo::detail {

/// Builds the flipbook for `writer`: on the asset's own sheets if the format's engines draw those correctly, and
/// otherwise on new ones. Its warnings are not losses. `path` names the output in diagnostics.
[[nodiscard]] Result<writing::Flipbook> prepare_flipbook(const Asset& asset, const writing::Writer& writer,
                                                         const ConvertOptions& options, std::string_view path);

}  // namespace kineo::detail
