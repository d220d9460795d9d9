#pragma once

#include <string_view>

#include "kineo/formats/load_options.hpp"
#include "kineo/graph/graph.hpp"

namespace kineo {

/// Reads an Olympe state graph of any dialect. Of `LoadOptions`, only `root`, `files` and `limits` are used. A file of
/// some other kind gives one error, with `Cause::unknown_format`.
[[nodiscard]] Result<Graph> load_graph(std::string_view path, const LoadOptions& options = {});
/// The same from memory. `path` names the bytes in diagnostics.
[[nodiscard]] Result<Graph> load_graph_bytes(std::string_view bytes, std::string_view path,
                                             const LoadOptions& options = {});

}  // namespace kineo
