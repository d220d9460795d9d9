#include "kineo/formats/library.hpp"

#include "formats/animate/animate.hpp"
#include "kineo/image/image_file.hpp"
#include "library/library_impl.hpp"
#include "load/document.hpp"
#include "model/text.hpp"
#include "parse/file_finder.hpp"
#include "parse/paths.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::join_paths;
using detail::Origin;
using detail::quote;
using detail::Shelf;

template <class T>
Result<std::string> shelve(Shelf<T>& shelf, const T& content, Origin origin, Diagnostics diagnostics) {
    const std::string& declared = origin.declared_id;
    if (const auto first = shelf.by_declared_id.find(declared); first != shelf.by_declared_id.end()) {
        diagnostics.error({origin.file}, concat("the id ", quote(declared), " is already loaded, from ",
                                                shelf.slots.at(first->second).origin.file));
        return diagnostics;
    }

    std::string id{content.name()};
    if (id.empty() || shelf.slots.contains(id)) id = origin.path;
    while (shelf.slots.contains(id)) id += '+';
    if (!declared.empty() && id != declared) {
        diagnostics.warning({origin.file}, concat("another file has the name ", quote(declared), ", so this ",
                                                  shelf.noun, " gets the id ", quote(id)));
    }
    shelf.add(id, content, std::move(origin));
    return {std::move(id), std::move(diagnostics)};
}

template <class T>
T content_of(Shelf<T>& shelf, std::string_view id) {
    const auto slot = shelf.find(id);
    return slot == shelf.slots.end() ? T{} : slot->second.content;
}

template <class T>
std::vector<Library::Entry<T>> entries_of(const Shelf<T>& shelf) {
    std::vector<Library::Entry<T>> entries;
    entries.reserve(shelf.slots.size());
    for (const auto& [id, slot] : shelf.slots) entries.push_back({id, slot.origin.path, slot.content});
    return entries;
}

bool is_foreign(const Diagnostics& diagnostics) {
    return diagnostics.has_errors() && diagnostics[0].cause == Cause::unknown_format;
}

bool is_picture(std::string_view file, const LoadOptions& options) {
    const Result<Size> size = load_image_size(file, *options.files, options.limits);
    return size || (!is_foreign(size.diagnostics()) && size.diagnostics()[0].cause != Cause::file_access);
}

}  // namespace

Result<Document> Origin::load(const Log& log) {
    footprint = {};
    const RecordingFiles recorder{*options.files, footprint};
    LoadOptions recorded = options;
    recorded.files = &recorder;
    return load_asset_or_graph(file, recorded, log);
}

Origin Library::Impl::origin_of(std::string_view path, LoadOptions own) const {
    own.root = options.root;
    own.files = options.files;
    own.texture_size = options.texture_size;
    own.limits = options.limits;
    if (!own.follow_paths) own.follow_paths = options.follow_paths;
    if (!own.follow_paths && !options.root.empty()) own.follow_paths = FollowPaths::inside;
    for (std::string& appended : own.append) appended = join_paths(options.root, appended);

    Origin origin{.path = detail::normal_path(path), .file = join_paths(options.root, path)};
    // An export is one entry, whether it is named by its folder or by its file.
    const std::string named = std::exchange(origin.file, detail::main_file(origin.file, *options.files));
    origin.paths = {origin.path};
    if (named != origin.file) {
        origin.paths.push_back(join_paths(origin.path, detail::name_of(origin.file)));
    } else if (animate::is_main_file(origin.path) && !detail::parent_of(origin.path).empty()) {
        origin.paths.push_back(detail::parent_of(origin.path));
    }
    origin.options = std::move(own);
    return origin;
}

const std::string* Library::Impl::id_of_file(std::string_view file) {
    if (const auto id = assets.by_file.find(file); id != assets.by_file.end()) return &id->second;
    if (const auto id = graphs.by_file.find(file); id != graphs.by_file.end()) return &id->second;
    return nullptr;
}

