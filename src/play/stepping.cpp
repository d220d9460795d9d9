#include <utility>

#include "play/held_color.hpp"
#include "play/leg.hpp"
#include "play/rules.hpp"

namespace kineo::detail {
namespace {

/// A step that crosses more whole passes than this reports only its first and last.
constexpr std::int64_t most_reported_passes = 1000;

class Stepper {
public:
    /// The step is `wall` flicks long.
    Stepper(const AssetData& asset, PlayerState& state, std::int64_t wall, EventSink sink)
        : asset_{asset}, state_{state}, events_{sink.events}, budget_{sink.budget}, end_{wall} {}

    /// True if it dropped events.
    bool run() {
        for (bool more = running(state_); more;) {
            const bool ended = play_clip(std::min(end_ - now_, longest_move));
            more = ended ? start_follower() : now_ < end_;
        }
        return dropped_;
    }

private:
    /// Where a ring of `next` clips was joined, which shows how long it takes to go round.
    struct Ring {
        ClipId clip = ClipId::none;
        std::int64_t left_at = 0;
        std::int64_t passes = 0;
    };

    /// Moves `now_` on by `wall`, or to the whole flick on which the clip ends. True if it does end.
    bool play_clip(std::int64_t wall) {
        const std::int32_t rate = rate_of(state_);
        const Timeline line{asset_, state_};
        const Position from{state_.time, state_.remainder};
        const bool backward = runs_backward(state_);
        const Leg leg = leg_of(line, from, wall, rate, backward);
        if (events_ != nullptr && !(is_all_middle(leg, wall) && skip_middle(leg))) report(leg, backward);
        if (asset_.clip_facts[state_.clip].changes_color) take_color_changes(asset_, state_, leg, backward, wall > 0);

        clear(state_, Flag::fresh | Flag::changed);
        state_.time = leg.to.time;
        state_.remainder = leg.to.remainder;
        state_.cycles = std::min(state_.cycles + leg.wraps, most_cycles);
        wrapped_ = !leg.ends_clip && (wrapped_ || leg.wraps > 0);
        if (!leg.ends_clip) {
            now_ += wall;
            return false;
        }

        const std::int64_t wrapped = leg.wraps * line.lap();
        now_ += (backward ? from.down_to(-wrapped) : from.up_to(wrapped + leg.to.time)).wall_time(leg.speed);
        state_.cycles = std::max<std::int64_t>(state_.passes, 1);
        set(state_, Flag::finished);
        if (events_ != nullptr) emit(EventKind::finished, Timeline{asset_, state_}.frame_of(state_), 0);
        return true;
    }

    bool start_follower() {
        ClipId follower = queued_clip(state_);
        if (follower == ClipId::none) {
            follower = asset_.clips[state_.clip].next;
            if (follower == ClipId::none || runs_backward(state_) || !go_round_ring(follower)) return false;
        }
        start(asset_, state_, follower);
        return true;
    }

    /// Skips the laps of a ring that need not be reported. False if it takes no time, and so must end here.
    bool go_round_ring(ClipId follower) {
        if (!asset_.clip_facts[state_.clip].on_ring) return true;
        if (ring_.clip == current_clip(state_)) {
            const std::int64_t period = now_ - ring_.left_at;
            const std::int64_t laps = (end_ - now_) / period;
            if (laps > 1 && (laps > most_reported_passes / ring_.passes || over_budget())) {
                now_ += (laps - 1) * period;
                dropped_ = events_ != nullptr;
            }
            ring_ = {};
        }
        if (ring_.clip == ClipId::none) ring_ = {current_clip(state_), now_, 0};
        ++ring_.passes;
        return follower != ring_.clip || now_ > ring_.left_at || asset_.clips[index(follower)].duration > Flicks{};
    }

    [[nodiscard]] bool over_budget() const { return events_ == nullptr || events_->size() >= budget_; }

    /// In a step of several legs, whether this one comes after the clip's first pass and before its last whole one.
    [[nodiscard]] bool is_all_middle(const Leg& leg, std::int64_t wall) const {
        return wrapped_ && leg.line.after_wraps(leg.wraps).wraps_left() >= 2 &&
               Distance{2 * leg.line.lap()}.wall_time(leg.speed) <= end_ - now_ - wall;
    }

    [[nodiscard]] bool whole_pass_fires(const Timeline& line) const {
        return (asset_.clip_facts[state_.clip].has_events && !runs_backward(state_)) ||
               has(state_, Flag::report_cycles) ||
               (has(state_, Flag::report_frames) && line.slot_at(0) != line.slot_at(line.lap() - 1));
    }

