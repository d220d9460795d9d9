#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

// Text in any script, for ImGui, which has no shaping or font fallback.
namespace kineo::viewer {

/// From left to right as it is seen, with Arabic letters joined, and with broken bytes and controls made visible.
[[nodiscard]] std::u32string visual_order(std::string_view text);

/// Whether `name` has every word of `query` in it, in any letter case.
[[nodiscard]] bool matches(const std::string& name, const std::string& query);

struct FontChoice {
    std::string file{};
    int face = 0;
    std::vector<char32_t> characters{};
};

/// The system's fonts that show these characters, its usual one first. Each character is given to one font at most.
[[nodiscard]] std::vector<FontChoice> choose_fonts(std::set<char32_t> characters);

}  // namespace kineo::viewer
