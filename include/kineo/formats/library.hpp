#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/graph/animator.hpp"
#include "kineo/load/document.hpp"

namespace kineo {

/// What a reload or an edit replaced. Apply it to everything that plays or draws the library's assets; anything that it
/// is not applied to keeps the old ones, but for a `World`'s earlier copies: see `World::replace`.
struct Changes {
    /// One entry, before and after the change.
    template <class T>
    struct Swap {
        std::string id{};
        T before{};
        T after{};
    };

    std::vector<Swap<Asset>> assets{};
    std::vector<Swap<Graph>> graphs{};
    std::vector<std::string> textures{};  ///< The paths of pictures that changed and can be decoded.
    /// Errors say why something was not reloaded. Warnings name the clips and states that were removed.
    Diagnostics diagnostics{};

    /// Whether there is nothing to apply. There may still be diagnostics.
    [[nodiscard]] bool empty() const { return assets.empty() && graphs.empty() && textures.empty(); }

    /// Applies the changes to any mix of `World`, `Player`, `SkeletonPlayer`, `Animator` and objects with a
    /// `forget_texture(path)`, such as a `Renderer`.
    template <class... Targets>
    void apply_to(Targets&... targets) const {
        (apply(targets), ...);
    }

private:
    void apply(Animator& animator) const;

    template <class Target>
    void apply(Target& target) const {
        if constexpr (requires { target.forget_texture(std::string{}); }) {
            for (const std::string& path : textures) target.forget_texture(path);
        } else if constexpr (requires { target.replace(Graph{}, Graph{}); }) {
            for (const Swap<Asset>& swap : assets) target.replace(swap.before, swap.after);
            for (const Swap<Graph>& swap : graphs) target.replace(swap.before, swap.after);
        } else if constexpr (requires { target.rebind(target.asset()); }) {
            for (const Swap<Asset>& swap : assets) {
                if (target.asset() == swap.before) target.rebind(swap.after);
            }
        } else {
            for (const Swap<Asset>& swap : assets) target.rebind(swap.before, swap.after);
        }
    }
};

/// Assets and graphs by id, with hot reload. Not thread-safe. It returns shared handles, which stay valid after an
/// unload and after the library is destroyed.
///
/// An id is the asset's or the graph's name; assets and graphs have separate ids. If two files declare the same id, the
/// second is an error. Any other file whose name is taken gets its path as its id.
class Library {
public:
    /// One loaded asset or graph.
    template <class T>
    struct Entry {
        std::string id{};
        std::string path{};  ///< Relative to the root.
        T content{};
    };

    /// The result of `load_folder`.
    struct FolderReport {
        std::size_t loaded = 0;
        Diagnostics diagnostics{};
    };

    /// Relative paths given to the library start at `options.root`. Paths inside its files may not leave the root
    /// unless `options.follow_paths` allows it. `log` is called with each line of the load log.
    explicit Library(LoadOptions options = {}, Log log = {});
    /// A library that was moved from can only be assigned to or destroyed.
    Library(Library&& other) noexcept;
    Library& operator=(Library&& other) noexcept;
    ~Library();

    /// Loads an asset, as `kineo::load` does, or a graph, and returns its id. Loading a file twice is an error.
    /// For a pack, it adds every asset and graph that is not loaded, under the ids and paths that they were packed
    /// with, and returns `path`; or only the one that `LoadOptions::entry` names.
    Result<std::string> load(std::string_view path);
    /// The same with other options. `root`, `files`, `texture_size` and `limits` stay the library's, as do
    /// `follow_paths` and `edit` if they are unset.
    Result<std::string> load(std::string_view path, LoadOptions options);
    /// The same under an id of your choice, which must be free. A file can be loaded any number of times in this way,
    /// and its path finds none of those entries.
    Result<std::string> load_as(std::string_view id, std::string_view path, LoadOptions options = {});
    /// Loads every asset and graph in and below a folder, continuing after failures. Skips files that an asset uses,
    /// other kinds of file, names that start with a dot, and files that are already loaded. A still picture is loaded
    /// only if a sidecar is for it, or as one of a folder's numbered pictures. A pack is loaded only if it is given in
    /// place of the folder.
    FolderReport load_folder(std::string_view folder = {});

    // The asset with this id, or an empty handle. Here and below, an entry's path or a rig's folder also works as an
    // id.
    [[nodiscard]] Asset asset(std::string_view id) const;
    /// The graph with this id, or an empty handle.
    [[nodiscard]] Graph graph(std::string_view id) const;
    /// `asset`, but an unknown id is an error that suggests the nearest.
    [[nodiscard]] Result<Asset> find_asset(std::string_view id) const;
    /// The same for a graph.
    [[nodiscard]] Result<Graph> find_graph(std::string_view id) const;
    /// The graph that this asset's sidecar names, which was loaded with it; or an empty handle.
    [[nodiscard]] Graph graph_for(std::string_view asset_id) const;
    /// The id under which this library gave out an asset, even one that has since been replaced or unloaded.
    [[nodiscard]] std::optional<std::string> id_of(const Asset& asset) const;
    /// The same for a graph.
    [[nodiscard]] std::optional<std::string> id_of(const Graph& graph) const;
    /// Sorted by id.
    [[nodiscard]] std::vector<Entry<Asset>> assets() const;
    /// Sorted by id.
    [[nodiscard]] std::vector<Entry<Graph>> graphs() const;

    /// Returns false if there is no such entry.
    bool unload_asset(std::string_view id);
    /// Returns false if there is no such entry.
    bool unload_graph(std::string_view id);
    /// Removes the assets and graphs whose files are in or below a folder, and returns how many there were.
    std::size_t unload_folder(std::string_view folder);
    /// Removes every asset and graph.
    void unload_all();

    /// Reloads what has changed. It checks each file that a load read or looked for, and each texture for which
    /// `texture_size` gives no size. An entry that no longer loads is kept as it was, and is reported once. Ids never
    /// change.
    [[nodiscard]] Changes reload();
    /// Loads an asset again with `change` made to it, after any `LoadOptions::edit`, and makes that change again on
    /// each reload. It takes the place of an earlier call's. After an error, all is as it was.
    [[nodiscard]] Changes edit(std::string_view id, std::function<void(AssetBuilder& asset)> change);
    /// Replaces an entry with one edited in code, until its files next change. An unknown id or an empty handle is an
    /// error.
    [[nodiscard]] Changes replace(std::string_view id, const Asset& asset);
    /// The same for a graph.
    [[nodiscard]] Changes replace(std::string_view id, const Graph& graph);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo
