#include "parse/strings.hpp"

#include <fast_float/fast_float.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace kineo::detail {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

}  // namespace

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::optional<double> parse_double(std::string_view text) {
    // libc++ has `from_chars` for floats only from LLVM 20. A number out of range becomes 0 or infinite.
    text = without_plus(text);
    double number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_whole = error != std::errc::invalid_argument && end == text.data() + text.size();
    return is_whole && std::isfinite(number) ? std::optional{number} : std::nullopt;
}

std::optional<float> parse_float(std::string_view text) {
    // By way of a double, so that a number too small for a float is 0 and not an error.
    constexpr double rounds_to_infinity = 0x1.ffffffp127;
    const std::optional<double> number = parse_double(text);
    if (!number || std::abs(*number) >= rounds_to_infinity) return std::nullopt;
    return static_cast<float>(*number);
}

std::optional<bool> parse_bool(std::string_view text) {
    if (text == "1" || equals_ignore_case(text, "true")) return true;
    if (text == "0" || equals_ignore_case(text, "false")) return false;
    return std::nullopt;
}

std::string_view decode_text(std::string_view bytes, std::string& scratch) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
    const bool big_endian = bytes.starts_with("\xFE\xFF");
    if (!big_endian && !bytes.starts_with("\xFF\xFE")) return bytes;

    std::u16string units;
    units.reserve(bytes.size() / 2);
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        const auto byte = [&](bool second) { return static_cast<unsigned char>(bytes[at + (second ? 1 : 0)]); };
        units += static_cast<char16_t>(byte(!big_endian) << 8 | byte(big_endian));
    }
    try {
        scratch = utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        return bytes;  // Every reader then rejects it as not being UTF-8.
    }
    return scratch;
}

bool is_utf8(std::string_view text) {
    const bool is_ascii = std::accumulate(text.begin(), text.end(), char{}, std::bit_or<char>{}) >> 7 == 0;
    return is_ascii || utf8::is_valid(text);
}

bool fits_in_xml(std::string_view text) {
    const auto is_illegal = [](unsigned char byte) {
        return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
    };
    return std::ranges::none_of(text, is_illegal) && text.find("\xEF\xBF\xBE") == std::string_view::npos &&
           text.find("\xEF\xBF\xBF") == std::string_view::npos;
}

std::string repair_utf8(std::string_view text) { return utf8::replace_invalid(text); }

}  // namespace kineo::detail
