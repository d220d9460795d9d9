#pragma once

#include "draw/sprite_core.hpp"
#include "world/transforms/hierarchy.hpp"
#include "world/transforms/placements.hpp"

namespace kineo::detail {

/// Resolves the commonest child straight from its parent's core: one whose parent is a root that is drawn as it was
/// set. The sums are those of `Resolver::transform`, in the same order.
struct PlainChildren {
    SpriteCore* cores;
    const OwnValues* own_values;
    const Links* links;
    const FrameQuads* const* frames;
    Vec2* positions;          ///< With their tweens.
    RootAndOffset* families;  ///< Null unless the view snaps.
    float y_sign;             ///< -1 if Y is up.

    /// False, changing nothing, for any other child.
    [[nodiscard]] bool try_resolve(Row row) const {
        constexpr Feature more = Feature::tweened_axes | Feature::tweened_alpha | Feature::size | Feature::held_color |
                                 Feature::multiplied_color | Feature::behind | Feature::faded | Feature::hidden_by_parent;
        const Links& link = links[row];
        const SpriteCore& parent = cores[link.parent];
        SpriteCore& core = cores[row];
        if (!link.is_plain || core.has(more) || parent.has(Feature::resolved | Feature::hidden) || parent.tint.a != 255)
            return false;

        Axes axes = parent.axes;
        Vec2 offset{};
        if (link.point_hash != 0) {
            const PreparedPoint* point = frames[link.parent]->frame->find_point(link.point_hash);
            if (point == nullptr || point->behind) return false;
            axes = axes.scaled({1, y_sign});
            offset = axes * Vec2{point->matrix.tx, point->matrix.ty} - axes * parent.pivot;
            axes = (axes * Axes::of(point->matrix)).scaled({1, y_sign});
        }
        const RootAndOffset family{positions[link.parent], axes * positions[row] + offset};
        core.axes = axes * own_values[row].axes;
        core.tint = own_values[row].tint;
        positions[row] = family.root + family.offset;
        if (families != nullptr) families[row] = family;
        return true;
    }
};

}  // namespace kineo::detail
