#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kineo/io/files.hpp"

namespace kineo {

struct FileList {
    std::vector<std::string> paths{};      ///< From the folder: the nearest first, and then by name.
    std::vector<std::string> forbidden{};  ///< Likewise, for what is `Files::Kind::forbidden`.
    Diagnostics diagnostics{};             ///< An error for each folder that cannot be read.
};

/// The files in and below a folder, as `Library::load_folder` finds them: names that start with a dot are passed over.
/// More folders than `limits.folders` is an error, and gives no paths.
[[nodiscard]] FileList list_files(std::string_view folder, const Files& files = disk(), const Limits& limits = {});

}  // namespace kineo
