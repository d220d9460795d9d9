#pragma once

#include <string_view>

namespace kineo::detail {

/// The shortest start of `path` that the pattern matches: a folder, or all of it. Empty if there is none. Patterns are
/// described in kineo/convert/pack_files.hpp.
[[nodiscard]] std::string_view matched_start(std::string_view pattern, std::string_view path);

}  // namespace kineo::detail
