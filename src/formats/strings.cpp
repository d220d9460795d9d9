#include "formats/strings.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <numeric>

namespace kineo::detail {
namespace {

template <class Number>
std::optional<Number> parse(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

char32_t lower(char32_t letter) {
    struct Capitals {
        char32_t first;
        char32_t last;
        char32_t to_small;  ///< 1 where capital and small letters take turns.
    };
    static constexpr auto runs = std::to_array<Capitals>({{U'A', U'Z', 32},
                                                          {0xC0, 0xD6, 32},
                                                          {0xD8, 0xDE, 32},
                                                          {0x100, 0x12E, 1},
                                                          {0x132, 0x136, 1},
                                                          {0x139, 0x147, 1},
                                                          {0x14A, 0x176, 1},
                                                          {0x179, 0x17D, 1},
                                                          {0x391, 0x3AB, 32},
                                                          {0x400, 0x40F, 80},
                                                          {0x410, 0x42F, 32}});
    for (const auto& [first, last, to_small] : runs) {
        if (letter >= first && letter <= last && (to_small != 1 || (letter - first) % 2 == 0)) return letter + to_small;
    }
    return letter;
}

}  // namespace

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::optional<double> parse_double(std::string_view text) {
    const std::optional<double> number = parse<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<float> parse_float(std::string_view text) {
    // By way of a double, so that a number too small for a float is 0 and not an error.
    constexpr double rounds_to_infinity = 0x1.ffffffp127;
    const std::optional<double> number = parse_double(text);
    if (!number || std::abs(*number) >= rounds_to_infinity) return std::nullopt;
    return static_cast<float>(*number);
}

std::optional<int> parse_int(std::string_view text) { return parse<int>(text); }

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
        return bytes;  // Which every reader refuses, as not being UTF-8.
    }
    return scratch;
}

bool is_utf8(std::string_view text) {
    const bool is_ascii = std::accumulate(text.begin(), text.end(), char{}, std::bit_or<char>{}) >> 7 == 0;
    return is_ascii || utf8::is_valid(text);
}

std::string repair_utf8(std::string_view text) { return utf8::replace_invalid(text); }

std::string lower_case(std::string_view text) {
    std::u32string letters = utf8::utf8to32(repair_utf8(text));
    std::ranges::transform(letters, letters.begin(), lower);
    return utf8::utf32to8(letters);
}

}  // namespace kineo::detail
