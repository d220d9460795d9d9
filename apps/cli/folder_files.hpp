#pragma once

#include <string>
#include <vector>

#include "kineo/formats/load_options.hpp"
#include "kineo/model/diagnostics.hpp"

namespace kineo::cli {

struct FolderFiles {
    std::vector<std::string> paths;  ///< Sorted, and starting with the folder.
    Diagnostics diagnostics;         ///< An error for each folder that cannot be read.
};

/// The files in and below a folder that may be animation files: all but pictures and hidden names.
[[nodiscard]] FolderFiles candidate_files(const std::string& folder, const LoadOptions& options);

}  // namespace kineo::cli
