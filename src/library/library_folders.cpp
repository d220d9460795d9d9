#include <set>

#include "kineo/formats/sidecar.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/io/folder.hpp"
#include "library/library_impl.hpp"
#include "load/loaders.hpp"
#include "load/sidecar_lookup.hpp"
#include "parse/paths.hpp"

namespace kineo {
namespace {

using detail::EntrySource;
using detail::join_paths;

bool is_picture(std::string_view file, const LoadOptions& options) {
    const Result<Size> size = load_image_size(file, *options.files, options.limits);
    return size ||
           (!detail::is_unknown_format(size.diagnostics()) && size.diagnostics()[0].cause != Cause::file_access);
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

/// One call of `load_folder`.
struct Library::Impl::FolderLoader {
    Impl& library;
    Diagnostics& diagnostics;
    std::vector<std::string> with_graphs{};  ///< The ids of the new assets whose sidecars name a graph.
    std::set<std::string> used_sidecars{};   ///< Those that were applied, or whose art has failed to load.

    /// The art whose own sidecar this is, so that its path finds the entry; or else the sidecar.
    [[nodiscard]] EntrySource art_or_sidecar(EntrySource source) const {
        const Result<Sidecar> sidecar = load_sidecar(source.file, source.options);
        if (!sidecar) return source;
        const Result<std::string> art = detail::art_of(*sidecar, source.options);
        if (!art || sidecar_path(*art) != source.file) return source;
        return library.source_of(join_paths(detail::parent_of(source.path), detail::name_of(*art)), library.options);
    }

    void load_files(const std::vector<std::string>& paths) {
        // Files without a declared id are added last, so that a file name cannot take an id that another file declares.
        std::vector<std::pair<EntrySource, Result<Document>>> without_ids;
        for (const std::string& path : paths) {
            EntrySource source = library.source_of(path, library.options);
            if (used_sidecars.contains(source.file)) continue;
            const bool is_sidecar = detail::is_sidecar(path);
            if (is_sidecar) source = art_or_sidecar(std::move(source));
            if (library.id_of_file(source.file) != nullptr) continue;
            if (!is_sidecar && is_picture(source.file, library.options)) continue;
            if (is_pack(source.file, *library.options.files)) continue;
            Result<Document> document = source.load(library.log);
            if (detail::is_unknown_format(document.diagnostics())) continue;
            used_sidecars.insert(document ? document->sidecar : sidecar_path(source.file));
            if (!document) {
                diagnostics.add(document.diagnostics());
            } else if (document->id.empty()) {
                without_ids.emplace_back(std::move(source), std::move(document));
            } else {
                add(std::move(source), document);
            }
        }
        for (auto& [source, document] : without_ids) add(std::move(source), document);
    }

    void add(EntrySource source, const Result<Document>& document) {
        const Result<std::string> id = library.add(std::move(source), document);
        diagnostics.add(id.diagnostics());
        if (id && !document->graph.empty()) with_graphs.push_back(*id);
    }
};

Library::FolderReport Library::load_folder(std::string_view folder) {
    const LoadOptions& options = impl_->options;
    FolderReport report;
    const std::string top = join_paths(options.root, folder);
    if (options.files->kind(top) != Files::Kind::folder) {
        if (is_pack(top, *options.files)) return impl_->load_pack(impl_->source_of(folder, options));
        report.diagnostics.error({top}, "there is no such folder", Cause::file_access);
        return report;
    }
    const FileList found = list_files(top, *options.files, options.limits);
    report.diagnostics = found.diagnostics;
    std::vector<std::string> sidecars;
    std::vector<std::string> others;
    for (const std::string& path : found.paths)
        (detail::is_sidecar(path) ? sidecars : others).push_back(join_paths(folder, path));

    const auto entry_count = [&] { return impl_->assets.slots.size() + impl_->graphs.slots.size(); };
    const std::size_t before = entry_count();
    Impl::FolderLoader loader{*impl_, report.diagnostics};
    for (const auto& [id, slot] : impl_->assets.slots) {
        if (slot.source.chosen_id.empty()) loader.used_sidecars.insert(slot.source.sidecar);
    }
    loader.load_files(others);
    // Those that no art has used are for a picture, or make a second asset of some file.
    if (options.sidecar) loader.load_files(sidecars);
    for (const std::string& id : loader.with_graphs) report.diagnostics.add(impl_->load_graph_for(id));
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
