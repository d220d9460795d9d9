#include "kineo/formats/library.hpp"

#include "library/library_impl.hpp"
#include "load/format_table.hpp"
#include "load/loaders.hpp"
#include "load/sidecar_lookup.hpp"
#include "model/text.hpp"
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
    if (table.slots.contains(source.chosen_id)) {
        diagnostics.error({source.file}, concat("the id ", quote(source.chosen_id), " is already taken, by ",
                                                table.slots.at(source.chosen_id).source.file));
        return diagnostics;
    }
    const std::string& declared = source.declared_id;
    if (const auto first = table.by_declared_id.find(declared); first != table.by_declared_id.end()) {
        diagnostics.error({source.file}, concat("the id ", quote(declared), " is already loaded, from ",
                                                table.slots.at(first->second).source.file));
        return diagnostics;
    }

    std::string id{source.chosen_id.empty() ? content.name() : source.chosen_id};
    if (id.empty() || table.slots.contains(id) || (source.yields_to_paths && table.by_path.contains(id)))
        id = source.path;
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

template <class T>
Result<T> content_or_error(EntryTable<T>& table, std::string_view id) {
    if (T content = content_of(table, id)) return content;
    return table.not_found(id);
}

}  // namespace

Result<Document> EntrySource::load(const Log& log) {
    access_log = {};
    const RecordingFiles recorder{*options.files, access_log};
    LoadOptions recorded = options;
    recorded.files = &recorder;
    if (edit) {
        recorded.edit = [this](AssetBuilder& asset) {
            if (options.edit) options.edit(asset);
            edit(asset);
        };
    }
    Result<Document> document = pack ? load_packed(recorded) : load_asset_or_graph(file, recorded, log);
    if (document && !chosen_id.empty()) document->id.clear();
    return document;
}

EntrySource Library::Impl::source_of(std::string_view path, LoadOptions own) const {
    own.root = options.root;
    own.files = options.files;
    own.texture_size = options.texture_size;
    own.limits = options.limits;
    if (!own.edit) own.edit = options.edit;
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
    source.sidecar = document->sidecar;
    source.graph = document->graph;
    source.digest = source.digest_of(*document);
    if (const Graph* graph = std::get_if<Graph>(&document->content)) {
        return add_entry(graphs, *graph, std::move(source), document.diagnostics());
    }
    const auto& asset = std::get<Asset>(document->content);
    Result<std::string> id = add_entry(assets, asset, std::move(source), document.diagnostics());
    if (id) textures.add(asset, options);
    return id;
}

Result<std::string> Library::Impl::load(EntrySource source) {
    const Result<Document> document = source.load(log);
    if (!document) return document.diagnostics();
    Result<std::string> id = add(std::move(source), document);
    if (!id || document->graph.empty()) return id;
    Diagnostics diagnostics = id.diagnostics();
    diagnostics.add(load_graph_for(*id));
    return {*std::move(id), std::move(diagnostics)};
}

Diagnostics Library::Impl::load_graph_for(const std::string& asset_id) {
    auto& [asset, owner] = assets.slots.at(asset_id);
    owner.failed_graph_log = {};
    owner.graph_is_due = false;
    if (owner.graph.empty() || owner.pack) return {};
    Diagnostics found;
    if (!graphs.by_file.contains(owner.graph)) {
        EntrySource source =
            source_of(options.root.empty() ? owner.graph : detail::relative_path(owner.graph, options.root),
                      {.follow_paths = owner.options.follow_paths});
        source.file = owner.graph;
        source.is_unrequested = true;
        const Result<Document> document = source.load(log);
        if (document && std::holds_alternative<Graph>(document->content)) {
            found = add(std::move(source), document).diagnostics();
        } else {
            owner.failed_graph_log = std::move(source.access_log);
            if (!document && !detail::is_unknown_format(document.diagnostics()))
                return detail::as_warnings(document.diagnostics());
            found.warning({owner.sidecar, 0, "$.graph"}, concat(quote(owner.graph), " is not a state graph"));
        }
    }
    if (const auto graph = graphs.by_file.find(owner.graph); graph != graphs.by_file.end())
        found.add(graphs.slots.at(graph->second).content.check(asset));
    return detail::as_warnings(found);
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
    if (const std::string entry = options.entry; !entry.empty()) return load_as(entry, path, std::move(options));
    EntrySource source = impl_->source_of(path, std::move(options));
    if (is_pack(source.file, *impl_->options.files)) {
        FolderReport report = impl_->load_pack(source);
        return {std::move(source.path), std::move(report.diagnostics)};
    }
    const std::string* id = impl_->id_of_file(source.file);
    if (id == nullptr) return impl_->load(std::move(source));
    const bool is_graph = impl_->graphs.by_file.contains(source.file);
    if (is_graph && std::exchange(impl_->graphs.slots.at(*id).source.is_unrequested, false)) return *id;
    return Diagnostic{.place = {source.file}, .message = concat("the file is already loaded, as ", quote(*id))};
}

Result<std::string> Library::load_as(std::string_view id, std::string_view path, LoadOptions options) {
    EntrySource source = impl_->source_of(path, std::move(options));
    if (id.empty()) return Diagnostic{.place = {source.file}, .message = "an id cannot be empty"};
    source.chosen_id = id;
    source.paths.clear();
    return impl_->load(std::move(source));
}

Asset Library::asset(std::string_view id) const { return content_of(impl_->assets, id); }
Graph Library::graph(std::string_view id) const { return content_of(impl_->graphs, id); }
Result<Asset> Library::find_asset(std::string_view id) const { return content_or_error(impl_->assets, id); }
Result<Graph> Library::find_graph(std::string_view id) const { return content_or_error(impl_->graphs, id); }

Graph Library::graph_for(std::string_view asset_id) const {
    const auto owner = impl_->assets.find(asset_id);
    if (owner == impl_->assets.slots.end()) return {};
    if (owner->second.source.pack) return graph(owner->second.source.graph);
    const auto found = impl_->graphs.by_file.find(owner->second.source.graph);
    return found == impl_->graphs.by_file.end() ? Graph{} : graph(found->second);
}

std::optional<std::string> Library::id_of(const Asset& asset) const { return impl_->assets.given_ids.find(asset); }
std::optional<std::string> Library::id_of(const Graph& graph) const { return impl_->graphs.given_ids.find(graph); }
std::vector<Library::Entry<Asset>> Library::assets() const { return entries_of(impl_->assets); }
std::vector<Library::Entry<Graph>> Library::graphs() const { return entries_of(impl_->graphs); }

bool Library::unload_asset(std::string_view id) {
    const Asset asset = impl_->assets.remove(id);
    impl_->textures.remove(asset);
    return static_cast<bool>(asset);
}

bool Library::unload_graph(std::string_view id) { return static_cast<bool>(impl_->graphs.remove(id)); }

void Library::unload_all() {
    for (const Entry<Asset>& entry : assets()) unload_asset(entry.id);
    for (const Entry<Graph>& entry : graphs()) unload_graph(entry.id);
}

}  // namespace kineo
