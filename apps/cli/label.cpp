#include "label.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <stb_easy_font.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace kineo::cli {
namespace {

constexpr int font_zoom = 2;
/// More than fit in any label, and few enough that a huge name costs nothing.
constexpr std::size_t most_label_characters = 600;

/// How each character is spelt.
std::vector<std::string> spelt(std::string_view text) {
    std::u32string codes = utf8::utf8to32(utf8::replace_invalid(std::string{text}));
    if (codes.size() > most_label_characters)
        codes.replace(most_label_characters / 2, codes.size() - most_label_characters, U"...");
    std::vector<std::string> spellings;
    for (const std::uint32_t code : codes) {
        const bool is_in_font = code >= ' ' && code <= '~';
        spellings.push_back(is_in_font ? std::string{static_cast<char>(code)} : fmt::format("\\u{:04x}", code));
    }
    return spellings;
}

int ascii_width(std::string ascii) { return font_zoom * stb_easy_font_width(ascii.data()); }

std::string fitted(std::string_view text, int width) {
    const std::vector<std::string> spellings = spelt(text);
    const auto join = [](auto first, auto last) { return fmt::to_string(fmt::join(first, last, "")); };
    std::string line = join(spellings.begin(), spellings.end());
    for (auto kept = std::ssize(spellings) - 1; kept >= 0 && ascii_width(line) > width; --kept) {
        line = join(spellings.begin(), spellings.begin() + (kept + 1) / 2) + "..." +
               join(spellings.end() - kept / 2, spellings.end());
    }
    return line;
}

}  // namespace

int label_width(std::string_view text) { return ascii_width(fmt::to_string(fmt::join(spelt(text), ""))); }

void draw_label(std::string_view text, int x, int y, int width, Color color, Image& picture) {
    struct Corner {
        float x, y, z;
        std::uint32_t color;
    };
    using Stroke = std::array<Corner, 4>;
    constexpr std::size_t most_strokes = 16;  // Of one character.

    std::string line = fitted(text, width);
    std::vector<Stroke> strokes(line.size() * most_strokes);
    const auto bytes = static_cast<int>(strokes.size() * sizeof(Stroke));
    strokes.resize(stb_easy_font_print(0, 0, line.data(), nullptr, strokes.data(), bytes));
    const auto pixels = [](float units) { return font_zoom * static_cast<int>(units); };
    for (const Stroke& stroke : strokes) {
        const int right = std::min(x + pixels(stroke[2].x), picture.width());
        const int bottom = std::min(y + pixels(stroke[2].y), picture.height());
        for (int row = y + pixels(stroke[0].y); row < bottom; ++row) {
            for (int column = x + pixels(stroke[0].x); column < right; ++column) picture.at(column, row) = color;
        }
    }
}

}  // namespace kineo::cli
