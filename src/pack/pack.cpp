#include "kineo/pack/pack.hpp"

#include <algorithm>

namespace kineo {
namespace {

template <class T>
const Pack::Entry<T>* find_entry(const Pack::Entries<T>& entries, std::string_view id) {
    if (const auto found = entries.find(id); found != entries.end()) return &found->second;
    for (const auto& [name, entry] : entries) {
        if (std::ranges::find(entry.paths, id) != entry.paths.end()) return &entry;
    }
    return nullptr;
}

template <class T>
T find_content(const Pack::Entries<T>& entries, std::string_view id) {
    const Pack::Entry<T>* entry = find_entry(entries, id);
    return entry != nullptr ? entry->content : T{};
}

}  // namespace

Asset Pack::asset(std::string_view id) const { return find_content(assets, id); }
Graph Pack::graph(std::string_view id) const { return find_content(graphs, id); }
Tween Pack::tween(std::string_view id) const { return find_content(tweens, id); }

Graph Pack::graph_for(std::string_view asset_id) const {
    const Entry<Asset>* entry = find_entry(assets, asset_id);
    return entry != nullptr && !entry->graph.empty() ? graph(entry->graph) : Graph{};
}

}  // namespace kineo
