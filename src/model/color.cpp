#include "kineo/model/color.hpp"

#include <algorithm>
#include <charconv>

namespace kineo {
namespace {

constexpr std::array<std::string_view, 13> blend_names{"normal",    "add",     "subtract",   "multiply", "screen",
                                                       "darken",    "lighten", "difference", "invert",   "overlay",
                                                       "hardlight", "erase",   "alpha"};
static_assert(blend_names.size() == static_cast<std::size_t>(Blend::alpha) + 1);

}  // namespace

std::optional<Color> Color::parse(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(&text[1], end, value, 16).ptr != end) return std::nullopt;
    if (text.size() == 7) value = value << 8 | 0xFF;
    const auto byte = [value](int shift) { return static_cast<std::uint8_t>(value >> shift); };
    return Color{byte(24), byte(16), byte(8), byte(0)};
}

std::string_view to_string(Blend blend) { return blend_names[static_cast<std::size_t>(blend)]; }

std::optional<Blend> parse_blend(std::string_view name) {
    const auto found = std::ranges::find(blend_names, name);
    if (found == blend_names.end()) return std::nullopt;
    return static_cast<Blend>(found - blend_names.begin());
}

}  // namespace kineo
