#pragma once

#include <concepts>
#include <string>
#include <string_view>

// Text for diagnostics, independent of the locale.
namespace kineo::detail {

/// Between double quotes, `printable`, and cut short if it is very long.
[[nodiscard]] std::string quote(std::string_view text);

void append(std::string& out, std::string_view text);
/// With this, the forms of `concat` for literals of different lengths are the same code, and a linker can merge them.
void append(std::string& out, const char* text);
/// The shortest spelling that reads back as the same value.
void append(std::string& out, float number);
void append(std::string& out, double number);
void append(std::string& out, std::integral auto number) { out += std::to_string(number); }

/// Joins texts and numbers.
template <class... Pieces>
[[nodiscard]] std::string concat(const Pieces&... pieces) {
    std::string out;
    (append(out, pieces), ...);
    return out;
}

}  // namespace kineo::detail
