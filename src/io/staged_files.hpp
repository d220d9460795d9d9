#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "io/marks.hpp"
#include "kineo/model/diagnostics.hpp"

namespace kineo::detail {

/// Writes files under temporary names beside their targets, to be committed together. Without a commit, the destructor
/// removes them and any folders made for them.
class StagedFiles {
public:
    StagedFiles() = default;
    StagedFiles(const StagedFiles&) = delete;
    StagedFiles& operator=(const StagedFiles&) = delete;
    ~StagedFiles();

    /// Replacing a protected file is an error, unless it already holds `bytes`. If a mark is required, a file that
    /// appears at `path` before `commit` is an error too.
    Result<void> add(std::string_view path, std::string_view bytes, const Protection& protection = {});

    /// Moves each file into place atomically. If one fails, the earlier ones are rolled back.
    Result<void> commit();

private:
    struct File {
        std::string name{};
        std::filesystem::path target{};
        std::filesystem::path hidden{};
        std::filesystem::path earlier{};  ///< A backup of the file that it replaced, if any.
        bool must_be_new = false;
    };

    [[nodiscard]] std::filesystem::path hidden_beside(const std::filesystem::path& target);
    [[nodiscard]] std::error_code make_folders(const std::filesystem::path& folder);
    [[nodiscard]] std::error_code keep_earlier(File& file);
    void put_back(const File& file);

    std::vector<File> files_;
    std::vector<std::filesystem::path> leftovers_;  ///< Temporary files and new folders, in order of creation.
};

}  // namespace kineo::detail
