#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

// The programs' paths are UTF-8, as the library's are.
namespace kineo::cli {

[[nodiscard]] inline std::filesystem::path native(const std::string& path) {
    return std::u8string{path.begin(), path.end()};
}

[[nodiscard]] inline std::string to_utf8(const std::filesystem::path& path) {
#ifdef _WIN32
    std::u8string text = path.u8string();  // MinGW's generic form drops a slash of `//server`.
    std::ranges::replace(text, u8'\\', u8'/');
#else
    const std::u8string text = path.generic_u8string();
#endif
    return {text.begin(), text.end()};
}

}  // namespace kineo::cli
