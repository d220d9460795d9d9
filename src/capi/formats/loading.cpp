#include "capi/formats/loading.hpp"

#include "capi/objects.hpp"
#include "capi/pictures.hpp"
#include "kineo/formats/graph.hpp"
#include "kineo/formats/tweens.hpp"
#include "kineo/load/load.hpp"

namespace kineo::capi {

LoadRequest::LoadRequest(const kineo_load_options* theirs) {
    const kineo_load_options given = read_sized(theirs, "options");
    files = files_of(given.files);
    options.files = files.get();
    options.root = text_or_empty(given.root);
    options.atlas = text_or_empty(given.atlas);
    options.armature = text_or_empty(given.armature);
    options.entry = text_or_empty(given.entry);
    if (given.grid_width != 0 || given.grid_height != 0) {
        ImageGrid& grid = options.grid.emplace(ImageGrid{.cell = {given.grid_width, given.grid_height}});
        if (given.grid_fps != 0) grid.fps = given.grid_fps;
    }
    if (given.origin != nullptr) {
        options.origin = parse_origin(given.origin);
        if (!options.origin) reject_argument("origin", R"(is not like "24,40", "50%,100%" or "bottom-center")");
    }
}

}  // namespace kineo::capi

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_asset_load(const char* path, const kineo_load_options* options, kineo_asset* asset) {
    return guard([&] {
        kineo_asset& result = output(asset, "asset");
        return create_from<AssetObject>(result, load(text(path, "path"), LoadRequest{options}.options));
    });
}

kineo_status kineo_asset_load_bytes(const void* bytes, size_t length, const char* path,
                                    const kineo_load_options* options, kineo_asset* asset) {
    return guard([&] {
        kineo_asset& result = output(asset, "asset");
        return create_from<AssetObject>(
            result, load_bytes(byte_text(bytes, length), text(path, "path"), LoadRequest{options}.options));
    });
}

kineo_status kineo_graph_load(const char* path, const kineo_load_options* options, kineo_graph* graph) {
    return guard([&] {
        kineo_graph& result = output(graph, "graph");
        return create_from<GraphObject>(result, load_graph(text(path, "path"), LoadRequest{options}.options));
    });
}

kineo_status kineo_tween_load(const char* path, const kineo_load_options* options, kineo_tween* tween) {
    return guard([&] {
        kineo_tween& result = output(tween, "tween");
        return create_from<TweenObject>(result, load_tween(text(path, "path"), LoadRequest{options}.options));
    });
}
