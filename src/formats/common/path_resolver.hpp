#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/formats/load_options.hpp"
#include "parse/file_finder.hpp"

namespace kineo::detail {

/// The result of resolving a path that a file contains.
struct ResolvedPath {
    std::string path{};  ///< Where it should be, if it does not exist.
    bool exists = true;
    std::string_view blocked_reason{};  ///< If not empty, why `path` must not be opened or kept.
    std::string warning{};              ///< About the way the path is written.
    std::optional<Size> size{};         ///< If `LoadOptions::texture_size` gave it.
};

/// Resolves the paths in one file, within what `LoadOptions::follow_paths` allows.
class PathResolver {
public:
    using Folders = std::vector<std::string>;

    /// `options` must outlive it.
    PathResolver(std::string_view file, const LoadOptions& options);

    [[nodiscard]] const std::string& own_folder() const { return own_folder_; }
    /// The file's own folder and any root, in the order to try them.
    [[nodiscard]] Folders search_folders(bool root_first) const;

    /// Resolves `path` against the first of the folders that has it. There must be at least one.
    [[nodiscard]] ResolvedPath file(std::string_view path, const Folders& in) { return resolve(path, in, false); }
    /// The same for a picture, which also consults `LoadOptions::texture_size`.
    [[nodiscard]] ResolvedPath texture(std::string_view path, const Folders& in) { return resolve(path, in, true); }

    [[nodiscard]] FileFinder& finder() { return finder_; }

private:
    [[nodiscard]] ResolvedPath resolve(std::string_view written, const Folders& folders, bool is_texture);
    [[nodiscard]] ResolvedPath find_moved(std::string_view absolute, bool is_texture);
    [[nodiscard]] ResolvedPath missing(std::string_view written, std::string path) const;
    [[nodiscard]] bool may_follow(std::string_view written, std::string_view path) const;
    [[nodiscard]] std::optional<Size> given_size(std::string_view path, bool is_texture) const;

    const LoadOptions& options_;
    std::string own_folder_;
    FileFinder finder_;
};

}  // namespace kineo::detail
