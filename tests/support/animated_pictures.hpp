#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Writes GIFs byte by byte, so that a test can choose what an encoder would not.
namespace kineo::test {

struct GifFrame {
    std::string pixels;  ///< Row by row: `.` is transparent, and `r`, `g` and `b` are red, green and blue.
    int width = 2;
    int left = 0;
    int top = 0;
    int centiseconds = 5;
    int disposal = 1;
    bool interlaced = false;
};

inline std::string low_byte_first(std::size_t number, int bytes = 2) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i) & 0xFF);
    return text;
}

inline std::string gif(int width, int height, const std::vector<GifFrame>& frames, std::optional<int> repeats = 0) {
    using namespace std::string_literals;
    std::string bytes =
        "GIF89a" + low_byte_first(width) + low_byte_first(height) + "\x81\0\0"s + "\0\0\0\xFF\0\0\0\xFF\0\0\0\xFF"s;
    if (repeats) bytes += "\x21\xFF\x0BNETSCAPE2.0\3\1" + low_byte_first(*repeats) + '\0';
    for (const GifFrame& frame : frames) {
        bytes +=
            "\x21\xF9\4" + low_byte_first(frame.disposal << 2 | 1, 1) + low_byte_first(frame.centiseconds) + "\0\0"s;
        bytes += ',' + low_byte_first(frame.left) + low_byte_first(frame.top) + low_byte_first(frame.width) +
                 low_byte_first(frame.pixels.size() / frame.width) + (frame.interlaced ? '\x40' : '\0');
        // With 7 bits a pixel each code is a byte. 0x80 clears the table, and 0x81 ends the data.
        bytes += '\7' + low_byte_first(frame.pixels.size() + 2, 1) + '\x80';
        for (const char pixel : frame.pixels) bytes += static_cast<char>(std::string_view{".rgb"}.find(pixel));
        bytes += "\x81\0"s;
    }
    return bytes + ';';
}

inline std::string two_frame_gif() { return gif(2, 1, {{"rr"}, {"gb"}}); }

}  // namespace kineo::test
