#include "play/countdown.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace kineo::detail {
namespace {

LoopMode loop_mode(const PlayerState& state, const Timeline& timeline) {
    if (has(state, Flag::ping_pong | Flag::report_frames)) return LoopMode::unlinked;
    if (timeline.wraps_left() == never && !has(state, Flag::report_cycles)) {
        return runs_backward(state) ? LoopMode::looping_backward : LoopMode::looping;
    }
    return runs_backward(state) ? LoopMode::unlinked : LoopMode::once;
}

/// The state must be running, on a timeline of some length. For a very long frame, the result is capped.
std::int64_t time_left_in_frame(const PlayerState& state, const Timeline& timeline) {
    const Position at{state.time, state.remainder};
    const std::int64_t slot = timeline.slot_at(state.time);
    const bool ends_at_zero = timeline.on_last_pass() && timeline.start(slot) == 0;
    const Distance backward = ends_at_zero ? at.down_to(0) : at.down_past(timeline.start(slot));
    const Distance distance = runs_backward(state) ? backward : at.up_to(timeline.end(slot));
    if (distance.flicks > longest_countdown.count()) return longest_countdown.count() * unit_speed;
    return std::max(distance.flicks * unit_speed + distance.millionths - 1, expired);
}

/// By mode, and then by frame.
struct LinkTable : LazyTable::Base {
    explicit LinkTable(const AssetData& asset) : links((index(LoopMode::unlinked) + 1) * asset.frames.size()) {
        for (const Clip& clip : asset.clips) {
            for_each_link(clip.frames, [&](LoopMode mode, std::uint32_t from, std::uint32_t to) {
                const Frame& next = asset.frames[to];
                const bool fires = mode != LoopMode::looping_backward && asset.extras[next.extras].events.count > 0;
                if (fires || !std::in_range<std::uint32_t>(next.duration.count())) return;
                links[index(mode) * asset.frames.size() + from] = {static_cast<std::uint32_t>(next.duration.count()),
                                                                   to - from};
            });
        }
    }

    std::vector<FrameLink> links;
};

}  // namespace

Countdown countdown_of(const AssetData& asset, const PlayerState& state) {
    if (current_clip(state) == ClipId::none) return {};
    const Timeline timeline{asset, state};
    Countdown countdown;
    if (!timeline.frames().empty()) countdown.frame = asset.clips[state.clip].frames.first + timeline.frame_of(state);
    if (!running(state)) return countdown;

    if (has(state, Flag::unstarted | Flag::clip_changed)) {
        countdown.time_left = expired;
    } else if (timeline.cycle_length() == 0) {
        // A step can end a clip of no length, or take its colour changes.
        if (timeline.on_last_pass() || asset.clip_info[state.clip].changes_color) countdown.time_left = expired;
    } else if (const auto rate = static_cast<std::uint32_t>(rate_of(state)); rate > 0 && countdown.frame) {
        countdown.rate = rate;
        countdown.time_left = time_left_in_frame(state, timeline);
        if (countdown.time_left != expired && asset.frames[*countdown.frame].duration <= longest_countdown)
            countdown.mode = loop_mode(state, timeline);
    }
    return countdown;
}

const FrameLink* eventless_links(const AssetData& asset, LoopMode mode) {
    return &asset.frame_links.get<LinkTable>(asset).links[index(mode) * asset.frames.size()];
}

}  // namespace kineo::detail
