#include <algorithm>

#include "draw/skeleton_shapes.hpp"
#include "model/text.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::concat;
using detail::Row;

Diagnostics World::check() const {
    const Impl& impl = *impl_;
    Diagnostics found;
    for (Row row = 0; row < impl.handles.rows(); ++row) {
        if (!impl.handles.is_live(row)) continue;
        const auto warn = [&](std::string_view problem) {
            found.warning({}, concat("sprite ", impl.handles.id(row).index, " with user data ", impl.user_data[row],
                                     " is not drawn: ", problem));
        };
        if (impl.clocks.asset(row).clips().empty() && !impl.is_skeleton(row))
            warn("its asset has no clips, so it is misspelt or not loaded");
        const std::optional<std::string_view> point = impl.hierarchy.options(row).point;
        if (!point) continue;
        const Asset& parent = impl.clocks.asset(impl.hierarchy[row].parent);
        const std::vector<Point>& points = detail::AssetData::of(parent).points;
        if (std::ranges::find(points, *point, &Point::name) != points.end() ||
            detail::has_skeleton_point(parent, impl.hierarchy[row].point_hash))
            continue;
        warn(concat(
            parent.skeleton() != nullptr ? "its parent has no bone or point " : "no frame of its parent has the point ",
            detail::quote(*point)));
    }
    for (const std::string& name : impl.hit_tests.unknown_names(impl.clocks.assets()))
        found.warning({}, concat("no sprite has a shape named ", detail::quote(name)));
    return found;
}

}  // namespace kineo
