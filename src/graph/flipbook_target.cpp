#include "graph/flipbook_target.hpp"

#include "play/playback.hpp"
#include "play/timeline.hpp"

namespace kineo::detail {
namespace {

bool loops(const GraphState& state, const Clip& clip) { return state.loop.value_or(clip.loop); }

/// A chain of `next` clips can return to its first clip within one step. That clip is therefore played with an explicit
/// `loop` option: the next clip clears `Flag::passes_overridden`, which shows that the first has ended.
bool has_next_clip(const GraphState& state, const Clip& clip) {
    return clip.next != ClipId::none && !loops(state, clip);
}

}  // namespace

std::optional<std::string_view> FlipbookTarget::clip() const {
    if (current_clip(playback_) == ClipId::none) return std::nullopt;
    return asset_.clip(current_clip(playback_)).name;
}

bool FlipbookTarget::has_ended(const GraphState& state) const {
    if (has(playback_, Flag::finished)) return true;
    const Clip& current = asset_.clip(current_clip(playback_));
    if (has_next_clip(state, current)) return !has(playback_, Flag::passes_overridden);
    return loops(state, current) && current.duration == Flicks{};
}

Flicks FlipbookTarget::time_to_end(bool loops_end) const {
    if (!running(playback_)) return Flicks::max();
    const Timeline timeline{AssetData::of(asset_), playback_};
    if (timeline.wraps_left() == never && !loops_end) return Flicks::max();
    if (timeline.cycle_length() == 0) return timeline.on_last_pass() ? Flicks{} : Flicks::max();
    const std::int32_t rate = rate_of(with_time_scale(playback_, time_scale_));
    if (rate == 0) return Flicks::max();
    const Position at{playback_.time, playback_.remainder};
    return Flicks{(runs_backward(playback_) ? at.down_to(0) : at.up_to(timeline.length())).wall_time(rate)};
}

// The clock may be all but a flick past what it reads.
Flicks FlipbookTarget::wall_time(Flicks clock_time) const {
    return Flicks{Distance{clock_time.count(), 1 - unit_speed}.wall_time(time_scale_)};
}

void FlipbookTarget::play(const GraphState& state, const ClipChange& change) {
    PlayOptions options{.restart = change.restart, .keep_phase = change.keep_phase, .loop = state.loop};
    const ClipId id = asset_.find(change.clip);
    if (id == ClipId::none) {
        detail::play(asset_, playback_, change.clip, options);  // With no asset yet, this remembers the name.
        return;
    }
    const Clip& played = asset_.clip(id);
    const bool has_override = id == current_clip(playback_) && has(playback_, Flag::passes_overridden);
    if (has_override || has_next_clip(state, played)) options.loop = loops(state, played);
    detail::play(asset_, playback_, id, options);
    set_speed(state, played);
}

void FlipbookTarget::swap_clip(const GraphState& state, std::string_view name) {
    const ClipId id = asset_.find(name);
    const Clip& played = asset_.clip(id);
    if (has_next_clip(state, played) && !has_ended(state)) set(playback_, Flag::passes_overridden);
    detail::swap_clip(asset_, playback_, id);
    if (state.speed != 1) set_speed(state, played);
}

// The state's speed scales the clip's, since the player's is the game's to set.
void FlipbookTarget::set_speed(const GraphState& state, const Clip& played) {
    playback_.clip_speed = to_millionths(played.speed * state.speed);
    set(playback_, Flag::stretched, state.speed != 1);
}

}  // namespace kineo::detail
