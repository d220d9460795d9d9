#pragma once

#include "kineo/draw/shapes.hpp"
#include "world/clocks/clocks.hpp"
#include "world/transforms/hierarchy.hpp"
#include "world/transforms/placements.hpp"
#include "world/transforms/transform_cache.hpp"

namespace kineo::detail {

/// Works out where sprites are and what they show, parents first, for the Y axis of the cache.
struct Resolver {
    const Clocks& clocks;
    const Placements& placements;
    const Hierarchy& hierarchy;
    TransformCache& cache;

    [[nodiscard]] GlobalTransform transform(Row row) const {
        return placements.has(row, Feature::parent) ? child_transform(row) : own_transform(row);
    }
    [[nodiscard]] Row clock_row(Row row) const { return hierarchy[row].shares_clock ? transform(row).clock_row : row; }

    /// Where the sprite stands, without its own tweens: a jump does not take it behind its neighbours.
    [[nodiscard]] float resting_y(Row row) const;

    /// `clock_row` is that of the sprite's `GlobalTransform`.
    [[nodiscard]] const PreparedFrame& frame(Row row, Row clock_row) const {
        return clock_row == row ? clocks.frame(row) : shared_frame(row, clock_row);
    }
    [[nodiscard]] Pose pose(Row row, Row clock_row) const;
    [[nodiscard]] PlacedPose placed(Row row, const GlobalTransform& transform) const;

private:
    /// As if it had no parent.
    [[nodiscard]] GlobalTransform own_transform(Row row) const {
        const SpriteCore& core = placements.cores[row];
        GlobalTransform own{.relative = core.matrix({}),
                            .root = placements.positions[row],
                            .clock_row = row,
                            .visible = !core.has(Feature::hidden)};
        if (core.has(Feature::properties)) apply_properties(row, own);
        return own;
    }
    void apply_properties(Row row, GlobalTransform& own) const {
        const auto value = [&](Property property) { return placements.properties.get(property, row); };
        own.root = own.root + Vec2{value(Property::x), value(Property::y)};
        own.alpha = value(Property::alpha);
        const Transform change{{}, value(Property::rotation), {value(Property::scale_x), value(Property::scale_y)}};
        if (change.rotation != 0 || change.scale != Vec2{1, 1}) own.relative = change.matrix() * own.relative;
    }
    [[nodiscard]] GlobalTransform child_transform(Row row) const;
    [[nodiscard]] GlobalTransform parent_transform(Row child) const;
    [[nodiscard]] GlobalTransform cached_transform(Row row) const;
    [[nodiscard]] GlobalTransform within(const GlobalTransform& of_parent, Row child, const GlobalTransform& own) const;
    /// From the space of the sprite's clip to the game's, less the root's position.
    [[nodiscard]] Affine clip_matrix(Row row, const GlobalTransform& transform, const PreparedFrame& frame) const;
    [[nodiscard]] const PreparedFrame& shared_frame(Row row, Row clock_row) const;
};

}  // namespace kineo::detail
