#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "library/library_impl.hpp"

// Decides which files of a folder are assets, for `Library::load_folder` and `load_documents`.
namespace kineo::detail {

/// What some loads have taken. Paths are in normal form.
struct FileClaims {
    std::set<std::string> files{};     ///< Those that assets use, which are no assets themselves.
    std::set<std::string> sidecars{};  ///< Those that were applied, or whose art has failed to load.
};

/// The textures of an asset and the files that were read for it, but for its own.
[[nodiscard]] std::vector<std::string> files_used_by(const Asset& asset, const EntrySource& source);

struct FoundDocument {
    std::string name;  ///< From the folder: the path of the file, or of the sidecar that led to it.
    EntrySource source;
    Result<Document> document;
    int round = 0;  ///< Those of an earlier round get their ids first.
    std::vector<std::string> log_lines{};
};

struct FolderSearch {
    std::string folder;  ///< As opened.
    const LoadOptions& options;
    /// Whether the folder's own sidecar, which lies outside it, may be read.
    bool may_read_beside = true;
    /// Describes what is at a path from the folder. The empty path is the folder itself.
    std::function<EntrySource(std::string_view name)> source_of;
    std::function<Result<Document>(EntrySource& source, const Log& log)> load;
    std::function<bool(std::string_view file)> is_loaded;
    FileClaims claims{};  ///< Of what is loaded already.
};

/// Loads the files with these paths from the folder, and leaves out those that are parts of others.
[[nodiscard]] std::vector<FoundDocument> search_folder(FolderSearch search, const std::vector<std::string>& names,
                                                       const Log& log);

}  // namespace kineo::detail
