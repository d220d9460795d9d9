#include "play/held_color.hpp"

namespace kineo::detail {

void take_color_changes(const AssetData& asset, PlayerState& state, const Leg& leg, bool backward, bool time_passes) {
    const bool fresh = has(state, Flag::fresh);
    // A step of 0 that enters nothing must change nothing, since a World does not even take it.
    if (!time_passes && !fresh && leg.wraps == 0 && !leg.ends_clip) return;

    const auto take = [&](std::int64_t pass) {
        const Timeline line = leg.line.after_wraps(pass);
        const std::int64_t top = backward ? line.slot_at(line.lap()) : line.slots() - 1;
        std::int64_t first = backward ? top : 0;
        std::int64_t last = backward ? 0 : top;
        if (pass == 0 && (backward || !fresh)) first = line.slot_at(leg.from.time);
        if (pass == leg.wraps && !(backward && leg.ends_clip)) last = line.slot_at(leg.to.time);
        for (std::int64_t slot = first; backward ? slot >= last : slot <= last; slot += backward ? -1 : 1) {
            state.color = asset.extras[line.frames()[line.frame_in(slot)].extras].color_change.applied_to(state.color);
        }
    };
    // One whole pass leaves what any number of them would.
    take(0);
    if (leg.wraps > 1) take(leg.wraps - 1);
    if (leg.wraps > 0) take(leg.wraps);
}

}  // namespace kineo::detail
