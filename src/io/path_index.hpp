#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/io/files.hpp"

// Files and folders over a `std::map` whose keys are the files' paths, as `index_key` gives them.
namespace kineo::detail {

/// With `/` between folders, and `.` and `..` folded away. The top folder is the empty path.
[[nodiscard]] inline std::string index_key(std::string_view path) {
    std::string key{path};
    std::ranges::replace(key, '\\', '/');
    const bool is_absolute = key.starts_with('/');
    std::vector<std::string_view> names;
    for (std::size_t at = 0; at < key.size();) {
        const std::string_view name = std::string_view{key}.substr(at, key.find('/', at) - at);
        at += name.size() + 1;
        if (name == ".." && !names.empty() && names.back() != "..") {
            names.pop_back();
        } else if (!name.empty() && name != ".") {
            names.push_back(name);
        }
    }
    std::string folded = is_absolute ? "/" : "";
    for (const std::string_view& name : names) folded.append(&name == names.data() ? "" : "/").append(name);
    return folded;
}

/// What the keys of the files in a folder start with.
[[nodiscard]] inline std::string folder_prefix(std::string_view folder) {
    const std::string key = index_key(folder);
    return key.empty() || key.ends_with('/') ? key : key + '/';
}

[[nodiscard]] Files::Kind kind_in(const auto& index, std::string_view path) {
    if (index.contains(index_key(path))) return Files::Kind::file;
    const std::string prefix = folder_prefix(path);
    const auto first = index.lower_bound(prefix);
    const bool has_files = first != index.end() && first->first.starts_with(prefix);
    return has_files || prefix.empty() ? Files::Kind::folder : Files::Kind::missing;
}

[[nodiscard]] std::vector<std::string> list_in(const auto& index, std::string_view folder) {
    const std::string prefix = folder_prefix(folder);
    std::vector<std::string> names;
    for (auto file = index.lower_bound(prefix); file != index.end() && file->first.starts_with(prefix);) {
        const std::size_t slash = file->first.find('/', prefix.size());
        const std::string path = file->first.substr(0, slash);
        const bool is_file = slash == std::string::npos;
        if (path.size() > prefix.size() && (is_file || !index.contains(path)))
            names.push_back(path.substr(prefix.size()));
        // '0' is the character after '/', so this passes over all that is in the folder.
        file = is_file ? std::next(file) : index.lower_bound(path + '0');
    }
    return names;
}

}  // namespace kineo::detail
