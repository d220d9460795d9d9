#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "draw/prepared_frames.hpp"
#include "kineo/world/world.hpp"
#include "play/countdown.hpp"

namespace kineo::detail {

struct EventEdge;

/// A frame, and what follows it in one `LoopMode`. It has a copy of the frame's quads, to spare drawing a look-up.
struct alignas(64) FrameNode : FrameQuads {
    /// The node that follows, if nothing happens on the way there, and its length in millionths of a flick. Otherwise
    /// this node and 0, so that following it changes nothing and needs no test.
    const FrameNode* next = nullptr;
    std::int64_t next_length = 0;
    const EventEdge* event_edge = nullptr;  ///< What follows, if all that happens on the way is that events fire.
};

/// A world keeps its sprites' nodes as the column that the emit kernel reads.
[[nodiscard]] inline const FrameNode& as_node(const FrameQuads* quads) { return static_cast<const FrameNode&>(*quads); }

struct EventEdge {
    const FrameNode* to = nullptr;
    std::int64_t length = 0;
    std::vector<SpriteEvent> events;  ///< Without their times and sprites.
};

/// Of a sprite that has no frame to show.
inline constexpr FrameNode no_node{no_frame.quads, &no_node};

/// An asset's frames, linked in the orders that they play in. It is built once and kept with the asset.
class FrameGraph : public LazyTable::Base {
public:
    explicit FrameGraph(const AssetData& asset);
    [[nodiscard]] static const FrameGraph& of(const AssetData& asset) {
        return asset.frame_graph.get<FrameGraph>(asset);
    }

    /// `frame` counts through the whole asset.
    [[nodiscard]] const FrameNode& node(LoopMode mode, std::uint32_t frame) const {
        return nodes_[position(mode, frame)];
    }
    /// The node before a clip's first frame, which it shows. `mode` is a forward one. With `changed`, leaving it fires
    /// `clip_changed`. Its `frame` is null if the clip has no first frame that takes time.
    [[nodiscard]] const FrameNode& entry(LoopMode mode, ClipId clip, bool changed) const {
        return entries_[entry_position(mode, clip, changed)];
    }

private:
    [[nodiscard]] std::size_t position(LoopMode mode, std::size_t frame) const {
        return index(mode) * frame_count_ + frame;
    }
    [[nodiscard]] static std::size_t entry_position(LoopMode mode, ClipId clip, bool changed) {
        return 4 * std::size_t{index(clip)} + 2 * std::size_t{index(mode)} + (changed ? 1 : 0);
    }
    void link_entries(const AssetData& asset, ClipId clip);
    void link_clip(const AssetData& asset, ClipId clip);
    /// `events` fire before those of the frame `to`.
    void link(const AssetData& asset, FrameNode& from, LoopMode mode, std::uint32_t to,
              std::vector<SpriteEvent> events = {});

    std::size_t frame_count_;
    std::vector<FrameNode> nodes_;
    std::vector<FrameNode> entries_;
    std::deque<EventEdge> event_edges_;
};

}  // namespace kineo::detail
