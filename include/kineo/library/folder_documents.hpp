#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kineo/load/document.hpp"

namespace kineo {

/// The result of `load_documents`.
struct FolderDocuments {
    /// One file, or one folder of numbered pictures.
    struct Entry {
        std::string path;  ///< It starts with the folder. For art that was found by way of its sidecar, the sidecar's.
        Result<Document> document;
    };

    std::vector<Entry> entries{};  ///< Sorted by path. Those that failed to load are here too.
    Diagnostics diagnostics{};     ///< An error for each folder that cannot be read.
};

/// Loads what `Library::load_folder` finds in and below a folder, and also the tweens and scenes there. A file that an
/// asset among them uses is left out, as is a file of unknown format.
[[nodiscard]] FolderDocuments load_documents(std::string_view folder, const LoadOptions& options = {},
                                             const Log& log = {});

}  // namespace kineo
