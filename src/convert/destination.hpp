#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "convert/targets.hpp"

namespace kineo::detail {

/// Where an output goes, which sheets are its own, and how it names other files from there.
class Destination {
public:
    /// `options` must outlive it.
    Destination(std::string_view output, PathStart start, const LoadOptions& options);

    /// False if the output needs its own copy of the picture: it is another output's sheet, which may change, or no
    /// path leads to it for every reader, including a `Library` with the root.
    [[nodiscard]] bool can_refer_to(std::string_view path) const;
    [[nodiscard]] std::string reference_to(std::string_view path) const;

    /// Beside the output and named after it, but never the path of one of `taken`, nor that of any other file
    /// that exists, unless it is one of this output's own sheets.
    [[nodiscard]] std::vector<std::string> sheet_paths(std::size_t count, std::span<const std::string> taken) const;
    /// Its own sheets, but for those in `needed`.
    [[nodiscard]] std::vector<std::string> stale_sheets(std::span<const std::string> needed) const;
    /// A comment for new sheets. It names the output, by which a later conversion knows that it may replace them.
    [[nodiscard]] std::string stamp() const;

private:
    /// Whether kineo wrote this picture for another output.
    [[nodiscard]] bool is_others_sheet(std::string_view path) const;
    /// Whether the picture, which is beside the output, is the output's to replace or remove.
    [[nodiscard]] bool owns(const std::string& sheet) const;

    std::string output_;
    std::string stem_;  ///< Of its sheets' paths.
    const LoadOptions& options_;
    std::string start_;                 ///< Absolute, with `..` folded as text.
    std::filesystem::path real_start_;  ///< The same folder as the system finds it, through links.
    bool in_godot_project_ = false;
};

/// Through links too.
[[nodiscard]] bool is_same_file(std::string_view a, std::string_view b);
/// The same, also on a system that ignores letter case.
[[nodiscard]] bool may_be_same_file(std::string_view a, std::string_view b);

}  // namespace kineo::detail
