#pragma once

#include <string>
#include <string_view>
#include <vector>

// Paths as text: nothing here looks at a disk. `\` counts as `/` on every system, since files move between them.
namespace kineo::detail {

/// A path with `.` and `..` folded away.
struct PathParts {
    std::string start{};  ///< `/`, `//` or `C:/` if it is absolute; else as many `../` as it begins with.
    std::vector<std::string_view> names{};

    /// Refers to the text of `path`.
    [[nodiscard]] static PathParts of(std::string_view path);
};

/// By the rules of any system.
[[nodiscard]] bool is_absolute(std::string_view path);
/// Folded, with `/` between folders and none at the end. The current folder is the empty path.
[[nodiscard]] std::string normal_path(std::string_view path);
/// The normal form of `path` as seen from `folder`.
[[nodiscard]] std::string join_paths(std::string_view folder, std::string_view path);
/// In normal form. The parent of a root such as `/` is itself.
[[nodiscard]] std::string parent_of(std::string_view path);

/// From the current folder, in normal form.
[[nodiscard]] std::string absolute_path(std::string_view path);
/// `path` relative to `folder`; absolute if the two are on different drives.
[[nodiscard]] std::string relative_path(std::string_view path, std::string_view folder);
[[nodiscard]] bool is_inside(std::string_view path, std::string_view folder);

/// The last name.
[[nodiscard]] std::string_view name_of(std::string_view path);
/// The last name, without its extension.
[[nodiscard]] std::string_view stem_of(std::string_view path);
/// With its dot; empty if there is none.
[[nodiscard]] std::string_view extension_of(std::string_view path);

}  // namespace kineo::detail
