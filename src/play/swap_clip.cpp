#include <algorithm>

#include "play/playback.hpp"
#include "play/timeline.hpp"

namespace kineo::detail {
namespace {

/// The first slot from `slot` on whose frame has events; `timeline.slots()` if there is none.
std::int64_t next_with_events(const Asset& asset, const Timeline& timeline, std::int64_t slot) {
    while (slot < timeline.slots() && asset.events(timeline.frames()[timeline.frame_in(slot)]).empty()) ++slot;
    return slot;
}

/// The time of `to` nearest to `wanted` at which as many frames with events have been entered as at `time` of `from`.
/// It is -1 if that is before the first frame, and `wanted` itself if the two do not have equally many such frames.
std::int64_t between_same_events(const Asset& asset, const Timeline& from, std::int64_t time, const Timeline& to,
                                 std::int64_t wanted) {
    std::int64_t nearest = wanted;
    std::int64_t earliest = -1;
    std::int64_t old_slot = next_with_events(asset, from, 0);
    std::int64_t new_slot = next_with_events(asset, to, 0);
    while (old_slot < from.slots() && new_slot < to.slots()) {
        if (from.start(old_slot) <= time) {
            earliest = to.start(new_slot);
        } else {
            nearest = std::min(nearest, to.start(new_slot) - 1);
        }
        old_slot = next_with_events(asset, from, old_slot + 1);
        new_slot = next_with_events(asset, to, new_slot + 1);
    }
    return old_slot == from.slots() && new_slot == to.slots() ? std::max(nearest, earliest) : wanted;
}

}  // namespace

void swap_clip(const Asset& asset, PlayerState& state, ClipId clip) {
    const AssetData& data = AssetData::of(asset);
    apply_current_color_change(asset, state);
    const std::int64_t time = state.time;
    const Timeline from{data, state};
    state.clip = index(clip);
    const Timeline to{data, state};
    set(state, Flag::clip_changed);
    if (!has(state, Flag::stretched)) state.clip_speed = data.clip_info[state.clip].speed;

    scale_position(state, from.length(), to.length());
    place_at_start_if_unstarted(data, state);
    if (has(state, Flag::unstarted | Flag::finished) || runs_backward(state)) return;
    if (const std::int64_t moved = between_same_events(asset, from, time, to, state.time); moved != state.time) {
        state.time = std::max<std::int64_t>(moved, 0);
        state.remainder = 0;
        set(state, Flag::unstarted, moved < 0);
    }
}

}  // namespace kineo::detail
