#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "formats/library_watch.hpp"
#include "kineo/formats/library.hpp"

namespace kineo {
namespace detail {

/// Where an entry comes from, and what is known of its files.
struct Origin {
    std::string path{};     ///< From the root.
    std::string file{};     ///< As opened.
    LoadOptions options{};  ///< With the library's own filled in.
    Footprint footprint{};  ///< Of the last attempt.
    std::string declared_id{};
    std::size_t digest = 0;  ///< Of all that the last good load depended on.
    std::string failure{};   ///< What was reported of the last attempt, if it failed.

    /// Leaves a new footprint.
    [[nodiscard]] Result<Document> load(const Log& log);
    /// Equal for two loads that give the same. `document` is the last attempt's.
    [[nodiscard]] std::size_t digest_of(const Document& document) const;
};

/// The assets of a library, or its graphs.
template <class T>
struct Shelf {
    struct Slot {
        T content;
        Origin origin;
    };

    std::string_view noun;
    std::map<std::string, Slot, std::less<>> slots{};

    [[nodiscard]] auto find_by(std::string Origin::* member, std::string_view value) {
        return std::ranges::find_if(slots, [&](const auto& slot) { return slot.second.origin.*member == value; });
    }

    /// By id, or else by path.
    [[nodiscard]] auto find(std::string_view id) {
        const auto found = slots.find(id);
        return found != slots.end() ? found : find_by(&Origin::path, id);
    }
};

}  // namespace detail

struct Library::Impl {
    LoadOptions options;
    Log log;
    detail::Shelf<Asset> assets{"asset"};
    detail::Shelf<Graph> graphs{"graph"};
    detail::TextureWatch textures{};

    [[nodiscard]] detail::Origin origin_of(std::string_view path, LoadOptions own) const;
    /// The id of the entry that was loaded from this file, or null.
    [[nodiscard]] const std::string* id_of_file(std::string_view file);
    /// `document` holds an asset or a graph.
    [[nodiscard]] Result<std::string> add(detail::Origin origin, const Result<Document>& document);
    /// Call it when assets have gone or been swapped.
    void rewatch_textures();
};

}  // namespace kineo
