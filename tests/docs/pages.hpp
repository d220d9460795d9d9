#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace kineo::test {

inline std::filesystem::path project_folder() { return std::filesystem::path{KINEO_SAMPLES}.parent_path(); }

inline std::string text_of(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream{file}.rdbuf();
    return text.str();
}

/// The Markdown files at the top of the project, and in and below docs, examples and samples.
inline std::vector<std::filesystem::path> markdown_pages() {
    std::vector<std::filesystem::path> pages;
    const auto add_from = [&](const auto& entries) {
        for (const std::filesystem::directory_entry& entry : entries) {
            if (entry.path().extension() == ".md") pages.push_back(entry.path());
        }
    };
    add_from(std::filesystem::directory_iterator{project_folder()});
    for (const char* folder : {"docs", "examples", "samples"}) {
        add_from(std::filesystem::recursive_directory_iterator{project_folder() / folder});
    }
    return pages;
}

}  // namespace kineo::test
