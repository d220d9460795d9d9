#include "model/text.hpp"

#include <array>
#include <charconv>

namespace kineo::detail {
namespace {

void append_shortest(std::string& out, std::floating_point auto number) {
    std::array<char, 32> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

bool continues_a_character(unsigned char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 240;
    constexpr std::string_view hex = "0123456789abcdef";
    std::string out{'"'};
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (out.size() > longest && !continues_a_character(byte)) {
            out += "...";
            break;
        }
        if (byte < 0x20 || byte == 0x7F) {
            out += {'\\', 'x', hex[byte >> 4], hex[byte & 15]};
        } else {
            out += c;
        }
    }
    return out + '"';
}

void append(std::string& out, float number) { append_shortest(out, number); }
void append(std::string& out, double number) { append_shortest(out, number); }

}  // namespace kineo::detail
