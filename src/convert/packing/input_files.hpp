#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/formats/load_options.hpp"

namespace kineo::detail {

inline constexpr std::string_view pack_extension = ".kineo";

[[nodiscard]] std::string sheet_path(std::string_view pack, std::size_t number);
/// The pack that this file is a sheet of, by both its name and its comment; empty if it is not one.
[[nodiscard]] std::string pack_of_sheet(std::string_view path, const Files& files);

/// The files that are being packed. Listings leave out packs, their sheets and the dependency file, and what is read
/// or searched is recorded.
class InputFiles final : public Files {
public:
    InputFiles(const LoadOptions& options, std::string_view depfile)
        : files_{*options.files}, whole_file_bytes_{options.limits.file_bytes}, depfile_{depfile} {}

    [[nodiscard]] Kind kind(std::string_view path) const override;
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;
    [[nodiscard]] std::optional<std::string> list_error(std::string_view folder) const override {
        return files_.list_error(folder);
    }
    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override;

    // These are not thread-safe.
    /// A reader that only searches looks at the start of a file.
    [[nodiscard]] bool was_read_whole(const std::string& path) const { return read_whole_.contains(path); }
    /// The files that were read, and the folders in which a new file could change the result.
    [[nodiscard]] const std::set<std::string>& dependencies() const { return dependencies_; }
    [[nodiscard]] const std::set<std::string>& skipped_packs() const { return skipped_packs_; }
    /// The same files, without the record.
    [[nodiscard]] const Files& unrecorded() const { return files_; }

private:
    void record(std::set<std::string>& paths, std::string_view path) const;

    const Files& files_;
    std::size_t whole_file_bytes_;
    std::string depfile_;
    mutable std::mutex mutex_;
    mutable std::set<std::string> dependencies_;
    mutable std::set<std::string> read_whole_;
    mutable std::set<std::string> skipped_packs_;
};

}  // namespace kineo::detail
