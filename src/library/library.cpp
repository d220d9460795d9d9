#include "kineo/formats/library.hpp"

#include "kineo/image/image_file.hpp"
#include "library/library_impl.hpp"
#include "load/format_table.hpp"
#include "load/loaders.hpp"
#include "model/text.hpp"
#include "parse/file_finder.hpp"
#include "parse/paths.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::EntrySource;
using detail::EntryTable;
using detail::join_paths;
using detail::quote;

template <class T>
Result<std::string> add_entry(EntryTable<T>& table, const T& content, EntrySource source, Diagnostics diagnostics) {
    const std::string& declared = source.declared_id;
    if (const auto first = table.by_declared_id.find(declared); first != table.by_declared_id.end()) {
        diagnostics.error({source.file}, concat("the id ", quote(declared), " is already loaded, from ",
                                                table.slots.at(first->second).source.file));
        return diagnostics;
    }

    std::string id{content.name()};
    if (id.empty() || table.slots.contains(id)) id = source.path;
    while (table.slots.contains(id)) id += '+';
    if (!declared.empty() && id != declared) {
        diagnostics.warning({source.file}, concat("another file has the name ", quote(declared), ", so this ",
                                                  table.noun, " gets the id ", quote(id)));
    }
    table.add(id, content, std::move(source));
    return {std::move(id), std::move(diagnostics)};
}

template <class T>
T content_of(EntryTable<T>& table, std::string_view id) {
    const auto slot = table.find(id);
    return slot == table.slots.end() ? T{} : slot->second.content;
}

template <class T>
std::vector<Library::Entry<T>> entries_of(const EntryTable<T>& table) {
    std::vector<Library::Entry<T>> entries;
    entries.reserve(table.slots.size());
    for (const auto& [id, slot] : table.slots) entries.push_back({id, slot.source.path, slot.content});
    return entries;
}

bool is_picture(std::string_view file, const LoadOptions& options) {
    const Result<Size> size = load_image_size(file, *options.files, options.limits);
    return size ||
           (!detail::is_unknown_format(size.diagnostics()) && size.diagnostics()[0].cause != Cause::file_access);
}

}  // namespace

Result<Document> EntrySource::load(const Log& log) {
    access_log = {};
    const RecordingFiles recorder{*options.files, access_log};
    LoadOptions recorded = options;
    recorded.files = &recorder;
    return load_asset_or_graph(file, recorded, log);
}

EntrySource Library::Impl::source_of(std::string_view path, LoadOptions own) const {
    own.root = options.root;
    own.files = options.files;
    own.texture_size = options.texture_size;
    own.limits = options.limits;
    if (!own.follow_paths) own.follow_paths = options.follow_paths;
    if (!own.follow_paths && !options.root.empty()) own.follow_paths = FollowPaths::inside;
    for (std::string& appended : own.append) appended = join_paths(options.root, appended);
    if (!own.atlas.empty()) own.atlas = join_paths(options.root, own.atlas);

    EntrySource source{.path = detail::normal_path(path), .file = join_paths(options.root, path)};
    // An export is one entry, whether it is named by its folder or by its file.
    const std::string named = std::exchange(source.file, detail::main_file(source.file, *options.files));
    source.paths = {source.path};
    if (named != source.file) {
        source.paths.push_back(join_paths(source.path, detail::name_of(source.file)));
    } else if (detail::is_main_file(source.path) && !detail::parent_of(source.path).empty()) {
        source.paths.push_back(detail::parent_of(source.path));
    }
    source.options = std::move(own);
    return source;
}

const std::string* Library::Impl::id_of_file(std::string_view file) {
    if (const auto id = assets.by_file.find(file); id != assets.by_file.end()) return &id->second;
    if (const auto id = graphs.by_file.find(file); id != graphs.by_file.end()) return &id->second;
    return nullptr;
}

Result<std::string> Library::Impl::add(EntrySource source, const Result<Document>& document) {
    source.declared_id = document->id;
    source.digest = source.digest_of(*document);
    if (const Graph* graph = std::get_if<Graph>(&document->content)) {
        return add_entry(graphs, *graph, std::move(source), document.diagnostics());
    }
    const auto& asset = std::get<Asset>(document->content);
    Result<std::string> id = add_entry(assets, asset, std::move(source), document.diagnostics());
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
    EntrySource source = impl_->source_of(path, std::move(options));
    if (const std::string* id = impl_->id_of_file(source.file)) {
        return Diagnostic{.place = {source.file}, .message = concat("the file is already loaded, as ", quote(*id))};
    }
    const Result<Document> document = source.load(impl_->log);
    if (!document) return document.diagnostics();
    return impl_->add(std::move(source), document);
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

    const auto add = [&](EntrySource source, const Result<Document>& document) {
        const Result<std::string> id = impl_->add(std::move(source), document);
        report.diagnostics.add(id.diagnostics());
        if (id) ++report.loaded;
    };
    // Files without a declared id are added last, so that a file name cannot take an id that another file declares.
    std::vector<std::pair<EntrySource, Result<Document>>> without_ids;
    for (const std::string& path : found.paths) {
        const std::string file = join_paths(top, path);
        if (impl_->id_of_file(file) != nullptr || is_picture(file, options)) continue;
        EntrySource source = impl_->source_of(join_paths(folder, path), options);
        Result<Document> document = source.load(impl_->log);
        if (!document) {
            if (!detail::is_unknown_format(document.diagnostics())) report.diagnostics.add(document.diagnostics());
        } else if (document->id.empty()) {
            without_ids.emplace_back(std::move(source), std::move(document));
        } else {
            add(std::move(source), document);
        }
    }
    for (auto& [source, document] : without_ids) add(std::move(source), document);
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
