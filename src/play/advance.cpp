#include <utility>

#include "play/clip_move.hpp"
#include "play/color_changes.hpp"
#include "play/playback.hpp"
#include "play/start_clip.hpp"

namespace kineo::detail {
namespace {

/// A step that crosses more whole passes than this reports only its first and last.
constexpr std::int64_t max_reported_passes = 1000;

class Stepper {
public:
    /// The step is `wall` flicks long.
    Stepper(const AssetData& asset, PlayerState& state, std::int64_t wall, EventSink sink)
        : asset_{asset}, state_{state}, events_{sink.events}, budget_{sink.budget}, end_{wall} {}

    /// True if it dropped events.
    bool run() {
        for (bool more = running(state_); more;) {
            const bool ended = play_clip(std::min(end_ - now_, longest_move));
            more = ended ? start_next_clip() : now_ < end_;
        }
        return dropped_;
    }

private:
    /// Where this step entered a cycle of `next` clips, to measure how long one round takes.
    struct NextCycle {
        ClipId clip = ClipId::none;
        std::int64_t left_at = 0;
        std::int64_t passes = 0;
    };

    /// Advances `now_` by `wall`, or to the whole flick on which the clip ends. True if it does end.
    bool play_clip(std::int64_t wall) {
        const std::int32_t rate = rate_of(state_);
        const Timeline timeline{asset_, state_};
        const Position from{state_.time, state_.remainder};
        const bool backward = runs_backward(state_);
        const ClipMove move = clip_move(timeline, from, wall, rate, backward);
        if (events_ != nullptr && !(is_only_middle_passes(move, wall) && skip_middle_passes(move)))
            report(move, backward);
        if (asset_.clip_info[state_.clip].changes_color) apply_color_changes(asset_, state_, move, backward, wall > 0);

        clear(state_, Flag::unstarted | Flag::clip_changed);
        state_.time = move.to.time;
        state_.remainder = move.to.remainder;
        state_.cycles = std::min(state_.cycles + move.wraps, max_cycles);
        wrapped_ = !move.ends_clip && (wrapped_ || move.wraps > 0);
        if (!move.ends_clip) {
            now_ += wall;
            return false;
        }

        const std::int64_t wrapped = move.wraps * timeline.cycle_length();
        now_ += (backward ? from.down_to(-wrapped) : from.up_to(wrapped + move.to.time)).wall_time(move.speed);
        state_.cycles = std::max<std::int64_t>(state_.passes, 1);
        set(state_, Flag::finished);
        if (events_ != nullptr) emit(EventKind::finished, Timeline{asset_, state_}.frame_of(state_), 0);
        return true;
    }

    bool start_next_clip() {
        ClipId next_clip = queued_clip(state_);
        if (next_clip == ClipId::none) {
            next_clip = asset_.clips[state_.clip].next;
            if (next_clip == ClipId::none || runs_backward(state_) || !skip_next_cycles(next_clip)) return false;
        }
        start(asset_, state_, next_clip);
        return true;
    }

    /// Skips the rounds of a cycle of `next` clips that need not be reported. False if the cycle takes no time, and so
    /// must end here.
    bool skip_next_cycles(ClipId next_clip) {
        if (!asset_.clip_info[state_.clip].in_next_cycle) return true;
        if (next_cycle_.clip == current_clip(state_)) {
            const std::int64_t period = now_ - next_cycle_.left_at;
            const std::int64_t cycles = (end_ - now_) / period;
            if (cycles > 1 && (cycles > max_reported_passes / next_cycle_.passes || over_budget())) {
                now_ += (cycles - 1) * period;
                dropped_ = events_ != nullptr;
            }
            next_cycle_ = {};
        }
        if (next_cycle_.clip == ClipId::none) next_cycle_ = {current_clip(state_), now_, 0};
        ++next_cycle_.passes;
        return next_clip != next_cycle_.clip || now_ > next_cycle_.left_at ||
               asset_.clips[index(next_clip)].duration > Flicks{};
    }

    [[nodiscard]] bool over_budget() const { return events_ == nullptr || events_->size() >= budget_; }

    /// In a step of several moves, whether this one comes after the clip's first pass and before its last whole one.
    [[nodiscard]] bool is_only_middle_passes(const ClipMove& move, std::int64_t wall) const {
        return wrapped_ && move.timeline.after_wraps(move.wraps).wraps_left() >= 2 &&
               Distance{2 * move.timeline.cycle_length()}.wall_time(move.speed) <= end_ - now_ - wall;
    }

    [[nodiscard]] bool pass_has_events(const Timeline& timeline) const {
        return (asset_.clip_info[state_.clip].has_events && !runs_backward(state_)) ||
               has(state_, Flag::report_cycles) ||
               (has(state_, Flag::report_frames) &&
                timeline.slot_at(0) != timeline.slot_at(timeline.cycle_length() - 1));
    }

    /// Decides whether the move's middle passes go unreported, and notes it if that drops events.
    bool skip_middle_passes(const ClipMove& move) {
        if (!pass_has_events(move.timeline)) return true;
        const bool skip = move.wraps > max_reported_passes + 1 || over_budget();
        dropped_ = dropped_ || skip;
        return skip;
    }

