#pragma once

#include <optional>
#include <string>

#include "kineo/load/document.hpp"
#include "parse/input.hpp"

// Where load.cpp, which reads assets, meets document.cpp, which reads every other kind of file.
namespace kineo::detail {

/// `load`, for bytes that are within the limit.
[[nodiscard]] Result<Asset> read_asset(Input& input, const LoadOptions& options);

/// `load_document`, to which all other kinds are of an unknown format.
[[nodiscard]] Result<Document> load_asset_or_graph(std::string_view path, const LoadOptions& options, const Log& log);

/// The file that `load` starts from when it is given this path, which may be an export's folder.
[[nodiscard]] std::string main_file(const std::string& path, const Files& files);

/// Why the input is no asset, if it is a document of another kind.
[[nodiscard]] std::optional<std::string> what_else_it_is(Input& input);

}  // namespace kineo::detail
