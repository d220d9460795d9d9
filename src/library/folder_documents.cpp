#include "kineo/library/folder_documents.hpp"

#include <algorithm>

#include "io/native_path.hpp"
#include "kineo/io/folder.hpp"
#include "library/folder_search.hpp"
#include "model/sort.hpp"

namespace kineo {

FolderDocuments load_documents(std::string_view folder, const LoadOptions& options, const Log& log) {
    FileList list = list_files(folder, *options.files, options.limits);
    // Loading these gives the error that says why they cannot be read.
    list.paths.insert(list.paths.end(), list.forbidden.begin(), list.forbidden.end());

    const auto path_of = [&](std::string_view name) {
        if (name.empty()) return std::string{folder};
        return detail::to_utf8(detail::native_path(folder) / detail::native_path(name));
    };
    const auto load = [](detail::EntrySource& source, const Log& own_log) {
        const detail::RecordingFiles recorder{*source.options.files, source.access_log};
        LoadOptions recorded = source.options;
        recorded.files = &recorder;
        return load_document(source.file, recorded, own_log);
    };
    detail::FolderSearch search{
        .folder = std::string{folder},
        .options = options,
        .source_of =
            [&](std::string_view name) { return detail::EntrySource{.file = path_of(name), .options = options}; },
        .load = load,
        .is_loaded = [](std::string_view /*file*/) { return false; }};

    FolderDocuments result{.diagnostics = list.diagnostics};
    for (detail::FoundDocument& found : detail::search_folder(std::move(search), list.paths, log))
        result.entries.push_back({path_of(found.name), std::move(found.document)});
    detail::sort_range(result.entries, {}, &FolderDocuments::Entry::path);
    return result;
}

}  // namespace kineo
