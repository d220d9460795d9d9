#include "formats/common/path_resolver.hpp"

#include "io/file_errors.hpp"
#include "model/text.hpp"

namespace kineo::detail {

PathResolver::PathResolver(std::string_view file, const LoadOptions& options)
    : options_{options}, own_folder_{parent_of(file)}, finder_{*options.files} {}

PathResolver::Folders PathResolver::search_folders(bool root_first) const {
    if (options_.root.empty()) return {own_folder_};
    return root_first ? Folders{options_.root, own_folder_} : Folders{own_folder_, options_.root};
}

ResolvedPath PathResolver::resolve(std::string_view written, const Folders& folders, bool is_texture) {
    for (const std::string& folder : folders) {
        ResolvedPath exact{.path = join_paths(folder, written)};
        if (!may_follow(written, exact.path)) continue;
        if (is_absolute(written)) exact.warning = "has an absolute path, which other machines will lack";
        exact.size = given_size(exact.path, is_texture);
        const std::optional<std::string> path = exact.size ? exact.path : finder_.find(folder, written);
        if (path == exact.path) return exact;
        if (!path) continue;
        return {.path = *path,
                .warning = concat("has the wrong letter case or form of accent; using ", quote(*path)),
                .size = given_size(*path, is_texture)};
    }
    if (is_absolute(written)) return find_moved(written, is_texture);
    return missing(written, join_paths(folders.front(), written));
}

ResolvedPath PathResolver::find_moved(std::string_view absolute, bool is_texture) {
    const std::string beside = join_paths(own_folder_, name_of(normal_path(absolute)));
    std::optional<std::string> path = finder_.find_tail(own_folder_, absolute);
    if (!path && !options_.root.empty()) path = finder_.find_tail(options_.root, absolute);
    if (!path && given_size(beside, is_texture)) path = beside;
    const bool is_followed = may_follow(absolute, absolute);
    if (path) {
        const std::string_view why = is_followed ? "does not exist here" : "leads outside its folder and the root";
        return {.path = *path,
                .warning = concat("has an absolute path that ", why, "; using ", quote(*path)),
                .size = given_size(*path, is_texture)};
    }
    // Do not query `Files` about a path that may not be followed, unless they are confined and so will not touch it.
    const auto forbids = [&](std::string_view any) { return options_.files->kind(any) == Files::Kind::forbidden; };
    if (is_followed || (forbids(PathParts::of(absolute).start) && forbids(absolute))) {
        return missing(absolute, normal_path(absolute));
    }
    return missing({}, beside);
}

ResolvedPath PathResolver::missing(std::string_view written, std::string path) const {
    ResolvedPath result{.path = std::move(path), .exists = false};
    const bool may_ask = is_absolute(written) || may_follow(written, result.path);
    if (!may_ask) {
        result.blocked_reason = "leads outside the root; follow_paths (--follow-paths) can allow that";
    } else if (options_.files->kind(result.path) == Files::Kind::forbidden) {
        result.blocked_reason = forbidden_message;
    }
    return result;
}

bool PathResolver::may_follow(std::string_view written, std::string_view path) const {
    const FollowPaths needed = is_absolute(written) ? FollowPaths::anywhere : FollowPaths::relative;
    return options_.follow_paths.value_or(FollowPaths::relative) >= needed || is_inside(path, own_folder_) ||
           (!options_.root.empty() && is_inside(path, options_.root));
}

std::optional<Size> PathResolver::given_size(std::string_view path, bool is_texture) const {
    return is_texture && options_.texture_size ? options_.texture_size(path) : std::nullopt;
}

}  // namespace kineo::detail
