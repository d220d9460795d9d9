#include "world/transforms/resolver.hpp"

#include <algorithm>

#include "play/rules.hpp"
#include "play/state.hpp"

namespace kineo::detail {
namespace {

const Frame& frame_data(const AssetData& asset, const PreparedFrame& frame) {
    return asset.frames[asset.clips[index(frame.clip)].frames.first + frame.index];
}

const Point* find_point(const AssetData& asset, const PreparedFrame& frame, std::uint64_t hash) {
    if (frame.clip == ClipId::none) return nullptr;
    const Range points = asset.extras[frame_data(asset, frame).extras].points;
    const std::vector<std::uint64_t>& hashes = PreparedFrames::of(asset).point_hashes;
    for (std::uint32_t i = points.first; i < points.end(); ++i) {
        if (hashes[i] == hash) return &asset.points[i];
    }
    return nullptr;
}

}  // namespace

Pose Resolver::pose(Row row, Row clock_row) const {
    const Asset& asset = clocks.asset(row);
    if (clock_row != row) {
        const Asset& other = clocks.asset(clock_row);
        const PlayerState state = clocks.state(clock_row);
        if (current_clip(state) == ClipId::none) return {};
        return pose_at(asset, asset.find(other.clip(current_clip(state)).name), time_in_clip(other, state));
    }
    const PreparedFrame& shown = clocks.frame(row);
    if (shown.clip == ClipId::none) return {asset, ClipId::none, 0};
    const ClipFacts& facts = AssetData::of(asset).clip_facts[index(shown.clip)];
    if (facts.has_motion || facts.changes_color) return pose_of(asset, clocks.state(row));
    return {asset, shown.clip, shown.index, 0, clocks.color(row)};
}

// Layers of equipment nearly always have their wearer's timing, and then its frame's index is theirs.
const PreparedFrame& Resolver::shared_frame(Row row, Row clock_row) const {
    const AssetData& asset = AssetData::of(clocks.asset(row));
    const AssetData& other = AssetData::of(clocks.asset(clock_row));
    if (const PreparedFrame& shared = clocks.frame(clock_row); shared.clip != ClipId::none) {
        const Clip& clip = other.clips[index(shared.clip)];
        const PreparedFrame& same = prepared_frame(asset, asset.find(clip.name), shared.index);
        if (same.clip != ClipId::none && asset.clips[index(same.clip)].duration == clip.duration) {
            const Frame& own = frame_data(asset, same);
            const Frame& theirs = frame_data(other, shared);
            const bool same_count = asset.clips[index(same.clip)].frames.count == clip.frames.count;
            if (same_count && own.start == theirs.start && own.duration == theirs.duration && own.duration > Flicks{})
                return same;
        }
    }
    const Pose shown = pose(row, clock_row);
    return prepared_frame(asset, shown.clip(), shown.frame());
}

PlacedPose Resolver::placed(Row row, const GlobalTransform& transform) const {
    return {pose(row, transform.clock_row), for_y_axis(transform.matrix(), cache.y_axis()), placements.layouts[row]};
}

Affine Resolver::clip_matrix(Row row, const GlobalTransform& transform, const PreparedFrame& frame) const {
    const Affine outer = for_y_axis(transform.relative, cache.y_axis());
    if (!placements.has(row, Feature::layout)) return outer;
    const Layout& layout = placements.layouts[row];
    if (layout.nine_slice) return PlacedPose{pose(row, transform.clock_row), outer, layout}.matrix();
    return outer * layout.matrix(box_of(AssetData::of(clocks.asset(row)), frame.clip));
}

GlobalTransform Resolver::within(const GlobalTransform& of_parent, Row child, const GlobalTransform& own) const {
    const Links& links = hierarchy[child];
    const Row parent = links.parent;
    Affine space = of_parent.relative;
    bool visible = of_parent.visible && own.visible;
    if (links.on_point) {
        const PreparedFrame& shown = frame(parent, of_parent.clock_row);
        const Point* point = find_point(AssetData::of(clocks.asset(parent)), shown, links.point_hash);
        visible = visible && point != nullptr;
        // A point's space is Y down, as the clip's is; the child's is the game's.
        if (point != nullptr) space = for_y_axis(clip_matrix(parent, of_parent, shown) * point->matrix, cache.y_axis());
    } else if (links.shares_clock && placements.has(parent, Feature::layout)) {
        // A layer is drawn in the space of the parent's clip, wherever an anchor or a size has put that.
        space = for_y_axis(clip_matrix(parent, of_parent, frame(parent, of_parent.clock_row)), cache.y_axis());
    }
    return {.relative = space * own.matrix(),
            .root = of_parent.root,
            .alpha = std::clamp(of_parent.alpha, 0.0F, 1.0F) * std::min(own.alpha, 1.0F),
            .tint_alpha = of_parent.tint_alpha * (static_cast<float>(placements.cores[parent].tint.a) / 255),
            .clock_row = links.shares_clock ? of_parent.clock_row : child,
            .visible = visible};
}

float Resolver::resting_y(Row row) const {
    const Vec2 position = placements.positions[row];
    if (!placements.has(row, Feature::parent)) return position.y;
    return within(parent_transform(row), row, {.root = position}).position().y;
}

GlobalTransform Resolver::child_transform(Row row) const {
    return within(parent_transform(row), row, own_transform(row));
}

// Most parents are roots, and are quicker to work out again than to look up.
GlobalTransform Resolver::parent_transform(Row child) const {
    const Row parent = hierarchy[child].parent;
    return placements.has(parent, Feature::parent) ? cached_transform(parent) : own_transform(parent);
}

GlobalTransform Resolver::cached_transform(Row row) const {
    for (; placements.has(row, Feature::parent) && cache.find(row) == nullptr; row = hierarchy[row].parent) {
        cache.pending.push_back(row);
    }
    if (cache.find(row) == nullptr) cache.add(row, own_transform(row));
    GlobalTransform known = *cache.find(row);
    for (; !cache.pending.empty(); cache.pending.pop_back()) {
        known = within(known, cache.pending.back(), own_transform(cache.pending.back()));
        cache.add(cache.pending.back(), known);
    }
    return known;
}

}  // namespace kineo::detail
