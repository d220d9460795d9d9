#include "formats/godot/project.hpp"

#include "formats/godot/encodings.hpp"
#include "model/text.hpp"

namespace kineo::detail::godot {

Project::Project(PathResolver& paths, const LoadOptions& options) : options_{options} {
    constexpr std::string_view project_file = "project.godot";
    const std::string& own = paths.own_folder();
    const std::string& root = options.root;
    std::optional<std::string> nearest = own;
    if (!paths.finder().find(own, project_file)) nearest = paths.finder().find_in_parents(own, project_file);

    const bool root_wins = !root.empty() && !(nearest && is_inside(*nearest, root));
    searched_ = root_wins ? root : nearest.value_or(own);
    if (!root.empty()) folders_.push_back(root);
    folders_.push_back(nearest.value_or(own));
}

std::string Project::uid_of(const std::string& path) const {
    // The uid is in a resource's first line, or near the top of a picture's `.import` file.
    constexpr std::size_t top = 512;
    constexpr std::string_view key = "uid=\"";
    const bool is_resource = extension_of(path) == ".tres";
    const Result<std::string> start = options_.files->read(is_resource ? path : concat(path, ".import"), top);
    if (!start) return {};
    const std::string_view text = std::string_view{*start}.substr(0, is_resource ? start->find(']') : top);
    const std::size_t at = text.find(key);
    if (at == std::string_view::npos) return {};
    const std::string_view rest = text.substr(at + key.size());
    return std::string{rest.substr(0, rest.find('"'))};
}

const std::vector<std::string>& Project::files() {
    if (!files_) files_ = list_files(searched_, *options_.files, options_.limits).paths;
    return *files_;
}

std::optional<std::string> Project::find_uid(const std::string& uid) {
    if (!by_uid_) {
        std::map<std::string, std::string> paths;
        for (std::string_view path : files()) {
            const std::string_view extension = extension_of(path);
            if (extension == ".import") path.remove_suffix(extension.size());
            const std::string whole = join_paths(searched_, path);
            if ((extension != ".import" && extension != ".tres") || options_.files->kind(whole) != Files::Kind::file)
                continue;
            paths.emplace(uid_of(whole), relative_path(whole, folders_.front()));
        }
        by_uid_ = std::move(paths);
    }
    const auto found = by_uid_->find(uid);
    return found == by_uid_->end() ? std::nullopt : std::optional{found->second};
}

std::string_view Project::imported_name(std::string_view cache_path) {
    const std::string_view name = name_of(cache_path);
    return name.substr(0, name.rfind('-'));
}

std::optional<std::string> Project::find_imported(std::string_view cache_path) {
    if (!by_cache_name_) {
        std::map<std::string, std::string> paths;
        for (const std::string& path : files()) {
            paths.emplace(concat(name_of(path), "-", md5(concat("res://", path))), path);
        }
        by_cache_name_ = std::move(paths);
    }
    // A format such as `.s3tc` may come between the hash and the extension.
    const std::string_view name = name_of(cache_path);
    const auto found = by_cache_name_->find(std::string{name.substr(0, name.find('.', imported_name(name).size()))});
    if (found == by_cache_name_->end()) return std::nullopt;
    return relative_path(join_paths(searched_, found->second), folders_.front());
}

}  // namespace kineo::detail::godot
