#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/graph/animator.hpp"
#include "kineo/load/document.hpp"

namespace kineo {

/// What a reload or an edit swapped. Apply each one to everything that plays or draws the library's assets: a sprite
/// that misses one goes on with what it had.
struct Changes {
    template <class T>
    struct Swap {
        std::string id{};
        T before{};
        T after{};
    };

    std::vector<Swap<Asset>> assets{};
    std::vector<Swap<Graph>> graphs{};
    std::vector<std::string> textures{};  ///< The paths of pictures that have changed, and are sound.
    /// Errors say why something was kept as it was. Warnings name the clips and states that have gone.
    Diagnostics diagnostics{};

    /// Whether there is nothing to apply. There may still be diagnostics.
    [[nodiscard]] bool empty() const { return assets.empty() && graphs.empty() && textures.empty(); }

    /// Takes any mix of `World`, `Player`, `Animator` and whatever has a `forget_texture(path)`, such as a `Renderer`.
    template <class... Targets>
    void apply_to(Targets&... targets) const {
        (apply(targets), ...);
    }

private:
    void apply(Player& player) const;
    void apply(Animator& animator) const;

    template <class Target>
    void apply(Target& target) const {
        if constexpr (requires { target.forget_texture(std::string{}); }) {
            for (const std::string& path : textures) target.forget_texture(path);
        } else {
            for (const Swap<Asset>& swap : assets) target.rebind(swap.before, swap.after);
        }
    }
};

/// Assets and graphs by id, with hot reload. Use one from one thread at a time. What it hands out are shared handles,
/// which outlive an unload and the library itself.
///
/// An id is the asset's or the graph's name, and each of the two has ids of its own. Two files that declare the same id
/// are an error, and the first is kept. Any other file whose name is taken gets its path as its id.
class Library {
public:
    template <class T>
    struct Entry {
        std::string id{};
        std::string path{};  ///< From the root.
        T content{};
    };

    struct FolderReport {
        std::size_t loaded = 0;
        Diagnostics diagnostics{};
    };

    /// Relative paths given to the library start at `options.root`, and the paths in its files may not lead out of that
    /// unless `options.follow_paths` says so. `log` hears of every load, a line at a time.
    explicit Library(LoadOptions options = {}, Log log = {});
    /// A library that was moved from can only be assigned to or destroyed.
    Library(Library&& other) noexcept;
    Library& operator=(Library&& other) noexcept;
    ~Library();

    /// Reads an asset, as `kineo::load` does, or a graph. Gives its id. A file that is loaded already is an error.
    Result<std::string> load(std::string_view path);
    /// The same with options of its own, except that `root`, `files`, `texture_size` and `limits` stay the library's.
    Result<std::string> load(std::string_view path, LoadOptions options);
    /// Every asset and graph in and below a folder, going on past failures. It passes over pictures, files of other
    /// kinds, names that start with a dot, and files that are loaded already.
    FolderReport load_folder(std::string_view folder = {});

    // An entry's path finds it too, wherever an id is asked for; so does a rig's folder.
    /// An empty handle if there is none such.
    [[nodiscard]] Asset asset(std::string_view id) const;
    [[nodiscard]] Graph graph(std::string_view id) const;
    /// Sorted by id.
    [[nodiscard]] std::vector<Entry<Asset>> assets() const;
    [[nodiscard]] std::vector<Entry<Graph>> graphs() const;

    /// False if there is none such.
    bool unload_asset(std::string_view id);
    bool unload_graph(std::string_view id);
    void unload_all();

    /// Reads again whatever has changed: each file that a load read or looked for, and each texture that
    /// `texture_size` does not answer for. What no longer loads stays as it was, and is reported once. Ids never
    /// change.
    [[nodiscard]] Changes reload();
    /// Swaps in something edited in code, until its files next change. An unknown id or an empty handle is an error.
    [[nodiscard]] Changes replace(std::string_view id, const Asset& asset);
    [[nodiscard]] Changes replace(std::string_view id, const Graph& graph);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo
