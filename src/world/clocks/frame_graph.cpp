#include "world/clocks/frame_graph.hpp"

#include <utility>

namespace kineo::detail {

FrameGraph::FrameGraph(const AssetData& asset)
    : frame_count_{asset.frames.size()},
      nodes_(position(LoopMode::unlinked, frame_count_)),
      entries_(4 * asset.clips.size()) {
    const std::vector<PreparedFrame>& frames = PreparedFrames::of(asset).frames;
    for (std::size_t i = 0; i < nodes_.size(); ++i) nodes_[i] = {frames[i % frame_count_].quads, &nodes_[i]};
    for (std::uint32_t clip = 0; clip < asset.clips.size(); ++clip) {
        link_entries(asset, ClipId{clip});
        link_clip(asset, ClipId{clip});
    }
}

void FrameGraph::link_entries(const AssetData& asset, ClipId clip) {
    const Range frames = asset.clips[index(clip)].frames;
    if (frames.count == 0 || asset.frames[frames.first].duration == Flicks{}) return;
    const SpriteEvent clip_changed{{EventKind::clip_changed, clip, 0, {}, asset.clips[index(clip)].name}};
    for (const LoopMode mode : {LoopMode::looping, LoopMode::once}) {
        for (const bool changed : {false, true}) {
            FrameNode& entry = entries_[entry_position(mode, clip, changed)];
            entry = {node(mode, frames.first).frame->quads, &entry};
            link(asset, entry, mode, frames.first, std::vector(changed ? 1 : 0, clip_changed));
        }
    }
}

void FrameGraph::link_clip(const AssetData& asset, ClipId clip) {
    const auto color_change = [&](std::uint32_t frame) {
        return asset.extras[asset.frames[frame].extras].color_change;
    };
    for_each_link(asset.clips[index(clip)].frames, [&](LoopMode mode, std::uint32_t from, std::uint32_t to) {
        // A sprite's colour is in its state, so `advance` must run wherever the colour may change.
        if (color_change(to) != ColorChange{} && color_change(to) != color_change(from)) return;
        link(asset, nodes_[position(mode, from)], mode, to);
    });
}

void FrameGraph::link(const AssetData& asset, FrameNode& from, LoopMode mode, std::uint32_t to,
                      std::vector<SpriteEvent> events) {
    const Frame& frame = asset.frames[to];
    if (frame.duration == Flicks{} || frame.duration > longest_countdown) return;
    const FrameNode& target = node(mode, to);
    if (mode != LoopMode::looping_backward) {
        for (const FrameEvent& event : slice(asset.events, asset.extras[frame.extras].events)) {
            events.push_back(
                {{EventKind::authored, target.frame->clip, target.frame->index, {}, event.name, event.payload}});
        }
    }
    const std::int64_t length = frame.duration.count() * unit_speed;
    if (events.empty()) {
        from.next = &target;
        from.next_length = length;
    } else {
        from.event_edge = &event_edges_.emplace_back(EventEdge{&target, length, std::move(events)});
    }
}

}  // namespace kineo::detail