Result<std::string> Library::Impl::add(Origin origin, const Result<Document>& document) {
    origin.declared_id = document->id;
    origin.digest = origin.digest_of(*document);
    if (const Graph* graph = std::get_if<Graph>(&document->content)) {
        return shelve(graphs, *graph, std::move(origin), document.diagnostics());
    }
    const auto& asset = std::get<Asset>(document->content);
    Result<std::string> id = shelve(assets, asset, std::move(origin), document.diagnostics());
    if (id) textures.add(asset, options);
    return id;
}

void Library::Impl::rewatch_textures(const Changes& changes) {
    for (const Changes::Swap<Asset>& swap : changes.assets) textures.add(swap.after, options);
    for (const Changes::Swap<Asset>& swap : changes.assets) textures.remove(swap.before);
}

Library::Library(LoadOptions options, Log log) : impl_{new Impl{std::move(options), std::move(log)}} {}
Library::Library(Library&& other) noexcept = default;
Library& Library::operator=(Library&& other) noexcept = default;
Library::~Library() = default;

Result<std::string> Library::load(std::string_view path) { return load(path, impl_->options); }

Result<std::string> Library::load(std::string_view path, LoadOptions options) {
    Origin origin = impl_->origin_of(path, std::move(options));
    if (const std::string* id = impl_->id_of_file(origin.file)) {
        return Diagnostic{.place = {origin.file}, .message = concat("the file is already loaded, as ", quote(*id))};
    }
    const Result<Document> document = origin.load(impl_->log);
    if (!document) return document.diagnostics();
    return impl_->add(std::move(origin), document);
}

Library::FolderReport Library::load_folder(std::string_view folder) {
    const LoadOptions& options = impl_->options;
    FolderReport report;
    const std::string top = join_paths(options.root, folder);
    if (options.files->kind(top) != Files::Kind::folder) {
        report.diagnostics.error({top}, "there is no such folder", Cause::file_access);
        return report;
    }
    const FileList found = list_files(top, *options.files, options.limits);
    report.diagnostics = found.diagnostics;

    const auto add = [&](Origin origin, const Result<Document>& document) {
        const Result<std::string> id = impl_->add(std::move(origin), document);
        report.diagnostics.add(id.diagnostics());
        if (id) ++report.loaded;
    };
    // These wait, so that no file's mere name takes an id that another declares.
    std::vector<std::pair<Origin, Result<Document>>> without_ids;
    for (const std::string& path : found.paths) {
        const std::string file = join_paths(top, path);
        if (impl_->id_of_file(file) != nullptr || is_picture(file, options)) continue;
        Origin origin = impl_->origin_of(join_paths(folder, path), options);
        Result<Document> document = origin.load(impl_->log);
        if (!document) {
            if (!is_foreign(document.diagnostics())) report.diagnostics.add(document.diagnostics());
        } else if (document->id.empty()) {
            without_ids.emplace_back(std::move(origin), std::move(document));
        } else {
            add(std::move(origin), document);
        }
    }
    for (auto& [origin, document] : without_ids) add(std::move(origin), document);
    return report;
}

Asset Library::asset(std::string_view id) const { return content_of(impl_->assets, id); }
Graph Library::graph(std::string_view id) const { return content_of(impl_->graphs, id); }
std::vector<Library::Entry<Asset>> Library::assets() const { return entries_of(impl_->assets); }
std::vector<Library::Entry<Graph>> Library::graphs() const { return entries_of(impl_->graphs); }

bool Library::unload_asset(std::string_view id) {
    const Asset asset = impl_->assets.remove(id);
    impl_->textures.remove(asset);
    return static_cast<bool>(asset);
}

bool Library::unload_graph(std::string_view id) { return static_cast<bool>(impl_->graphs.remove(id)); }

void Library::unload_all() { *impl_ = {std::move(impl_->options), std::move(impl_->log)}; }

}  // namespace kineo
