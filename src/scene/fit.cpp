#include "kineo/scene/fit.hpp"

#include "kineo/draw/draw_list.hpp"

namespace kineo {

Rect clip_bounds(const Asset& asset, ClipRef clip) {
    const ClipId id = asset.find(clip);
    if (id == ClipId::none) return {};
    Rect all;
    DrawList list;
    for (std::uint32_t frame = 0; frame < asset.clip(id).frames.count; ++frame) {
        list.clear();
        list.add({asset, id, frame});
        all = unite(all, list.bounds());
    }
    return all;
}

Properties pivoted(Properties properties, Vec2 pivot) {
    const Affine about_origin = Transform{.rotation = properties.rotation, .scale = properties.scale}.matrix();
    properties.position = properties.position + (pivot - about_origin * pivot);
    return properties;
}

}  // namespace kineo
