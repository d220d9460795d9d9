#include "model/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "kineo/model/diagnostics.hpp"

namespace kineo::detail {
namespace {

bool is_continuation_byte(unsigned char byte) { return (byte & 0xC0) == 0x80; }

/// Removes the first character from `text`. Nothing, and `text` is unchanged, if it is not valid UTF-8.
std::optional<char32_t> take_character(std::string_view& text) {
    constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x1'0000};
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto ones = static_cast<std::size_t>(std::countl_one(lead));
    const std::size_t length = std::max<std::size_t>(ones, 1);
    if (ones == 1 || length > std::min<std::size_t>(4, text.size())) return std::nullopt;
    char32_t code = lead & (0x7FU >> ones);
    for (const char byte : text.substr(1, length - 1)) {
        if (!is_continuation_byte(byte)) return std::nullopt;
        code = code << 6 | (byte & 0x3F);
    }
    if (code < least[length] || code > 0x10'FFFF || (code >= 0xD800 && code < 0xE000)) return std::nullopt;
    text.remove_prefix(length);
    return code;
}

/// Unicode's controls, its line and paragraph separators, and its Bidi_Control characters.
bool is_unprintable(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x61C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

void append_escape(std::string& out, char letter, char32_t code, int digits) {
    out += {'\\', letter};
    while (digits-- > 0) out += "0123456789abcdef"[code >> 4 * digits & 15];
}

}  // namespace

void append(std::string& out, std::string_view text) { out += text; }
void append(std::string& out, const char* text) { out += text; }

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 240;
    std::size_t length = std::min(text.size(), longest);
    while (length < std::min(text.size(), longest + 3) && is_continuation_byte(text[length])) ++length;
    return concat("\"", printable(text.substr(0, length)), length < text.size() ? "..." : "", "\"");
}

}  // namespace kineo::detail

std::string kineo::printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::string_view before = text;
        const std::optional<char32_t> code = detail::take_character(text);
        if (!code) text.remove_prefix(1);
        if (code && !detail::is_unprintable(*code)) {
            shown += before.substr(0, before.size() - text.size());
        } else if (code && *code > 0x7F) {
            detail::append_escape(shown, 'u', *code, 4);
        } else {
            detail::append_escape(shown, 'x', static_cast<unsigned char>(before[0]), 2);
        }
    }
    return shown;
}
