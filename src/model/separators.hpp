#pragma once

#include <string_view>

namespace kineo::detail {

/// What ends a folder's name in a path of this system.
#ifdef _WIN32
inline constexpr std::string_view native_separators = "/\\";
#else
inline constexpr std::string_view native_separators = "/";
#endif

}  // namespace kineo::detail
