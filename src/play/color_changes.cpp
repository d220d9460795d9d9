#include "play/color_changes.hpp"

namespace kineo::detail {

void apply_color_changes(const AssetData& asset, PlayerState& state, const ClipMove& move, bool backward,
                         bool time_passes) {
    const bool unstarted = has(state, Flag::unstarted);
    // A step of 0 that enters nothing must change nothing, since a World skips it.
    if (!time_passes && !unstarted && move.wraps == 0 && !move.ends_clip) return;

    const auto apply_pass = [&](std::int64_t pass) {
        const Timeline timeline = move.timeline.after_wraps(pass);
        const std::int64_t top = backward ? timeline.slot_at(timeline.cycle_length()) : timeline.slots() - 1;
        std::int64_t first = backward ? top : 0;
        std::int64_t last = backward ? 0 : top;
        if (pass == 0 && (backward || !unstarted)) first = timeline.slot_at(move.from.time);
        if (pass == move.wraps && !(backward && move.ends_clip)) last = timeline.slot_at(move.to.time);
        for (std::int64_t slot = first; backward ? slot >= last : slot <= last; slot += backward ? -1 : 1) {
            state.color =
                asset.extras[timeline.frames()[timeline.frame_in(slot)].extras].color_change.applied_to(state.color);
        }
    };
    // One whole pass leaves the same colour as any number of them.
    apply_pass(0);
    if (move.wraps > 1) apply_pass(move.wraps - 1);
    if (move.wraps > 0) apply_pass(move.wraps);
}

}  // namespace kineo::detail
