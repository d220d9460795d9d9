#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/writer.hpp"
#include "kineo/convert/convert.hpp"

namespace kineo::detail {

/// The paths around an output: where its sheets go, which existing sheets it owns, and how it refers to other files.
class OutputPaths {
public:
    /// `options` must outlive it.
    OutputPaths(std::string_view output, PathBase start, const LoadOptions& options);

    /// False if the output needs its own copy of the picture: either it is another output's sheet, which may change, or
    /// no relative path to it works for every reader, including a `Library` with the root.
    [[nodiscard]] bool can_refer_to(std::string_view path) const;
    [[nodiscard]] std::string reference_to(std::string_view path) const;

    /// Paths for new sheets, beside the output and named after it. It skips those in `taken`, and existing files that
    /// are not this output's own sheets.
    [[nodiscard]] std::vector<std::string> sheet_paths(std::size_t count, std::span<const std::string> taken) const;
    /// This output's existing sheets, except those in `needed`.
    [[nodiscard]] std::vector<std::string> stale_sheets(std::span<const std::string> needed) const;
    /// The PNG comment for new sheets. It names the output, so that a later conversion knows it may replace them.
    [[nodiscard]] std::string owner_comment() const;

private:
    /// Whether kineo wrote this picture for another output.
    [[nodiscard]] bool is_another_outputs_sheet(std::string_view path) const;
    /// Whether this output may replace or remove the picture, which is in its folder.
    [[nodiscard]] bool owns(const std::string& sheet) const;

    std::string output_;
    std::string stem_;  ///< The start of each sheet's path.
    const LoadOptions& options_;
    std::string start_;                 ///< Absolute, with `..` folded as text.
    std::filesystem::path real_start_;  ///< The same folder, with links resolved.
    bool in_godot_project_ = false;
};

/// Resolves links.
[[nodiscard]] bool is_same_file(std::string_view a, std::string_view b);
/// Also true if the paths differ only in letter case.
[[nodiscard]] bool may_be_same_file(std::string_view a, std::string_view b);

}  // namespace kineo::detail
