#include "parse/paths.hpp"

#include <algorithm>

#include "io/native_path.hpp"
#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

constexpr std::string_view separators = "/\\";

bool separator_at(std::string_view path, std::size_t at) {
    return at < path.size() && separators.find(path[at]) != std::string_view::npos;
}

std::size_t absolute_start_length(std::string_view path) {
    if (separator_at(path, 0)) return separator_at(path, 1) ? 2 : 1;
    if (!separator_at(path, 2) || path[1] != ':') return 0;
    return is_ascii_letter(path[0]) ? 3 : 0;
}

bool is_same_name(std::string_view a, std::string_view b) {
#ifdef _WIN32
    return a == b || fold_case(a) == fold_case(b);
#else
    return a == b;
#endif
}

}  // namespace

PathParts PathParts::of(std::string_view path) {
    PathParts parts{std::string{path.substr(0, absolute_start_length(path))}};
    std::ranges::replace(parts.start, '\\', '/');
    const bool absolute = !parts.start.empty();
    for (std::size_t at = parts.start.size(); at < path.size();) {
        const std::string_view name = path.substr(at, path.find_first_of(separators, at) - at);
        at += name.size() + 1;
        if (name.empty() || name == ".") continue;
        if (name != "..") {
            parts.names.push_back(name);
        } else if (!parts.names.empty()) {
            parts.names.pop_back();
        } else if (!absolute) {
            parts.start += "../";
        }
    }
    return parts;
}

bool is_absolute(std::string_view path) { return absolute_start_length(path) > 0; }

std::string normal_path(std::string_view path) {
    auto [text, names] = PathParts::of(path);
    for (const std::string_view name : names) text.append(name).push_back('/');
    if (text.size() > absolute_start_length(text)) text.pop_back();
    return text;
}

std::string join_paths(std::string_view folder, std::string_view path) {
    if (folder.empty() || is_absolute(path)) return normal_path(path);
    return normal_path(concat(folder, separator_at(folder, folder.size() - 1) ? "" : "/", path));
}

std::string parent_of(std::string_view path) { return join_paths(path, ".."); }

std::string absolute_path(std::string_view path) {
    std::error_code ignored;
    return join_paths(to_utf8(std::filesystem::current_path(ignored)), path);
}

std::string relative_path(std::string_view path, std::string_view folder) {
    std::string whole = absolute_path(path);
    const std::string start = absolute_path(folder);
    const PathParts to = PathParts::of(whole);
    const PathParts from = PathParts::of(start);
    if (!equals_ignore_case(to.start, from.start)) return whole;
    auto [up, down] = std::ranges::mismatch(from.names, to.names, is_same_name);
    std::string relative;
    for (; up != from.names.end(); ++up) relative += "../";
    for (; down != to.names.end(); ++down) relative.append(*down).push_back('/');
    return relative.empty() ? "." : relative.substr(0, relative.size() - 1);
}

bool is_inside(std::string_view path, std::string_view folder) {
    return PathParts::of(relative_path(path, folder)).start.empty();
}

std::string_view name_of(std::string_view path) { return path.substr(path.find_last_of(separators) + 1); }

std::string_view stem_of(std::string_view path) {
    const std::string_view name = name_of(path);
    return name.substr(0, name.size() - extension_of(name).size());
}

std::string_view extension_of(std::string_view path) {
    const std::string_view name = name_of(path);
    return name.substr(std::min(name.rfind('.'), name.size()));
}

}  // namespace kineo::detail
