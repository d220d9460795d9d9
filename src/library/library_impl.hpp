#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kineo/formats/library.hpp"
#include "kineo/formats/pack.hpp"
#include "library/given_ids.hpp"
#include "library/texture_watch.hpp"
#include "parse/spelling.hpp"

namespace kineo {
namespace detail {

/// A pack's file, which is read once for all of its entries.
class PackFile {
public:
    PackFile(std::string path, const LoadOptions& options);
    /// Reads it again if it has changed, and returns what that gave.
    [[nodiscard]] Diagnostics refresh(const LoadOptions& options);

    [[nodiscard]] const Result<Pack>& content() const { return content_; }
    /// Counts only those that succeeded.
    [[nodiscard]] std::size_t reads() const { return reads_; }
    [[nodiscard]] std::size_t digest() const { return digest_; }

private:
    void read(LoadOptions options);

    std::string path_;
    FileAccessLog access_log_;
    Result<Pack> content_{Pack{}};
    std::size_t reads_ = 0;
    std::size_t digest_ = 0;
};

/// Where an entry comes from, and what is known of its files.
struct EntrySource {
    std::string path{};  ///< From the root.
    /// The paths that find it. A rig has two: its folder's and its file's.
    std::vector<std::string> paths{};
    std::string file{};          ///< As opened.
    LoadOptions options{};       ///< With the library's own filled in.
    FileAccessLog access_log{};  ///< Of the last attempt.
    std::string declared_id{};
    std::size_t digest = 0;                     ///< A hash of what the last successful load depended on.
    std::string failure{};                      ///< What was reported of the last attempt, if it failed.
    std::string chosen_id{};                    ///< From `load_as`. Such an entry is found by nothing else.
    std::function<void(AssetBuilder&)> edit{};  ///< From `Library::edit`.
    std::string sidecar{};                      ///< As in the `Document` that was last accepted.
    std::string graph{};                        ///< Likewise.
    FileAccessLog failed_graph_log{};           ///< Of the last attempt to load `graph`, if it failed.
    bool graph_is_due = false;                  ///< `graph` is yet to be loaded, or checked against this asset.
    bool is_unrequested = false;                ///< A graph that was loaded only because a sidecar names it.
    bool yields_to_paths = false;               ///< Its name is not its id if that is the path of another entry.
    /// Set for an entry of a pack. `chosen_id` is then its id there, and `graph` is an id.
    std::shared_ptr<PackFile> pack{};
    std::size_t pack_reads = 0;  ///< `pack->reads()` at the last attempt.
    bool is_packed_graph = false;

    [[nodiscard]] bool is_stale() {
        return access_log.is_stale(*options.files) || (pack && pack->reads() != pack_reads);
    }
    /// Replaces `access_log`.
    [[nodiscard]] Result<Document> load(const Log& log);
    [[nodiscard]] Result<Document> load_packed(const LoadOptions& edited);
    /// Equal for two loads with the same result. `document` must be from the last `load`.
    [[nodiscard]] std::size_t digest_of(const Document& document) const;
};

/// The assets of a library, or its graphs.
template <class T>
struct EntryTable {
    struct Slot {
        T content;
        EntrySource source;
    };

    std::string_view noun;
    std::map<std::string, Slot, std::less<>> slots{};

    /// Maps from a property of the source to an id in `slots`.
    using Index = std::map<std::string, std::string, std::less<>>;
    Index by_path{};
    Index by_file{};
    Index by_declared_id{};
    GivenIds given_ids{};

    void add(const std::string& id, T content, EntrySource source) {
        for (const std::string& path : source.paths) by_path.emplace(path, id);
        if (source.chosen_id.empty()) by_file.emplace(source.file, id);
        if (!source.declared_id.empty()) by_declared_id.emplace(source.declared_id, id);
        given_ids.add(content, id);
        slots.emplace(id, Slot{std::move(content), std::move(source)});
    }

    /// Puts other content in the entry with this id, which must exist.
    Changes::Swap<T> swap(const std::string& id, const T& content) {
        given_ids.add(content, id);
        return {id, std::exchange(slots.at(id).content, content), content};
    }

    /// Returns the removed content, or an empty handle.
    T remove(std::string_view id) {
        const auto found = find(id);
        if (found == slots.end()) return {};
        declare(found->first, found->second.source, {});
        const EntrySource& source = found->second.source;
        for (const std::string& path : source.paths) by_path.erase(path);
        if (source.chosen_id.empty()) by_file.erase(source.file);
        return std::move(slots.extract(found).mapped().content);
    }

    /// Changes the id that an entry's file declares.
    void declare(const std::string& id, EntrySource& source, const std::string& declared_id) {
        const auto before = by_declared_id.find(source.declared_id);
        if (before != by_declared_id.end() && before->second == id) by_declared_id.erase(before);
        source.declared_id = declared_id;
        if (!declared_id.empty()) by_declared_id.emplace(declared_id, id);
    }

    /// By id, or else by path.
    [[nodiscard]] auto find(std::string_view id) {
        if (const auto found = slots.find(id); found != slots.end()) return found;
        const auto path = by_path.find(id);
        return path == by_path.end() ? slots.end() : slots.find(path->second);
    }

    /// The error for an id that `find` does not find.
    [[nodiscard]] Diagnostic not_found(std::string_view id) const {
        std::vector<std::string_view> names;
        names.reserve(slots.size() + by_path.size());
        for (const auto& [name, slot] : slots) names.emplace_back(name);
        for (const auto& [path, name] : by_path) names.emplace_back(path);
        return {.message = concat("the library has no ", noun, " ", quote(id), did_you_mean(id, names))};
    }
};

}  // namespace detail

struct Library::Impl {
    LoadOptions options;
    Log log;
    detail::EntryTable<Asset> assets{"asset"};
    detail::EntryTable<Graph> graphs{"graph"};
    detail::TextureWatch textures{};
    std::map<std::string, std::weak_ptr<detail::PackFile>> packs{};  ///< By file.

    [[nodiscard]] detail::EntrySource source_of(std::string_view path, LoadOptions own) const;
    /// The id of the entry that was loaded from this file, or null.
    [[nodiscard]] const std::string* id_of_file(std::string_view file);
    /// `document` holds an asset or a graph.
    [[nodiscard]] Result<std::string> add(detail::EntrySource source, const Result<Document>& document);
    /// Loads a file that `source_of` has described, with the graph that its sidecar names.
    [[nodiscard]] Result<std::string> load(detail::EntrySource source);
    /// Loads the graph that the asset's sidecar names, if it is not loaded, and checks the two. All are warnings.
    [[nodiscard]] Diagnostics load_graph_for(const std::string& asset_id);
    /// Adds those of a pack's assets and graphs that are not loaded.
    [[nodiscard]] FolderReport load_pack(const detail::EntrySource& file);
    void refresh_packs(Diagnostics& diagnostics);
    /// Watches the textures of the assets that were swapped in, in place of those that were swapped out.
    void rewatch_textures(const Changes& changes);
};

}  // namespace kineo
