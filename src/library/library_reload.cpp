#include <algorithm>

#include "library/library_impl.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::EntrySource;
using detail::EntryTable;
using detail::quote;
using detail::TextureWatch;

void record(Changes& changes, Changes::Swap<Asset> swap, const Place& place) {
    for (const Clip& clip : swap.before.clips()) {
        if (swap.after.find(clip.name) != ClipId::none) continue;
        changes.diagnostics.warning(
            place, concat("clip ", quote(clip.name), " has gone; sprites that play it start the first clip"));
    }
    changes.assets.push_back(std::move(swap));
}

void record(Changes& changes, Changes::Swap<Graph> swap, const Place& place) {
    for (const GraphState& state : swap.before.definition().states) {
        if (swap.after.find(state.name) != nullptr) continue;
        changes.diagnostics.warning(
            place, concat("state ", quote(state.name), " has gone; sprites that are in it go to the default state"));
    }
    changes.graphs.push_back(std::move(swap));
}

/// Why a document cannot take an entry's place; nothing if it can.
template <class T>
Diagnostics reload_errors(const Result<Document>& document, const EntrySource& source, const TextureWatch& textures) {
    if (!document) return document.diagnostics();
    Diagnostics found;
    const Asset* asset = std::get_if<Asset>(&document->content);
    if (!std::holds_alternative<T>(document->content)) {
        found.error({source.file}, concat("the file has become ", asset != nullptr ? "an asset" : "a graph"));
    } else if (const Texture* broken = asset != nullptr ? textures.find_broken(*asset) : nullptr) {
        found.error({source.file}, concat("it is not reloaded until its texture ", quote(broken->path), " is sound"));
    }
    return found;
}

template <class T>
void accept(EntryTable<T>& table, const std::string& id, const Document& document, Changes& changes) {
    EntrySource& source = table.slots.at(id).source;
    source.sidecar = document.sidecar;
    source.graph = document.graph;
    source.graph_is_due = true;
    record(changes, table.swap(id, std::get<T>(document.content)), {source.file});
}

template <class T>
void reload_table(EntryTable<T>& table, const TextureWatch& textures, const Log& log, Changes& changes) {
    for (auto& [id, slot] : table.slots) {
        EntrySource& source = slot.source;
        const bool may_be_fixed = !source.failure.empty() && !changes.textures.empty();
        if (!may_be_fixed && !source.is_stale()) continue;

        const Result<Document> document = source.load(log);
        const Diagnostics errors = reload_errors<T>(document, source, textures);
        const std::string reported = std::exchange(source.failure, to_string(errors));
        if (source.failure != reported) changes.diagnostics.add(errors);
        if (errors.has_errors()) continue;

        const std::size_t digest = source.digest_of(*document);
        if (std::exchange(source.digest, digest) == digest) {
            // The graph that its sidecar names may have appeared. One that has gone stays, as any deleted file does.
            if (!document->graph.empty() && std::exchange(source.graph, document->graph) != document->graph)
                source.graph_is_due = true;
            continue;
        }
        changes.diagnostics.add(document.diagnostics());
        if (source.declared_id != document->id) {
            table.declare(id, source, document->id);
            changes.diagnostics.warning({source.file}, concat("its id has changed, but stays ", quote(id), " here"));
        }
        accept(table, id, *document, changes);
    }
}

template <class T>
Changes replace_in(EntryTable<T>& table, std::string_view id, const T& content) {
    Changes changes;
    const auto found = table.find(id);
    if (found == table.slots.end()) {
        changes.diagnostics.add(table.not_found(id));
    } else if (!content) {
        changes.diagnostics.error({}, concat("the ", table.noun, " ", quote(id), " cannot be replaced by nothing"));
    } else {
        record(changes, table.swap(found->first, content), {found->second.source.file});
    }
    return changes;
}

}  // namespace

/// Listings are left out, and of a texture only the size counts: an editor's backup file or a repainted sheet must not
/// undo an edit made in code.
std::size_t EntrySource::digest_of(const Document& document) const {
    std::string summary = pack ? std::to_string(pack->digest()) : "";
    std::set<std::string_view> pictures;
    if (const Asset* asset = std::get_if<Asset>(&document.content)) {
        for (const Texture& texture : asset->textures()) {
            if (!texture.pixels) pictures.insert(texture.path);
            summary += concat(texture.path, "\n", texture.size.width, " ", texture.size.height, "\n");
        }
        for (const std::string& symbol : asset->symbols()) summary += concat(symbol, "\n");
    }
    for (const auto& [request, snapshot] : access_log.reads) {
        if (!pictures.contains(request.first)) summary += concat(request.first, "\n", snapshot.hash(), "\n");
    }
    return std::hash<std::string>{}(summary);
}

Changes Library::reload() {
    Changes changes;
    impl_->refresh_packs(changes.diagnostics);
    changes.textures = impl_->textures.refresh(impl_->options, changes.diagnostics);
    reload_table(impl_->assets, impl_->textures, impl_->log, changes);
    reload_table(impl_->graphs, impl_->textures, impl_->log, changes);
    for (auto& [id, slot] : impl_->assets.slots) {
        EntrySource& source = slot.source;
        const auto is_its_graph = [&](const Changes::Swap<Graph>& swap) {
            return impl_->graphs.slots.at(swap.id).source.file == source.graph;
        };
        if (source.graph_is_due || std::ranges::any_of(changes.graphs, is_its_graph) ||
            source.failed_graph_log.is_stale(*impl_->options.files))
            changes.diagnostics.add(impl_->load_graph_for(id));
    }
    impl_->rewatch_textures(changes);
    return changes;
}

Changes Library::edit(std::string_view id, std::function<void(AssetBuilder& asset)> change) {
    Changes changes;
    const auto found = impl_->assets.find(id);
    if (found == impl_->assets.slots.end()) {
        changes.diagnostics.add(impl_->assets.not_found(id));
        return changes;
    }
    EntrySource edited = found->second.source;
    edited.edit = std::move(change);
    const Result<Document> document = edited.load(impl_->log);
    changes.diagnostics = reload_errors<Asset>(document, edited, impl_->textures);
    if (changes.diagnostics.has_errors()) return changes;

    changes.diagnostics = document.diagnostics();
    edited.digest = edited.digest_of(*document);
    found->second.source = std::move(edited);
    accept(impl_->assets, found->first, *document, changes);
    changes.diagnostics.add(impl_->load_graph_for(found->first));
    impl_->rewatch_textures(changes);
    return changes;
}

Changes Library::replace(std::string_view id, const Asset& asset) {
    Changes changes = replace_in(impl_->assets, id, asset);
    impl_->rewatch_textures(changes);
    return changes;
}

Changes Library::replace(std::string_view id, const Graph& graph) { return replace_in(impl_->graphs, id, graph); }

void Changes::apply(Animator& animator) const {
    for (const Swap<Graph>& swap : graphs) {
        if (animator.graph() == swap.before) animator.rebind(swap.after);
    }
}

}  // namespace kineo
