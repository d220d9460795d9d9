#pragma once

#include <string_view>

#include "formats/common/format.hpp"
#include "kineo/load/document.hpp"

// Variants of the public loaders, for use within the library.
namespace kineo::detail {

/// `load` for an input that is within `Limits::file_bytes`. `format` is what `detect_format` gave for it.
[[nodiscard]] Result<Asset> load_asset(Input& input, const Format* format, const LoadOptions& options);

/// `load_document`, except that any other kind of file gives `Cause::unknown_format`.
[[nodiscard]] Result<Document> load_asset_or_graph(std::string_view path, const LoadOptions& options, const Log& log);

/// Whether a load failed because the file is of some other kind.
[[nodiscard]] inline bool is_unknown_format(const Diagnostics& diagnostics) {
    return diagnostics.has_errors() && diagnostics[0].cause == Cause::unknown_format;
}

}  // namespace kineo::detail
