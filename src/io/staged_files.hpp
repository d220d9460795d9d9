#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "io/marks.hpp"
#include "kineo/model/diagnostics.hpp"

namespace kineo::detail {

/// Whole files that wait, under hidden names, beside the paths they are meant for.
/// Unless committed they go with the object, and so do the folders made for them.
class StagedFiles {
public:
    StagedFiles() = default;
    StagedFiles(const StagedFiles&) = delete;
    StagedFiles& operator=(const StagedFiles&) = delete;
    ~StagedFiles();

    /// A protected file is an error unless it already holds `bytes`. If a mark is asked for, so is a file that appears
    /// before `commit`.
    Result<void> add(std::string_view path, std::string_view bytes, const Protection& protection = {});

    /// Puts each file in its place in one step. If one fails, those before it are put back as they were.
    Result<void> commit();

private:
    struct File {
        std::string name{};
        std::filesystem::path target{};
        std::filesystem::path hidden{};
        std::filesystem::path earlier{};  ///< A second name for what it replaced, if anything.
        bool must_be_new = false;
    };

    [[nodiscard]] std::filesystem::path hidden_beside(const std::filesystem::path& target);
    [[nodiscard]] std::error_code make_folders(const std::filesystem::path& folder);
    [[nodiscard]] std::error_code keep_earlier(File& file);
    void put_back(const File& file);

    std::vector<File> files_;
    std::vector<std::filesystem::path> leftovers_;  ///< Hidden files, each after the folders made for it.
};

}  // namespace kineo::detail
