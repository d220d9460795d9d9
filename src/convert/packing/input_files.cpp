#include "convert/packing/input_files.hpp"

#include <algorithm>

#include "convert/output_paths.hpp"
#include "io/marks.hpp"
#include "model/text.hpp"
#include "parse/paths.hpp"

namespace kineo::detail {

std::string sheet_path(std::string_view pack, std::size_t number) {
    return concat(pack.substr(0, pack.size() - pack_extension.size()), "-", number, ".png");
}

std::string pack_of_sheet(std::string_view path, const Files& files) {
    if (extension_of(path) != ".png") return {};
    const std::string_view stem = path.substr(0, path.rfind('.'));
    const std::size_t dash = stem.find_last_not_of("0123456789");
    if (dash == std::string_view::npos || dash + 1 == stem.size() || stem[dash] != '-') return {};
    const std::string pack = concat(stem.substr(0, dash), pack_extension);
    return read_owner_comment(path, files) == owner_comment_for(name_of(pack)) ? pack : "";
}

Files::Kind InputFiles::kind(std::string_view path) const {
    const Kind found = files_.kind(path);
    if (found != Kind::missing) return found;
    if (const std::string folder = parent_of(path); files_.kind(folder.empty() ? "." : folder) == Kind::folder)
        record(dependencies_, folder);
    return found;
}

std::vector<std::string> InputFiles::list(std::string_view folder) const {
    std::vector<std::string> names = files_.list(folder);
    if (files_.kind(folder.empty() ? "." : folder) == Kind::folder) record(dependencies_, folder);
    std::erase_if(names, [&](const std::string& name) {
        const std::string path = join_paths(folder, name);
        if (name.ends_with(pack_extension) && files_.kind(path) == Kind::file) {
            record(skipped_packs_, path);
            return true;
        }
        return (name == name_of(depfile_) && is_same_file(path, depfile_)) || !pack_of_sheet(path, files_).empty();
    });
    return names;
}

Result<std::string> InputFiles::read(std::string_view path, std::size_t max_bytes) const {
    Result<std::string> bytes = files_.read(path, max_bytes);
    if (bytes) record(dependencies_, path);
    if (bytes && max_bytes >= whole_file_bytes_) record(read_whole_, path);
    return bytes;
}

void InputFiles::record(std::set<std::string>& paths, std::string_view path) const {
    const std::string normal = normal_path(path);
    const std::scoped_lock lock{mutex_};
    paths.insert(normal.empty() ? "." : normal);
}

}  // namespace kineo::detail
