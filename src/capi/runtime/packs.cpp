#include <memory>

#include "capi/objects.hpp"
#include "kineo/pack/pack.hpp"

namespace kineo::capi {
namespace {

class PackObject final : public LibraryObject {
public:
    explicit PackObject(Pack pack) : pack_{std::move(pack)} {}

    Result<Asset> find_asset(std::string_view id) const override { return found(pack_.asset(id), "asset", id); }
    Result<Graph> find_graph(std::string_view id) const override { return found(pack_.graph(id), "graph", id); }
    std::optional<std::string> id_of(const Asset& asset) const override { return id_in(pack_.assets, asset); }
    std::optional<std::string> id_of(const Graph& graph) const override { return id_in(pack_.graphs, graph); }
    Graph graph_for(std::string_view asset_id) const override { return pack_.graph_for(asset_id); }
    Tween tween(std::string_view id) const override { return pack_.tween(id); }

    void list_ids() override {
        asset_ids.assign(ids_in(pack_.assets));
        graph_ids.assign(ids_in(pack_.graphs));
        tween_ids.assign(ids_in(pack_.tweens));
    }

private:
    template <class T>
    static Result<T> found(T content, std::string_view what, std::string_view id) {
        if (content) return content;
        return Diagnostic{.message = std::string{"the pack has no "}.append(what).append(" \"").append(id) + '"'};
    }

    template <class T>
    static std::optional<std::string> id_in(const Pack::Entries<T>& entries, const T& content) {
        for (const auto& [id, entry] : entries)
            if (entry.content == content) return id;
        return std::nullopt;
    }

    template <class T>
    static std::vector<std::string> ids_in(const Pack::Entries<T>& entries) {
        std::vector<std::string> ids;
        ids.reserve(entries.size());
        for (const auto& entry : entries) ids.push_back(entry.first);
        return ids;
    }

    Pack pack_;
};

}  // namespace
}  // namespace kineo::capi

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_pack_open(const char* path, kineo_library* library) {
    return guard([&] {
        kineo_library& result = output(library, "library");
        return create_from<PackObject>(result, open_pack(text(path, "path")));
    });
}

kineo_status kineo_pack_open_bytes(const void* bytes, size_t length, const char* path, kineo_library* library) {
    return guard([&] {
        kineo_library& result = output(library, "library");
        const std::span<const std::byte> given = byte_array(bytes, length);
        const auto copy = std::make_shared<const std::vector<std::byte>>(given.begin(), given.end());
        return create_from<PackObject>(result, open_pack_bytes(*copy, text(path, "path"), copy));
    });
}
