#pragma once

#include <span>
#include <string_view>

#include "kineo/load/document.hpp"

namespace kineo::detail {

/// Logs an attempt to load an asset, worded as in Olympe's manual. `columns` is empty, or has a count for each texture.
void log_load(const Log& log, std::string_view path, const Result<Asset>& asset, std::span<const int> columns);
/// The same for a graph.
void log_load(const Log& log, std::string_view path, const Graph& graph);

}  // namespace kineo::detail
