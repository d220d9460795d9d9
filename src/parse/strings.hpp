#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "model/ascii.hpp"

// Text functions for readers. None depends on the locale.
namespace kineo::detail {

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

[[nodiscard]] std::string_view trim(std::string_view text);

[[nodiscard]] constexpr std::string_view without_plus(std::string_view number) {
    return number.substr(number.starts_with('+') && !number.starts_with("+-") ? 1 : 0);
}

/// As `std::from_chars` reads it, with an optional `+` before it and nothing after it.
template <std::integral Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
    text = without_plus(text);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

/// A finite decimal number, with an optional sign and exponent and nothing else.
[[nodiscard]] std::optional<double> parse_double(std::string_view text);
[[nodiscard]] std::optional<float> parse_float(std::string_view text);
/// Digits, with an optional sign.
[[nodiscard]] inline std::optional<int> parse_int(std::string_view text) { return parse_number<int>(text); }
/// `true` or `false` in any letter case, `1` or `0`.
[[nodiscard]] std::optional<bool> parse_bool(std::string_view text);

/// A file's text without its byte-order mark. If that says UTF-16, the text is turned into UTF-8 and kept in `scratch`.
[[nodiscard]] std::string_view decode_text(std::string_view bytes, std::string& scratch);

/// The message for a file that `decode_text` cannot decode.
inline constexpr std::string_view not_text_message =
    "this is not UTF-8, nor UTF-16 with a byte-order mark; save it as UTF-8";
/// The message for text that is used after `repair_utf8` has changed it.
inline constexpr std::string_view invalid_utf8_message = "letters that are not UTF-8 are lost; save the file as UTF-8";

[[nodiscard]] bool is_utf8(std::string_view text);
/// XML has no way to write most control characters, U+FFFE or U+FFFF.
[[nodiscard]] bool fits_in_xml(std::string_view text);
/// With U+FFFD for whatever is not UTF-8.
[[nodiscard]] std::string repair_utf8(std::string_view text);

/// Case-folds and decomposes accents, as macOS stores file names. Text longer than any file name is returned unchanged.
[[nodiscard]] std::string fold_case(std::string_view text);

}  // namespace kineo::detail
