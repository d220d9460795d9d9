#pragma once

#include "kineo/load/document.hpp"
#include "parse/input.hpp"

// Olympe's state graphs: JSON, in three dialects.
namespace kineo::graph {

[[nodiscard]] bool claims(detail::Input& input);
[[nodiscard]] Result<Document> read(detail::Input& input, const LoadOptions& options);

}  // namespace kineo::graph
