#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>

namespace kineo::test {

/// A new, empty folder on disk that goes with the object.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directories(root_); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    [[nodiscard]] std::string path(std::string_view name = {}) const {
        const std::u8string text = (name.empty() ? root_ : native(name)).generic_u8string();
        return {text.begin(), text.end()};
    }

    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const {
        std::filesystem::create_directories(native(name).parent_path());
        std::ofstream{native(name), std::ios::binary} << bytes;
        return path(name);
    }

private:
    [[nodiscard]] std::filesystem::path native(std::string_view name) const {
        return root_ / std::u8string{name.begin(), name.end()};
    }

    std::filesystem::path root_ =
        std::filesystem::temp_directory_path() / ("kineo-test-" + std::to_string(std::random_device{}()));
};

}  // namespace kineo::test
