#include "kineo/world/catalog.hpp"

#include <utility>

#include "model/text.hpp"

namespace kineo {
namespace {

std::optional<std::string> id_among(const auto& entries, const auto& content) {
    for (const auto& [id, added] : entries.added) {
        if (added == content) return id;
    }
    return entries.id_of ? entries.id_of(content) : std::nullopt;
}

template <class T>
Result<T> find_among(const auto& entries, std::string_view kind, std::string_view id) {
    if (const auto found = entries.added.find(id); found != entries.added.end()) return found->second;
    if (entries.find) return entries.find(id);
    return Diagnostic{Severity::error, Place{}, detail::concat("the catalog has no ", kind, " ", detail::quote(id))};
}

}  // namespace

Catalog& Catalog::add(std::string id, Asset asset) {
    assets_.added.insert_or_assign(std::move(id), std::move(asset));
    return *this;
}

Catalog& Catalog::add(std::string id, Graph graph) {
    graphs_.added.insert_or_assign(std::move(id), std::move(graph));
    return *this;
}

std::optional<std::string> Catalog::id_of(const Asset& asset) const { return id_among(assets_, asset); }
std::optional<std::string> Catalog::id_of(const Graph& graph) const { return id_among(graphs_, graph); }
Result<Asset> Catalog::find_asset(std::string_view id) const { return find_among<Asset>(assets_, "asset", id); }
Result<Graph> Catalog::find_graph(std::string_view id) const { return find_among<Graph>(graphs_, "graph", id); }

}  // namespace kineo
