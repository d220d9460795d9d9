#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kineo/io/files.hpp"

namespace kineo {

/// The files in a zip archive, each unpacked when it is read. Pass it as `LoadOptions::files` and to the renderer.
///
/// Paths start at the archive's top, and letter case counts. Nothing outside the archive can be reached through it.
/// Copies share the open archive, and any of them may be used from any thread.
class ZipFiles final : public Files {
public:
    /// Opens an archive on disk, which stays open and is not read whole. An entry whose name is absolute, leads out by
    /// `..` or is repeated is left out, with a warning. It is an error if the entries add up to more than
    /// `limits.file_bytes` plus 100 times the archive's size; and reading past `limits.file_bytes` of one is an error.
    [[nodiscard]] static Result<ZipFiles> open(std::string_view path, const Limits& limits = {});
    /// The same for an archive in memory. `name` is for diagnostics.
    [[nodiscard]] static Result<ZipFiles> open_bytes(std::string bytes, std::string_view name,
                                                     const Limits& limits = {});

    [[nodiscard]] Kind kind(std::string_view path) const override;
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;
    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override;
    [[nodiscard]] std::optional<std::uint64_t> stamp(std::string_view path) const override;

private:
    struct Archive;
    explicit ZipFiles(std::shared_ptr<Archive> archive) : archive_{std::move(archive)} {}

    std::shared_ptr<Archive> archive_;
};

}  // namespace kineo
