#pragma once

#include <algorithm>
#include <string_view>

namespace kineo::detail {

/// Ignores the case of ASCII letters only, whatever the locale.
[[nodiscard]] constexpr bool equals_ignore_case(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

}  // namespace kineo::detail
