#include "formats/godot/encodings.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "image/image_format.hpp"

namespace kineo::detail::godot {

// RFC 1321.
std::string md5(std::string_view text) {
    static constexpr std::array<int, 16> shifts{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
    std::string padded{text};
    padded += '\x80';
    padded.resize((padded.size() + 71) / 64 * 64 - 8);
    for (int byte = 0; byte < 8; ++byte) padded += static_cast<char>(std::uint64_t{text.size()} * 8 >> 8 * byte);

    std::array<std::uint32_t, 4> state{0x6745'2301, 0xEFCD'AB89, 0x98BA'DCFE, 0x1032'5476};
    for (std::size_t block = 0; block < padded.size(); block += 64) {
        auto [a, b, c, d] = state;
        for (std::size_t i = 0; i < 64; ++i) {
            const std::size_t round = i / 16;
            const std::array mixes{(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
            const std::array words{i, 5 * i + 1, 3 * i + 5, 7 * i};
            const auto sine = static_cast<std::uint32_t>(std::abs(std::sin(static_cast<double>(i + 1))) * 0x1p32);
            const std::uint32_t sum = a + mixes[round] + sine + little_endian(padded, block + words[round] % 16 * 4, 4);
            a = d;
            d = c;
            c = b;
            b += std::rotl(sum, shifts[round * 4 + i % 4]);
        }
        state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d};
    }

    std::string hex;
    for (const std::uint32_t word : state) {
        for (const int shift : {4, 0, 12, 8, 20, 16, 28, 24}) hex += "0123456789abcdef"[word >> shift & 15];
    }
    return hex;
}

std::optional<std::string> from_base64(std::string_view text) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::size_t bits = 0;
    int count = 0;
    for (const char letter : text.substr(0, text.find_last_not_of('=') + 1)) {
        const std::size_t value = alphabet.find(letter);
        if (value == std::string_view::npos) return std::nullopt;
        bits = bits << 6 | value;
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count);
    }
    return bytes;
}

}  // namespace kineo::detail::godot