    /// The pass to report after `pass`.
    std::int64_t pass_after(const ClipMove& move, std::int64_t pass) {
        const std::int64_t last_whole = move.wraps - 1;
        return pass + 1 < last_whole && skip_middle_passes(move) ? last_whole : pass + 1;
    }

    void report(const ClipMove& move, bool backward) {
        const bool opted_in = has(state_, Flag::report_frames | Flag::report_cycles);
        if (!opted_in && !has(state_, Flag::clip_changed) && !asset_.clip_info[state_.clip].has_events) return;
        current_frame_ = move.timeline.frame_of(state_);
        if (has(state_, Flag::clip_changed)) emit(EventKind::clip_changed, current_frame_, 0);
        if (has(state_, Flag::report_frames) && has(state_, Flag::unstarted | Flag::clip_changed) &&
            move.timeline.slots() > 0) {
            emit(EventKind::frame_changed, current_frame_, 0);
        }
        if (!backward) {
            report_forward(move);
        } else if (opted_in && move.timeline.cycle_length() > 0) {
            report_backward(move);
        }
    }

    void report_forward(const ClipMove& move) {
        std::int64_t first = has(state_, Flag::unstarted) ? 0 : move.timeline.slot_at(move.from.time) + 1;
        for (std::int64_t pass = 0; pass <= move.wraps; pass = pass_after(move, pass), first = 0) {
            const Timeline timeline = move.timeline.after_wraps(pass);
            const auto when = [&](std::int64_t time) {
                return move.from.up_to(pass * timeline.cycle_length() + time).wall_time(move.speed);
            };
            const std::int64_t last = pass < move.wraps ? timeline.slots() - 1 : timeline.slot_at(move.to.time);
            for (std::int64_t slot = first; slot <= last; ++slot) {
                const std::uint32_t frame = timeline.frame_in(slot);
                const std::int64_t at = when(timeline.start(slot));
                const bool rests_here =
                    move.ends_clip && pass == move.wraps && slot == last && timeline.cycle_length() > 0;
                if (rests_here || timeline.frames()[frame].duration > Flicks{}) enter_frame(frame, at);
                fire_authored(timeline, frame, at);
            }
            if (pass < move.wraps) report_cycle(when(timeline.cycle_length()));
        }
    }

    void report_backward(const ClipMove& move) {
        for (std::int64_t pass = 0; pass <= move.wraps; pass = pass_after(move, pass)) {
            const Timeline timeline = move.timeline.after_wraps(pass);
            const auto when = [&](std::int64_t time) {
                return move.from.down_past(time - pass * timeline.cycle_length()).wall_time(move.speed);
            };
            const std::int64_t first =
                pass == 0 ? timeline.slot_at(move.from.time) - 1 : timeline.slot_at(timeline.cycle_length() - 1);
            const std::int64_t last = pass < move.wraps ? 0 : timeline.slot_at(move.to.time);
            for (std::int64_t slot = first; slot >= last; --slot) {
                if (timeline.end(slot) > timeline.start(slot))
                    enter_frame(timeline.frame_in(slot), when(timeline.end(slot)));
            }
            if (pass < move.wraps) report_cycle(when(0));
        }
        if (move.ends_clip)
            enter_frame(0, move.from.down_to(-move.wraps * move.timeline.cycle_length()).wall_time(move.speed));
    }

    void enter_frame(std::uint32_t frame, std::int64_t at) {
        if (std::exchange(current_frame_, frame) != frame && has(state_, Flag::report_frames)) {
            emit(EventKind::frame_changed, frame, at);
        }
    }

    void report_cycle(std::int64_t at) {
        if (has(state_, Flag::report_cycles)) emit(EventKind::cycled, current_frame_, at);
    }

    void fire_authored(const Timeline& timeline, std::uint32_t frame, std::int64_t at) {
        for (const FrameEvent& event : slice(asset_.events, asset_.extras[timeline.frames()[frame].extras].events)) {
            events_->push_back(
                {EventKind::authored, current_clip(state_), frame, Flicks{now_ + at}, event.name, event.payload});
        }
    }

    void emit(EventKind kind, std::uint32_t frame, std::int64_t at) {
        events_->push_back({kind, current_clip(state_), frame, Flicks{now_ + at}, asset_.clips[state_.clip].name});
    }

    const AssetData& asset_;
    PlayerState& state_;
    std::vector<Event>* events_;
    std::size_t budget_;
    std::int64_t end_;
    std::int64_t now_ = 0;  ///< Wall time into the step.
    std::uint32_t current_frame_ = 0;
    bool wrapped_ = false;  ///< The current clip has looped in this step.
    bool dropped_ = false;
    NextCycle next_cycle_;
};

}  // namespace

bool advance(const Asset& asset, PlayerState& state, Flicks dt, EventSink sink) {
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    state.clock = clock_after(state.clock, wall);
    return Stepper{AssetData::of(asset), state, wall, sink}.run();
}

}  // namespace kineo::detail
