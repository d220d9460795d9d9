#pragma once

#include "kineo/load/document.hpp"
#include "parse/input.hpp"

// WebGAL's three kinds of file, as rows of the table in document.cpp.
namespace kineo::webgal {

[[nodiscard]] bool is_animation(detail::Input& input);
[[nodiscard]] bool is_table(detail::Input& input);
[[nodiscard]] bool is_script(detail::Input& input);

[[nodiscard]] Result<Document> read_animation(detail::Input& input, const LoadOptions& options);
[[nodiscard]] Result<Document> read_table(detail::Input& input, const LoadOptions& options);
[[nodiscard]] Result<Document> read_script(detail::Input& input, const LoadOptions& options);

}  // namespace kineo::webgal
