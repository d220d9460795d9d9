#include <map>
#include <utility>

#include "kineo/io/folder.hpp"
#include "library/folder_search.hpp"
#include "library/library_impl.hpp"
#include "parse/paths.hpp"

namespace kineo {
namespace {

using detail::EntrySource;
using detail::FoundDocument;
using detail::join_paths;

detail::FileClaims claims_of(const detail::EntryTable<Asset>& assets) {
    detail::FileClaims claims;
    for (const auto& [id, slot] : assets.slots) {
        if (slot.source.chosen_id.empty()) claims.sidecars.insert(slot.source.sidecar);
        // What `load_as` made of a picture or a folder does not take that from `load_folder`.
        for (std::string& file : detail::files_used_by(slot.content, slot.source)) {
            if (slot.source.chosen_id.empty() || !detail::is_inside(file, slot.source.file))
                claims.files.insert(std::move(file));
        }
    }
    return claims;
}

template <class T>
std::vector<std::string> ids_within(const detail::EntryTable<T>& table, std::string_view folder) {
    std::vector<std::string> ids;
    for (const auto& [id, slot] : table.slots) {
        const EntrySource& source = slot.source;
        const bool was_packed_from =
            source.pack && detail::is_inside(join_paths(source.options.root, source.path), folder);
        if (was_packed_from || detail::is_inside(source.file, folder)) ids.push_back(id);
    }
    return ids;
}

}  // namespace

Library::FolderReport Library::load_folder(std::string_view folder) {
    const LoadOptions& options = impl_->options;
    FolderReport report;
    const std::string top = join_paths(options.root, folder);
    if (options.files->kind(top) != Files::Kind::folder) {
        if (is_pack(top, *options.files)) return impl_->load_pack(impl_->source_of(folder, options));
        report.diagnostics.error({top}, "there is no such folder", Cause::file_access);
        return report;
    }
    const FileList list = list_files(top, *options.files, options.limits);
    report.diagnostics = list.diagnostics;

    const auto source_of = [&](std::string_view name) {
        EntrySource source = impl_->source_of(join_paths(folder, name), options);
        // The path is the id if the name is taken, so it cannot be empty.
        if (source.path.empty()) source.path = source.paths.front() = ".";
        return source;
    };
    std::vector<FoundDocument> found =
        detail::search_folder({.folder = top,
                               .options = options,
                               .may_read_beside = top != detail::normal_path(options.root),
                               .source_of = source_of,
                               .load = &EntrySource::load,
                               .is_loaded = [&](std::string_view file) { return impl_->id_of_file(file) != nullptr; },
                               .claims = claims_of(impl_->assets)},
                              list.paths, impl_->log);
    // Files without a declared id are added last, so that a file name cannot take an id that another file declares.
    std::multimap<std::pair<int, bool>, FoundDocument*> in_order;
    for (FoundDocument& each : found)
        in_order.emplace(std::pair{each.round, each.document && each.document->id.empty()}, &each);

    const auto entry_count = [&] { return impl_->assets.slots.size() + impl_->graphs.slots.size(); };
    const std::size_t before = entry_count();
    std::vector<std::string> with_graphs;
    for (const auto& [rank, each] : in_order) {
        const Result<std::string> id = each->document ? impl_->add(std::move(each->source), each->document)
                                                      : Result<std::string>{each->document.diagnostics()};
        report.diagnostics.add(id.diagnostics());
        if (id && !each->document->graph.empty()) with_graphs.push_back(*id);
    }
    for (const std::string& id : with_graphs) report.diagnostics.add(impl_->load_graph_for(id));
    report.loaded = entry_count() - before;
    return report;
}

std::size_t Library::unload_folder(std::string_view folder) {
    const std::string top = join_paths(impl_->options.root, folder);
    const std::vector<std::string> asset_ids = ids_within(impl_->assets, top);
    const std::vector<std::string> graph_ids = ids_within(impl_->graphs, top);
    for (const std::string& id : asset_ids) unload_asset(id);
    for (const std::string& id : graph_ids) unload_graph(id);
    return asset_ids.size() + graph_ids.size();
}

}  // namespace kineo
