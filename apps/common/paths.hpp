#pragma once

#include <filesystem>
#include <string>

// The programs' paths are UTF-8, as the library's are.
namespace kineo::cli {

[[nodiscard]] inline std::filesystem::path native(const std::string& path) {
    return std::u8string{path.begin(), path.end()};
}

[[nodiscard]] inline std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

}  // namespace kineo::cli
