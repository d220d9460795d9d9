#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kineo/io/files.hpp"

namespace kineo {

/// The result of `list_files`.
struct FileList {
    std::vector<std::string> paths{};      ///< Relative to the folder; sorted by depth, then by name.
    std::vector<std::string> forbidden{};  ///< The same for paths that are `Files::Kind::forbidden`.
    Diagnostics diagnostics{};             ///< An error for each folder that cannot be read.
};

/// Lists the files in and below a folder, as `Library::load_folder` does, skipping names that start with a dot. More
/// folders than `limits.folders` is an error, and gives no paths.
[[nodiscard]] FileList list_files(std::string_view folder, const Files& files = disk(), const Limits& limits = {});

}  // namespace kineo
