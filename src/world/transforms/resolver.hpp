#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "draw/emit.hpp"
#include "kineo/draw/shapes.hpp"
#include "world/clocks/clocks.hpp"
#include "world/skeletons/skeletons.hpp"
#include "world/transforms/hierarchy.hpp"
#include "world/transforms/placements.hpp"
#include "world/transforms/transform_cache.hpp"

namespace kineo::detail {

/// What resolving gives that a core has no room for. Each is empty until some sprite needs it.
struct ResolvedColumns {
    ResolvedColumns() = default;
    /// A copy of the world resolves for itself.
    ResolvedColumns(const ResolvedColumns& /*other*/) {}
    // NOLINTNEXTLINE(cert-oop54-cpp, bugprone-unhandled-self-assignment): it copies nothing.
    ResolvedColumns& operator=(const ResolvedColumns& /*other*/) {
        made_for.reset();
        return *this;
    }
    ~ResolvedColumns() = default;

    std::vector<Vec2> positions;
    std::vector<RootAndOffset> families;
    std::vector<const FrameQuads*> frames;
    /// `TransformCache::changes`, and whether the view snapped.
    std::optional<std::pair<std::uint64_t, bool>> made_for;
};

/// Works out where sprites are and what they show, parents first, for the Y axis of the cache.
struct Resolver {
    const Clocks& clocks;
    Placements& placements;
    const Hierarchy& hierarchy;
    TransformCache& cache;
    Skeletons& skeletons;

    [[nodiscard]] GlobalTransform transform(Row row) const;
    [[nodiscard]] Row clock_row(Row row) const { return hierarchy[row].shares_clock ? transform(row).clock_row : row; }

    /// What the child's own position and axes are within.
    [[nodiscard]] GlobalTransform space(Row child) const;
    /// These two include the colours that it inherits, but not its ancestors' alphas.
    [[nodiscard]] Color tint(Row row) const;
    [[nodiscard]] Paint paint(Row row) const;

    /// Where the sprite stands, without its own tweens: a jump does not take it behind its neighbours.
    [[nodiscard]] float resting_y(Row row) const;

    /// From the sprite's own space to the game's, by what the game has set: without tweens, points or layouts.
    [[nodiscard]] Affine resting_matrix(Row row) const;

    /// `clock_row` is that of the sprite's `GlobalTransform`.
    [[nodiscard]] const PreparedFrame& frame(Row row, Row clock_row) const {
        return clock_row == row ? clocks.frame(row) : shared_frame(row, clock_row);
    }
    [[nodiscard]] Pose pose(Row row, Row clock_row) const;
    /// Whether it has a skeleton, and is not on a frame that has pictures of its own.
    [[nodiscard]] bool shows_skeleton(Row row, Row clock_row) const;
    /// The sprite has a skeleton.
    [[nodiscard]] const KeptPose& skeleton_pose(Row row, Row clock_row) const {
        return clock_row == row ? skeletons.pose(row) : skeletons.shared_pose(row, clock_row, clocks, cache.changes());
    }
    [[nodiscard]] PlacedPose placed(Row row, const GlobalTransform& transform) const;

    /// The resolve stage: rewrites the cores of the sprites that need it, and returns the columns to draw from.
    [[nodiscard]] SpriteColumns resolve(ResolvedColumns& resolved, bool snaps) const;

private:
    /// As if it had no parent.
    [[nodiscard]] GlobalTransform own_transform(Row row) const;
    [[nodiscard]] GlobalTransform parent_transform(Row child) const;
    [[nodiscard]] GlobalTransform cached_transform(Row row) const;
    /// As `space`, given the parent's transform.
    [[nodiscard]] GlobalTransform space_in(GlobalTransform space, Row child) const;
    void remove_tweens(Row row, GlobalTransform& transform) const;
    /// Moves a sprite's transform from its own space to that of its clip, which has Y down.
    void enter_clip(Row row, const PreparedFrame& frame, GlobalTransform& transform) const;
    /// From the space of the sprite's clip to its own.
    [[nodiscard]] Affine layout_matrix(Row row, Row clock_row, const PreparedFrame& frame) const;
    /// Moves a transform to a point of its sprite, whose frame is `frame`.
    void enter_point(Row row, const PreparedFrame& frame, const Affine& point, GlobalTransform& transform) const;
    /// The same for a point that the sprite's frame lacks. False unless its skeleton has it.
    bool enter_skeleton_point(Row row, std::uint64_t name_hash, GlobalTransform& transform) const;
    void flip_if_y_is_up(Axes& axes) const;
    [[nodiscard]] const PreparedFrame& shared_frame(Row row, Row clock_row) const;
    [[nodiscard]] Axes tweened_axes(Row row, const Axes& resting) const;
    void resolve_rows(ResolvedColumns& resolved, bool snaps) const;
    void resolve_positions(std::vector<Vec2>& positions) const;
    void resolve_core(Row row, SpriteCore& core, ResolvedColumns& resolved) const;
    void resolve_child(Row row, SpriteCore& core, ResolvedColumns& resolved) const;
};

}  // namespace kineo::detail
