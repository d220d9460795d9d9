#include "capi/formats/loading.hpp"
#include "capi/objects.hpp"
#include "kineo/formats/library.hpp"

using namespace kineo;
using namespace kineo::capi;

namespace {

template <class T>
std::vector<std::string> ids_of(const std::vector<Library::Entry<T>>& entries) {
    std::vector<std::string> ids;
    ids.reserve(entries.size());
    for (const Library::Entry<T>& entry : entries) ids.push_back(entry.id);
    return ids;
}

struct LoadingLibrary final : LibraryObject {
    explicit LoadingLibrary(const LoadRequest& request) : files{request.files}, library{request.options} {}

    Result<Asset> find_asset(std::string_view id) const override { return library.find_asset(id); }
    Result<Graph> find_graph(std::string_view id) const override { return library.find_graph(id); }
    std::optional<std::string> id_of(const Asset& asset) const override { return library.id_of(asset); }
    std::optional<std::string> id_of(const Graph& graph) const override { return library.id_of(graph); }
    Graph graph_for(std::string_view asset_id) const override { return library.graph_for(asset_id); }
    Tween tween(std::string_view /*id*/) const override { return {}; }

    void list_ids() override {
        asset_ids.assign(ids_of(library.assets()));
        graph_ids.assign(ids_of(library.graphs()));
    }

    std::shared_ptr<const Files> files;
    Library library;
    std::string loaded_id;
    TextArray changed_textures;
};

LoadingLibrary& loading_library(kineo_library library) {
    auto* found = dynamic_cast<LoadingLibrary*>(&object<LibraryObject>(library));
    if (found == nullptr) reject(KINEO_REFUSED, "an opened pack cannot load, unload or reload");
    return *found;
}

/// Rejects any but a world, a player and a renderer.
void apply_changes(const Changes& changes, const void* target) {
    Object* found = find_object(target);
    if (auto* world = dynamic_cast<WorldObject*>(found)) {
        changes.apply_to(world->world);
    } else if (auto* player = dynamic_cast<PlayerObject*>(found)) {
        std::visit([&](auto& either) { changes.apply_to(either); }, player->player);
    } else {
        changes.apply_to(object<TextureUser>(target));
    }
}

}  // namespace

kineo_status kineo_library_create(const kineo_load_options* options, kineo_library* library) {
    return guard([&] {
        kineo_library& result = output(library, "library");
        create<LoadingLibrary>(result, LoadRequest{options});
    });
}

kineo_status kineo_library_load(kineo_library library, const char* path, const char** id) {
    return guard([&] {
        if (id != nullptr) *id = nullptr;
        LoadingLibrary& self = loading_library(library);
        const Result<std::string> loaded = self.library.load(text(path, "path"));
        if (loaded && id != nullptr) *id = self.loaded_id.assign(*loaded).c_str();
        return report(loaded.diagnostics());
    });
}

kineo_status kineo_library_load_folder(kineo_library library, const char* folder) {
    return guard(
        [&] { return report(loading_library(library).library.load_folder(text(folder, "folder")).diagnostics); });
}

kineo_status kineo_library_unload_folder(kineo_library library, const char* folder) {
    return guard([&] { loading_library(library).library.unload_folder(text(folder, "folder")); });
}

kineo_status kineo_library_reload(kineo_library library, void* const* targets, size_t target_count,
                                  kineo_changes* changes) {
    return guard([&] {
        LoadingLibrary& self = loading_library(library);
        // A change is reported only once, so a bad argument must be found before the reload.
        for (const void* target : array(targets, target_count, "targets")) apply_changes({}, target);
        if (changes != nullptr) write_sized(changes, "changes", {});

        const Changes found = self.library.reload();
        for (const void* target : std::span{targets, target_count}) apply_changes(found, target);
        self.changed_textures.assign(found.textures);
        if (changes != nullptr) {
            write_sized(
                changes, "changes",
                {0, static_cast<std::uint32_t>(found.assets.size()), static_cast<std::uint32_t>(found.graphs.size()),
                 self.changed_textures.size(), self.changed_textures.data()});
        }
        return report(found.diagnostics);
    });
}
