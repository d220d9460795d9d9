#pragma once

#include <span>
#include <string>
#include <string_view>

#include "kineo/convert/convert.hpp"

namespace kineo::detail {

/// A Make rule for `target`, and an empty one for each dependency so that removing a file stops no build.
[[nodiscard]] Conversion::File dependency_file(std::string_view path, std::string_view target,
                                               std::span<const std::string> dependencies);

}  // namespace kineo::detail
