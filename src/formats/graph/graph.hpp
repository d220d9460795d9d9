#pragma once

#include "formats/input.hpp"
#include "kineo/formats/document.hpp"

// Olympe's state graphs: JSON, in three dialects.
namespace kineo::graph {

[[nodiscard]] bool claims(detail::Input& input);
[[nodiscard]] Result<Document> read(detail::Input& input, const LoadOptions& options);

}  // namespace kineo::graph
