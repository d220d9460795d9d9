#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/graph/graph.hpp"
#include "kineo/model/asset.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"
#include "kineo/tween/tween.hpp"

namespace kineo {

/// What a `.kineo` file holds: assets, graphs and tweens by id, and the sheets that the assets share. Its handles stay
/// valid after it is destroyed.
struct Pack {
    /// One asset, graph or tween.
    template <class T>
    struct Entry {
        T content{};
        /// Where it was packed from, relative to the content folder. A rig has two: its folder's and its file's.
        std::vector<std::string> paths{};
        std::string graph{};  ///< For an asset: the id of the graph that its sidecar names, if any.
    };
    template <class T>
    using Entries = std::map<std::string, Entry<T>, std::less<>>;

    /// Each is a PNG: in `Texture::embedded`, or else a file at `Texture::path`.
    std::vector<Texture> sheets{};
    Entries<Asset> assets{};
    Entries<Graph> graphs{};
    Entries<Tween> tweens{};

    /// The one with this id, or else with this path; or an empty handle.
    [[nodiscard]] Asset asset(std::string_view id) const;
    [[nodiscard]] Graph graph(std::string_view id) const;
    [[nodiscard]] Tween tween(std::string_view id) const;
    /// The graph that this asset's sidecar named, or an empty handle.
    [[nodiscard]] Graph graph_for(std::string_view asset_id) const;
};

/// Maps a file into memory and checks it. Its assets use it in place, and keep it mapped. While they live, replace the
/// file only by renaming another onto it, as `kineo pack` does.
[[nodiscard]] Result<Pack> open_pack(std::string_view path, const Limits& limits = {});

/// The same for bytes of your own, which must not change while any of the assets or sheets lives. Those keep `owner`
/// alive; bytes that outlive them need none. Bytes that are not aligned to 8 are copied. `path` names them in
/// diagnostics, and sheets that are not embedded are beside it. Safe on untrusted bytes.
[[nodiscard]] Result<Pack> open_pack_bytes(std::span<const std::byte> bytes, std::string_view path,
                                           std::shared_ptr<const void> owner = {}, const Limits& limits = {});

/// The bytes of a pack that is to be saved at `path`. It moves no region: `pack_files` does that. It is an error if a
/// texture has `pixels`, or if its path does not start with the folder of `path`, or leaves that folder.
[[nodiscard]] Result<std::string> write_pack(const Pack& pack, std::string_view path);

}  // namespace kineo
