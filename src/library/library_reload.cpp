#include "library/library_impl.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::Origin;
using detail::quote;
using detail::Shelf;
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
Diagnostics objections(const Result<Document>& document, const Origin& origin, const TextureWatch& textures) {
    if (!document) return document.diagnostics();
    Diagnostics found;
    const Asset* asset = std::get_if<Asset>(&document->content);
    if (!std::holds_alternative<T>(document->content)) {
        found.error({origin.file}, concat("the file has become ", asset != nullptr ? "an asset" : "a graph"));
    } else if (const Texture* broken = asset != nullptr ? textures.find_broken(*asset) : nullptr) {
        found.error({origin.file}, concat("it is not reloaded until its texture ", quote(broken->path), " is sound"));
    }
    return found;
}

template <class T>
void reload_shelf(Shelf<T>& shelf, const TextureWatch& textures, const Log& log, Changes& changes) {
    for (auto& [id, slot] : shelf.slots) {
        Origin& origin = slot.origin;
        const bool may_be_mended = !origin.failure.empty() && !changes.textures.empty();
        if (!may_be_mended && !origin.footprint.is_stale(*origin.options.files)) continue;

        const Result<Document> document = origin.load(log);
        const Diagnostics refusal = objections<T>(document, origin, textures);
        const std::string reported = std::exchange(origin.failure, to_string(refusal));
        if (origin.failure != reported) changes.diagnostics.add(refusal);
        if (refusal.has_errors()) continue;

        const std::size_t digest = origin.digest_of(*document);
        if (std::exchange(origin.digest, digest) == digest) continue;
        changes.diagnostics.add(document.diagnostics());
        if (origin.declared_id != document->id) {
            shelf.declare(id, origin, document->id);
            changes.diagnostics.warning({origin.file}, concat("its id has changed, but stays ", quote(id), " here"));
        }
        const T& fresh = std::get<T>(document->content);
        record(changes, Changes::Swap<T>{id, std::exchange(slot.content, fresh), fresh}, {origin.file});
    }
}

template <class T>
Changes replace_on(Shelf<T>& shelf, std::string_view id, const T& content) {
    Changes changes;
    const auto found = shelf.find(id);
    if (found == shelf.slots.end()) {
        changes.diagnostics.error({}, concat("the library has no ", shelf.noun, " ", quote(id)));
    } else if (!content) {
        changes.diagnostics.error({}, concat("the ", shelf.noun, " ", quote(id), " cannot be replaced by nothing"));
    } else {
        auto& slot = found->second;
        record(changes, Changes::Swap<T>{found->first, std::exchange(slot.content, content), content},
               {slot.origin.file});
    }
    return changes;
}

}  // namespace

/// Listings are left out, and of a texture only the size counts: an editor's backup file or a repainted sheet must not
/// undo an edit made in code.
std::size_t Origin::digest_of(const Document& document) const {
    std::string facts;
    std::set<std::string_view> pictures;
    if (const Asset* asset = std::get_if<Asset>(&document.content)) {
        for (const auto& [texture, size, pixels] : asset->textures()) {
            if (!pixels) pictures.insert(texture);
            facts += concat(texture, "\n", size.width, " ", size.height, "\n");
        }
        for (const std::string& symbol : asset->symbols()) facts += concat(symbol, "\n");
    }
    for (const auto& [question, sighting] : footprint.reads) {
        if (!pictures.contains(question.first)) facts += concat(question.first, "\n", sighting.hash(), "\n");
    }
    return std::hash<std::string>{}(facts);
}

Changes Library::reload() {
    Changes changes;
    changes.textures = impl_->textures.refresh(impl_->options, changes.diagnostics);
    reload_shelf(impl_->assets, impl_->textures, impl_->log, changes);
    reload_shelf(impl_->graphs, impl_->textures, impl_->log, changes);
    impl_->rewatch_textures(changes);
    return changes;
}

Changes Library::replace(std::string_view id, const Asset& asset) {
    Changes changes = replace_on(impl_->assets, id, asset);
    impl_->rewatch_textures(changes);
    return changes;
}

Changes Library::replace(std::string_view id, const Graph& graph) { return replace_on(impl_->graphs, id, graph); }

void Changes::apply(Player& player) const {
    for (const Swap<Asset>& swap : assets) {
        if (player.asset() == swap.before) player.rebind(swap.after);
    }
}

void Changes::apply(Animator& animator) const {
    for (const Swap<Graph>& swap : graphs) {
        if (animator.graph() == swap.before) animator.rebind(swap.after);
    }
}

}  // namespace kineo
