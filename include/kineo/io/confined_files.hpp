#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/io/files.hpp"

namespace kineo {

/// Restricts reading to one folder of the disk, for untrusted content. Pass it as `LoadOptions::files` and to the
/// renderer.
///
/// Paths are as for `disk()`. One that leaves the folder, by `..`, by being absolute or through a link, is
/// `Kind::forbidden`. It does not guard against another program that changes the folder during a read.
class ConfinedFiles final : public Files {
public:
    /// If there is no such folder, every path is forbidden.
    explicit ConfinedFiles(std::string_view folder);

    [[nodiscard]] Kind kind(std::string_view path) const override;
    /// Omits links to folders, so that a recursive search always ends.
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;
    [[nodiscard]] std::optional<std::string> list_error(std::string_view folder) const override;
    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override;
    [[nodiscard]] std::optional<std::uint64_t> stamp(std::string_view path) const override;

private:
    [[nodiscard]] bool holds(std::string_view path) const;

    std::string folder_;  ///< Absolute, with no links.
};

}  // namespace kineo
