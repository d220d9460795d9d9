#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/path_resolver.hpp"

namespace kineo::detail::godot {

/// The Godot project that contains a file. Finds files by uid and by import cache name.
class Project {
public:
    /// Both must outlive it.
    Project(PathResolver& paths, const LoadOptions& options);

    /// Where `res://` starts, in the order to try: any root, then the nearest folder with a `project.godot`, or else
    /// the file's own.
    [[nodiscard]] const PathResolver::Folders& folders() const { return folders_; }

    /// The uid that the file at `path` has; empty if none.
    [[nodiscard]] std::string uid_of(const std::string& path) const;

    // These two give a path from the first of `folders`. The first call of either lists the whole project.
    [[nodiscard]] std::optional<std::string> find_uid(const std::string& uid);
    /// The picture that Godot imported to this path in its cache, which ends in `NAME-MD5.ctex`.
    [[nodiscard]] std::optional<std::string> find_imported(std::string_view cache_path);

    /// The name of that picture.
    [[nodiscard]] static std::string_view imported_name(std::string_view cache_path);

private:
    [[nodiscard]] const std::vector<std::string>& files();

    const LoadOptions& options_;
    PathResolver::Folders folders_;
    std::string searched_;  ///< The project's own folder.
    std::optional<std::vector<std::string>> files_;
    std::optional<std::map<std::string, std::string>> by_uid_;
    std::optional<std::map<std::string, std::string>> by_cache_name_;
};

}  // namespace kineo::detail::godot
