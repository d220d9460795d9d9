#include "world/hits/gather.hpp"

#include <hwy/base.h>

#include "draw/skeleton_shapes.hpp"

namespace kineo::detail {
namespace {

const FrameExtras& extras_of(const AssetData& asset, const PreparedFrame& frame) {
    if (frame.clip == ClipId::none) return asset.extras[0];
    return asset.extras[asset.frames[asset.clips[index(frame.clip)].frames.first + frame.index].extras];
}

/// `PlacedPose::matrix`, for which most sprites need no pose to be made.
Affine clip_matrix(const Resolver& resolver, Row row, const GlobalTransform& transform, const PreparedFrame& frame) {
    if (resolver.placements.has(row, Feature::nine_slice)) return resolver.placed(row, transform).matrix();
    const Affine outer = for_y_axis(transform.axes.at(transform.position()), resolver.cache.y_axis());
    if (!resolver.placements.has(row, any_layout)) return outer;
    return outer * resolver.placements.layout(row).matrix(frame.box);
}

HWY_NOINLINE void add_moving_shapes(const Resolver& resolver, Row row, const GlobalTransform& transform,
                                    PlacedPose::Name name, ShapeIndex& index) {
    const PlacedPose placed = resolver.placed(row, transform);
    const std::span<const Shape> shapes = placed.pose().shapes();
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (!has_name(shapes[i], name)) continue;
        index.add(row, transform.visible, place(placed, i, [&](std::size_t count) { return index.room(count); }));
    }
}

HWY_NOINLINE void add_skeleton_shapes(const Resolver& resolver, Row row, PlacedPose::Name name, ShapeIndex& index) {
    const bool has_frame_shapes = !AssetData::of(resolver.clocks.asset(row)).shapes.empty();
    if (!has_frame_shapes && !has_box(resolver.clocks.asset(row), name)) return;
    const GlobalTransform transform = resolver.transform(row);
    if (transform.lacks_point) return;
    const PlacedPose placed = resolver.placed(row, transform);
    const auto add = [&](std::string_view /*name*/, const Outline& box) {
        index.add(row, transform.visible, box);
        return false;
    };
    if (placed.skeleton() != nullptr)
        any_box(*placed.skeleton(), placed.matrix(), name, [&](std::size_t count) { return index.room(count); }, add);
    if (has_frame_shapes) add_moving_shapes(resolver, row, transform, name, index);
}

HWY_NOINLINE void add_skeleton_bounds(const Resolver& resolver, Row row, const GlobalTransform& transform,
                                      ShapeIndex& index) {
    const Rect all = resolver.placed(row, transform).bounds();
    if (all.empty()) return;
    const std::span<Vec2> corners = index.room(4);
    std::ranges::copy(Affine{} * all, corners.begin());
    index.add(row, /*visible=*/true, {.vertices = corners});
}

}  // namespace

void gather_shapes(const Handles& handles, const Resolver& resolver, PlacedPose::Name name, ShapeIndex& index) {
    const auto is_wanted = [&](const Shape& shape) { return has_name(shape, name); };
    for (Row row = 0; row < handles.rows(); ++row) {
        if (!handles.is_live(row)) continue;
        const AssetData& asset = AssetData::of(resolver.clocks.asset(row));
        if (asset.skeleton) add_skeleton_shapes(resolver, row, name, index);
        if (asset.skeleton || asset.shapes.empty()) continue;
        const PreparedFrame& frame = resolver.frame(row, resolver.clock_row(row));
        const FrameExtras& extras = extras_of(asset, frame);
        const std::span<const Shape> shapes = slice(asset.shapes, extras.shapes);
        auto shape = std::ranges::find_if(shapes, is_wanted);
        if (shape == shapes.end()) continue;

        const GlobalTransform transform = resolver.transform(row);
        if (transform.lacks_point) continue;
        if (extras.motion) {
            add_moving_shapes(resolver, row, transform, name, index);
            continue;
        }
        const Affine matrix = clip_matrix(resolver, row, transform, frame);
        for (; shape != shapes.end(); shape = std::ranges::find_if(shape + 1, shapes.end(), is_wanted))
            index.add(row, transform.visible, place(*shape, matrix, index.room(vertex_count(*shape, matrix))));
    }
}

void gather_quads(const Handles& handles, const Resolver& resolver, ShapeIndex& index) {
    for (Row row = 0; row < handles.rows(); ++row) {
        if (!handles.is_live(row)) continue;
        const GlobalTransform transform = resolver.transform(row);
        if (!transform.visible) continue;
        if (resolver.placements.has(row, Feature::skeleton)) {
            add_skeleton_bounds(resolver, row, transform, index);
            continue;
        }
        const PreparedFrame& frame = resolver.frame(row, transform.clock_row);
        Affine matrix = clip_matrix(resolver, row, transform, frame);
        const AssetData& asset = AssetData::of(resolver.clocks.asset(row));
        if (extras_of(asset, frame).motion)
            matrix = matrix * Affine::translation(resolver.pose(row, transform.clock_row).offset());
        const FrameQuads& quads = asset.region_sources.empty() ? frame.quads : authored_quads(asset, frame);
        for (const PreparedQuad& quad : std::span{quads.quads, quads.count}) {
            const auto [top_left, bottom_right, top_right, bottom_left] = quad.corners;
            const std::span<Vec2> corners = index.room(4);
            std::ranges::transform(Quad{top_left, top_right, bottom_right, bottom_left}, corners.begin(),
                                   [&](Vec2 corner) { return matrix * corner; });
            index.add(row, /*visible=*/true, {.vertices = corners});
        }
    }
}

bool draws_at(const Resolver& resolver, Row row, Vec2 point) {
    if (!resolver.placements.has(row, Feature::skeleton)) return true;
    const PlacedPose placed = resolver.placed(row, resolver.transform(row));
    return placed.skeleton() == nullptr || has_picture_at(*placed.skeleton(), placed.matrix(), point);
}

}  // namespace kineo::detail
