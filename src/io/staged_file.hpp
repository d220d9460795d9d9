#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/diagnostics.hpp"

namespace kineo::detail {

/// A whole file that waits, under a hidden name, beside the path it is meant for.
/// Unless committed it goes with the object, and so do the folders made for it, if they are empty by then.
class StagedFile {
public:
    [[nodiscard]] static Result<StagedFile> write(std::string_view path, std::string_view bytes);

    StagedFile(StagedFile&& other) noexcept;
    StagedFile& operator=(StagedFile&&) = delete;
    ~StagedFile();

    /// Puts the file in its place, in one step.
    Result<void> commit();

private:
    explicit StagedFile(std::string_view path);

    [[nodiscard]] std::error_code make_folders();
    [[nodiscard]] std::error_code write_hidden(std::string_view bytes);
    [[nodiscard]] Diagnostic failure(std::string_view reason) const;

    std::string name_;
    std::filesystem::path target_;
    std::vector<std::filesystem::path> leftovers_;  ///< The folders made, outermost first, then the hidden file.
};

}  // namespace kineo::detail
