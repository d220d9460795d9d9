#include "parse/file_finder.hpp"

#include <algorithm>

#include "model/sort.hpp"
#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

/// In folders. Needed because `Files` cannot tell where the top is above a relative path.
constexpr std::size_t max_search_depth = 32;
/// Links can make the paths that differ only in case grow exponentially.
constexpr std::size_t max_candidates = 16;

}  // namespace

std::vector<std::string> FileFinder::spellings(const std::string& folder, std::string_view name) {
    const auto [entry, is_new] = listings_.try_emplace(folder);
    Listing& listing = entry->second;
    if (is_new) {
        for (const std::string& listed : files_.list(folder)) listing.emplace(fold_case(listed), listed);
    }
    std::vector<std::string> found;
    for (auto [at, end] = listing.equal_range(fold_case(name)); at != end; ++at) found.push_back(at->second);
    sort_range(found, {}, [&](std::string_view spelling) { return std::pair{spelling != name, spelling}; });
    return found;
}

std::optional<std::string> FileFinder::find(std::string_view folder, std::string_view path) {
    const auto is_file = [&](const std::string& candidate) { return files_.kind(candidate) == Files::Kind::file; };
    if (std::string exact = join_paths(folder, path); is_file(exact)) return exact;

    const PathParts parts = PathParts::of(path);
    if (parts.names.size() > max_search_depth) return std::nullopt;
    std::vector<std::string> candidates{join_paths(folder, parts.start)};
    for (const std::string_view name : parts.names) {
        std::vector<std::string> deeper;
        for (const std::string& parent : candidates) {
            for (const std::string& spelling : spellings(parent, name)) deeper.push_back(join_paths(parent, spelling));
        }
        deeper.resize(std::min(deeper.size(), max_candidates));
        candidates = std::move(deeper);
    }
    const auto found = std::ranges::find_if(candidates, is_file);
    return found == candidates.end() ? std::nullopt : std::optional{*found};
}

std::optional<std::string> FileFinder::find_tail(std::string_view folder, std::string_view path) {
    const std::vector<std::string_view> names = PathParts::of(path).names;
    std::optional<std::string> longest;
    std::string tail;
    for (std::size_t count = 1; count <= std::min(names.size(), max_search_depth); ++count) {
        tail = join_paths(names[names.size() - count], tail);
        if (std::optional<std::string> found = find(folder, tail)) longest = std::move(found);
    }
    return longest;
}

std::optional<std::string> FileFinder::find_in_parents(std::string_view folder, std::string_view path) {
    std::string parent{folder};
    for (std::size_t level = 0; level < max_search_depth && parent != parent_of(parent); ++level) {
        parent = parent_of(parent);
        if (find(parent, path)) return parent;
    }
    return std::nullopt;
}

FileList files_under(std::string_view top, std::string_view skipped, const Files& files, const Limits& limits) {
    FileList list;
    std::vector<std::string> folders{""};
    for (std::size_t i = 0; i < folders.size(); ++i) {
        const std::string folder = join_paths(top, folders[i]);
        if (const std::optional<std::string> error = files.list_error(folder)) {
            list.diagnostics.error({folder}, concat("cannot read the folder: ", *error), Cause::file_access);
        }
        std::vector<std::string> names = files.list(folder);
        sort_range(names);
        for (const std::string& name : names) {
            if (name.starts_with(skipped)) continue;
            std::string path = join_paths(folders[i], name);
            const Files::Kind kind = files.kind(join_paths(top, path));
            if (kind == Files::Kind::file) list.paths.push_back(path);
            if (kind == Files::Kind::forbidden) list.forbidden.push_back(path);
            if (kind == Files::Kind::folder) folders.push_back(std::move(path));
        }
        if (folders.size() > limits.folders) {
            Diagnostics errors;
            errors.error({std::string{top}}, concat("it holds more folders than the limit folders=", limits.folders),
                         Cause::over_limit);
            return {.diagnostics = errors};
        }
    }
    return list;
}

}  // namespace kineo::detail

kineo::FileList kineo::list_files(std::string_view folder, const Files& files, const Limits& limits) {
    return detail::files_under(folder, ".", files, limits);
}
