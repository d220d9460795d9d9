#include "folder_files.hpp"

#include <algorithm>

#include "console.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/io/folder.hpp"
#include "paths.hpp"

namespace kineo::cli {
namespace {

bool is_picture(const std::string& path, const LoadOptions& options) {
    const Result<Size> size = load_image_size(path, *options.files, options.limits);
    return !has_cause(size.diagnostics(), Cause::unknown_format) && !has_cause(size.diagnostics(), Cause::file_access);
}

}  // namespace

FolderFiles candidate_files(const std::string& folder, const LoadOptions& options) {
    const FileList list = list_files(folder, *options.files, options.limits);
    std::vector<std::string> paths = list.paths;
    paths.insert(paths.end(), list.forbidden.begin(), list.forbidden.end());
    for (std::string& path : paths) path = to_utf8(native(folder) / native(path));
    std::erase_if(paths, [&](const std::string& path) { return is_picture(path, options); });
    std::ranges::sort(paths);
    return {paths, list.diagnostics};
}

}  // namespace kineo::cli