    /// Decides whether the leg's middle passes go unreported, and notes it if that drops events.
    bool skip_middle(const Leg& leg) {
        if (!whole_pass_fires(leg.line)) return true;
        const bool skip = leg.wraps > most_reported_passes + 1 || over_budget();
        dropped_ = dropped_ || skip;
        return skip;
    }

    /// The pass to report after `pass`.
    std::int64_t pass_after(const Leg& leg, std::int64_t pass) {
        const std::int64_t last_whole = leg.wraps - 1;
        return pass + 1 < last_whole && skip_middle(leg) ? last_whole : pass + 1;
    }

    void report(const Leg& leg, bool backward) {
        const bool opted_in = has(state_, Flag::report_frames | Flag::report_cycles);
        if (!opted_in && !has(state_, Flag::changed) && !asset_.clip_facts[state_.clip].has_events) return;
        shown_ = leg.line.frame_of(state_);
        if (has(state_, Flag::changed)) emit(EventKind::clip_changed, shown_, 0);
        if (has(state_, Flag::report_frames) && has(state_, Flag::fresh | Flag::changed) && leg.line.slots() > 0) {
            emit(EventKind::frame_changed, shown_, 0);
        }
        if (!backward) {
            report_forward(leg);
        } else if (opted_in && leg.line.lap() > 0) {
            report_backward(leg);
        }
    }

    void report_forward(const Leg& leg) {
        std::int64_t first = has(state_, Flag::fresh) ? 0 : leg.line.slot_at(leg.from.time) + 1;
        for (std::int64_t pass = 0; pass <= leg.wraps; pass = pass_after(leg, pass), first = 0) {
            const Timeline line = leg.line.after_wraps(pass);
            const auto when = [&](std::int64_t time) {
                return leg.from.up_to(pass * line.lap() + time).wall_time(leg.speed);
            };
            const std::int64_t last = pass < leg.wraps ? line.slots() - 1 : line.slot_at(leg.to.time);
            for (std::int64_t slot = first; slot <= last; ++slot) {
                const std::uint32_t frame = line.frame_in(slot);
                const std::int64_t at = when(line.start(slot));
                const bool rests_here = leg.ends_clip && pass == leg.wraps && slot == last && line.lap() > 0;
                if (rests_here || line.frames()[frame].duration > Flicks{}) show(frame, at);
                fire_authored(line, frame, at);
            }
            if (pass < leg.wraps) cycle(when(line.lap()));
        }
    }

    void report_backward(const Leg& leg) {
        for (std::int64_t pass = 0; pass <= leg.wraps; pass = pass_after(leg, pass)) {
            const Timeline line = leg.line.after_wraps(pass);
            const auto when = [&](std::int64_t time) {
                return leg.from.down_past(time - pass * line.lap()).wall_time(leg.speed);
            };
            const std::int64_t first = pass == 0 ? line.slot_at(leg.from.time) - 1 : line.slot_at(line.lap() - 1);
            const std::int64_t last = pass < leg.wraps ? 0 : line.slot_at(leg.to.time);
            for (std::int64_t slot = first; slot >= last; --slot) {
                if (line.end(slot) > line.start(slot)) show(line.frame_in(slot), when(line.end(slot)));
            }
            if (pass < leg.wraps) cycle(when(0));
        }
        if (leg.ends_clip) show(0, leg.from.down_to(-leg.wraps * leg.line.lap()).wall_time(leg.speed));
    }

    void show(std::uint32_t frame, std::int64_t at) {
        if (std::exchange(shown_, frame) != frame && has(state_, Flag::report_frames)) {
            emit(EventKind::frame_changed, frame, at);
        }
    }

    void cycle(std::int64_t at) {
        if (has(state_, Flag::report_cycles)) emit(EventKind::cycled, shown_, at);
    }

    void fire_authored(const Timeline& line, std::uint32_t frame, std::int64_t at) {
        for (const FrameEvent& event : slice(asset_.events, asset_.extras[line.frames()[frame].extras].events)) {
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
    std::uint32_t shown_ = 0;
    bool wrapped_ = false;  ///< The current clip has gone round in this step.
    bool dropped_ = false;
    Ring ring_;
};

}  // namespace

bool advance(const Asset& asset, PlayerState& state, Flicks dt, EventSink sink) {
    const std::int64_t wall = std::max<std::int64_t>(dt.count(), 0);
    state.clock = clock_after(state.clock, wall);
    return Stepper{AssetData::of(asset), state, wall, sink}.run();
}

}  // namespace kineo::detail
