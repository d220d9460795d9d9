#pragma once

#include <concepts>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "kineo/graph/animator.hpp"
#include "kineo/model/asset.hpp"
#include "kineo/model/diagnostics.hpp"

namespace kineo {

/// A `Library`, or a game's own store with the same four functions.
template <class T>
concept AssetStore = requires(const T& store, const Asset& asset, const Graph& graph, std::string_view id) {
    { store.id_of(asset) } -> std::same_as<std::optional<std::string>>;
    { store.id_of(graph) } -> std::same_as<std::optional<std::string>>;
    { store.find_asset(id) } -> std::same_as<Result<Asset>>;
    { store.find_graph(id) } -> std::same_as<Result<Graph>>;
};

/// The ids by which a saved `World` names its assets and graphs: a library's, any that are added by hand, or both.
class Catalog {
public:
    Catalog() = default;
    /// It refers to the store, which must outlive it.
    template <AssetStore Store>
    Catalog(const Store& store)
        : assets_{.id_of = [&store](const Asset& asset) { return store.id_of(asset); },
                  .find = [&store](std::string_view id) { return store.find_asset(id); }},
          graphs_{.id_of = [&store](const Graph& graph) { return store.id_of(graph); },
                  .find = [&store](std::string_view id) { return store.find_graph(id); }} {}

    /// For what is made in code. It takes the place of any other of that id, the store's included.
    Catalog& add(std::string id, Asset asset);
    Catalog& add(std::string id, Graph graph);

    // These four are as a `Library`'s.
    [[nodiscard]] std::optional<std::string> id_of(const Asset& asset) const;
    [[nodiscard]] std::optional<std::string> id_of(const Graph& graph) const;
    [[nodiscard]] Result<Asset> find_asset(std::string_view id) const;
    [[nodiscard]] Result<Graph> find_graph(std::string_view id) const;

private:
    template <class T>
    struct Entries {
        std::map<std::string, T, std::less<>> added{};
        std::function<std::optional<std::string>(const T&)> id_of{};
        std::function<Result<T>(std::string_view)> find{};
    };

    Entries<Asset> assets_;
    Entries<Graph> graphs_;
};

}  // namespace kineo
