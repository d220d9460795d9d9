#pragma once

#include "draw/sprite_core.hpp"
#include "world/transforms/hierarchy.hpp"
#include "world/transforms/placements.hpp"

namespace kineo::detail {

/// Resolves the two commonest cases straight from the columns, with the sums of `Resolver` in the same order: a root
/// that only fades, and a child of a flipbook root that is drawn as it was set.
struct FastResolver {
    SpriteCore* cores;
    const OwnValues* own_values;
    const Links* links;
    const FrameQuads* const* frames;
    Vec2* positions;          ///< With their tweens.
    RootAndOffset* families;  ///< Null unless the view snaps.
    float y_sign;             ///< -1 if Y is up.
    std::span<const float> alphas;

    /// False, changing nothing, for any other sprite.
    [[nodiscard]] bool try_resolve(Row row) const {
        SpriteCore& core = cores[row];
        if (core.has(Feature::parent)) return try_child(row, core);
        if ((core.features & index(Placements::features_to_resolve | Feature::hidden_by_parent)) !=
            index(Feature::tweened_alpha))
            return false;
        core.axes = own_values[row].axes;
        core.tint = own_values[row].tint;
        core.fade(row < alphas.size() ? alphas[row] : 1);
        return true;
    }

    [[nodiscard]] bool try_child(Row row, SpriteCore& core) const {
        constexpr Feature more = Feature::tweened_axes | Feature::tweened_alpha | Feature::size | Feature::held_color |
                                 Feature::multiplied_color | Feature::behind | Feature::faded |
                                 Feature::hidden_by_parent;
        const Links& link = links[row];
        const SpriteCore& parent = cores[link.parent];
        if (!link.is_plain || core.has(more) || parent.has(Feature::resolved | Feature::hidden | Feature::skeleton) ||
            parent.tint.a != 255)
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
