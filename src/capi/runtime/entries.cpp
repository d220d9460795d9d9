#include "capi/objects.hpp"

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_library_get_info(kineo_library library, kineo_library_info* info) {
    return guard([&] {
        auto& self = object<LibraryObject>(library);
        self.list_ids();
        write_sized(info, "info",
                    {0, self.asset_ids.size(), self.graph_ids.size(), self.tween_ids.size(), self.asset_ids.data(),
                     self.graph_ids.data(), self.tween_ids.data()});
    });
}

kineo_status kineo_library_asset(kineo_library library, const char* id, kineo_asset* asset) {
    return guard([&] {
        kineo_asset& result = output(asset, "asset");
        const Result<Asset> found = object<LibraryObject>(library).find_asset(text(id, "id"));
        return found ? create_from<AssetObject>(result, found) : report_not_found(found.diagnostics());
    });
}

kineo_status kineo_library_graph(kineo_library library, const char* id, kineo_graph* graph) {
    return guard([&] {
        kineo_graph& result = output(graph, "graph");
        const Result<Graph> found = object<LibraryObject>(library).find_graph(text(id, "id"));
        return found ? create_from<GraphObject>(result, found) : report_not_found(found.diagnostics());
    });
}

kineo_status kineo_library_tween(kineo_library library, const char* id, kineo_tween* tween) {
    return guard([&] {
        kineo_tween& result = output(tween, "tween");
        const Tween found = object<LibraryObject>(library).tween(text(id, "id"));
        return found ? create_from<TweenObject>(result, Result{found}) : not_found("tween", id);
    });
}

kineo_status kineo_library_graph_for(kineo_library library, const char* asset_id, kineo_graph* graph) {
    return guard([&] {
        kineo_graph& result = output(graph, "graph");
        const Graph found = object<LibraryObject>(library).graph_for(text(asset_id, "asset_id"));
        return found ? create_from<GraphObject>(result, Result{found}) : not_found("graph for", asset_id);
    });
}
