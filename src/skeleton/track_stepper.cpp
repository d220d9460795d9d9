#include "skeleton/track_stepper.hpp"

#include <algorithm>
#include <cmath>

#include "skeleton/clip_table.hpp"
#include "skeleton/nested_player.hpp"
#include "skeleton/playhead.hpp"

namespace kineo::detail {
namespace {

/// A step that crosses more whole passes than this reports only its first and last.
constexpr std::int64_t most_reported_passes = 1000;

class TrackStepper {
public:
    TrackStepper(const AssetData& asset, SkeletonState& state, std::uint32_t number, EventSink sink,
                 NestedPlayer* nested)
        : asset_{asset},
          state_{state},
          number_{number},
          track_{state.tracks[number]},
          current_{track_.clips[0]},
          reader_{asset, track_, state.speed},
          events_{sink.events},
          budget_{sink.budget},
          nested_{nested} {}

    /// True if it dropped the events of some passes.
    bool run(std::int64_t start, std::int64_t end) {
        now_ = start;
        end_ = end;
        for (bool more = true; more;) {
            std::int64_t wall = std::min(end_ - now_, longest_move);
            bool ended = false;
            if (is_running(current_)) {
                const PlayheadMove move{reader_, current_, wall};
                play_current(move);
                wall = move.wall;
                ended = move.ends;
            }
            if (track_.clip_count > 1) play_fades(wall);
            now_ += wall;
            more = (ended && start_next_clip()) || now_ < end_;
        }
        return dropped_;
    }

private:
    /// Where this step entered a ring of `next` clips, to measure one round.
    struct Ring {
        ClipId clip = ClipId::none;
        std::int64_t left_at = 0;
        std::array<std::uint64_t, 2> travel{};
        std::int64_t passes = 0;
    };

    /// Once the budget is spent, only the first and last passes are.
    [[nodiscard]] std::int64_t passes_to_report() const {
        return events_ != nullptr && events_->size() >= budget_ ? 1 : most_reported_passes;
    }

    void play_current(const PlayheadMove& move) {
        if (events_ != nullptr) report(move);
        if (number_ == 0 && state_.root.bone != BoneId::none) collect_root_motion(move);
        if (!state_.physics.bodies.empty() && !move.backward) pass_physics_resets(move);
        if (nested_ != nullptr && current_.unstarted) nested_->on_start(current_.clip);
        move.apply_to(current_);
        if (nested_ != nullptr) nested_->on_move(current_.clip, move);
    }

    void play_fades(std::int64_t wall) {
        for (std::size_t i = 0; i + 1 < track_.clip_count; ++i) {
            ClipPlayback& clip = track_.clips[i];
            const Position to = Position{clip.fade_time, clip.fade_remainder}.after(wall, std::abs(state_.speed));
            if (to.time >= clip.fade) return end_fade(track_, i);
            clip.fade_time = to.time;
            clip.fade_remainder = to.remainder;
            ClipPlayback& older = track_.clips[i + 1];
            if (is_running(older)) PlayheadMove{reader_, older, wall}.apply_to(older);
        }
    }

    bool start_next_clip() {
        ClipRequest request = track_.queue[0];
        if (track_.queue_count > 0) {
            std::shift_left(track_.queue.begin(), track_.queue.end(), 1);
            track_.queue.back() = {};
            --track_.queue_count;
        } else {
            request.clip = asset_.clips[index(current_.clip)].next;
            if (request.clip == ClipId::none || reader_.runs_backward(current_)) return false;
            if (asset_.clip_info[index(current_.clip)].in_next_cycle && !skip_rounds(request.clip)) return false;
        }
        start_clip(asset_, track_, state_.speed, request);
        // The old clip no longer says what the hosts show, and only a clip of the outermost skeleton will look.
        const bool is_outermost = nested_ != nullptr && request.clip != ClipId::none &&
                                  NestedTables::of(asset_).cues(request.clip).owner == NestedId::none;
        if (nested_ != nullptr && !is_outermost) nested_->follow_hosts();
        return true;
    }

    /// Skips the rounds of a ring that need not be reported. False if the ring takes no time, and so must end here.
    bool skip_rounds(ClipId next) {
        auto& travel = state_.root.travel;
        if (ring_.clip == current_.clip) {
            const std::int64_t period = now_ - ring_.left_at;
            const std::int64_t rounds = (end_ - now_) / period;
            if (rounds > 1 && rounds > passes_to_report() / ring_.passes) {
                dropped_ = true;
                now_ += (rounds - 1) * period;
                for (std::size_t axis = 0; axis < travel.size(); ++axis) {
                    travel[axis] += (travel[axis] - ring_.travel[axis]) * static_cast<std::uint64_t>(rounds - 1);
                }
            }
            ring_ = {};
        }
        if (ring_.clip == ClipId::none) ring_ = {current_.clip, now_, travel};
        ++ring_.passes;
        return next != ring_.clip || now_ > ring_.left_at || asset_.clips[index(next)].duration > Flicks{};
    }

    void collect_root_motion(const PlayheadMove& move) {
        // A key that leads back into the next pass would undo the movement.
        const ClipTable& table = BlendTables::of(asset_).clip(current_.clip, true);
        for (const Column& column : table.bones) {
            if (column.target != index(state_.root.bone) || !takes(state_.root.axes, column.channel)) continue;
            const auto at = [&](std::int64_t time) {
                const double place = table.lines.sample(std::max(time, column.first_time.count()), column.column);
                return static_cast<std::uint64_t>(std::llround(std::clamp(place, -1e12, 1e12) * root_motion_unit));
            };
            std::uint64_t& travel = state_.root.travel[index(column.channel)];
            travel += at(move.to.time) - at(move.from.time);
            if (move.wraps == 0) continue;
            travel +=
                (at(move.duration) - at(0)) * static_cast<std::uint64_t>(move.backward ? -move.wraps : move.wraps);
        }
    }

    void pass_physics_resets(const PlayheadMove& move) {
        const Flicks after{current_.unstarted ? -1 : move.from.time};
        const Flicks until{move.to.time};
        const auto is_passed = [&](const TimelineKey& key) {
            if (move.wraps == 0) return key.time > after && key.time <= until;
            return key.time.count() <= move.duration && (move.wraps > 1 || key.time > after || key.time <= until);
        };
        for (const SkeletonTimeline& resets : BlendTables::of(asset_).clip(current_.clip, false).resets) {
            if (std::ranges::any_of(slice(asset_.skeleton->keys, resets.keys), is_passed)) {
                state_.physics.reset(ConstraintId{resets.target});
            }
        }
    }

    void report(const PlayheadMove& move) {
        if (current_.changed) emit(EventKind::clip_changed, move.from.time, 0);
        const bool fires = asset_.clip_info[index(current_.clip)].has_events && !move.backward;
        for (std::int64_t pass = 0; (fires || state_.reports_cycles) && pass <= move.wraps; ++pass) {
            if (pass == 1 && move.wraps > passes_to_report() + 1) {
                pass = move.wraps - 1;
                dropped_ = true;
            }
            if (fires) fire_authored(move, pass);
            if (state_.reports_cycles && pass < move.wraps) {
                emit(EventKind::cycled, move.backward ? 0 : move.duration, move.wall_time_of_wrap(pass));
            }
        }
        if (move.ends) emit(EventKind::finished, move.to.time, move.wall);
    }

    void fire_authored(const PlayheadMove& move, std::int64_t pass) {
        const std::span<const Frame> all = frames();
        const std::size_t first = pass > 0 || current_.unstarted ? 0 : frames_started_by(move.from.time);
        const std::size_t end = pass < move.wraps ? all.size() : frames_started_by(move.to.time);
        for (std::size_t i = first; i < end; ++i) {
            const Flicks at{now_ + move.wall_time_to(pass, all[i].start.count())};
            for (const FrameEvent& event : slice(asset_.events, asset_.extras[all[i].extras].events)) {
                events_->push_back({.clip = current_.clip,
                                    .frame = static_cast<std::uint32_t>(i),
                                    .at = at,
                                    .name = event.name,
                                    .payload = event.payload,
                                    .track = number_});
            }
        }
    }

    void emit(EventKind kind, std::int64_t clip_time, std::int64_t wall) {
        events_->push_back(
            {.kind = kind,
             .clip = current_.clip,
             .frame = static_cast<std::uint32_t>(std::max<std::size_t>(frames_started_by(clip_time), 1) - 1),
             .at = Flicks{now_ + wall},
             .name = asset_.clips[index(current_.clip)].name,
             .track = number_});
    }

    [[nodiscard]] std::span<const Frame> frames() const {
        return slice(asset_.frames, asset_.clips[index(current_.clip)].frames);
    }

    [[nodiscard]] std::size_t frames_started_by(std::int64_t time) const {
        const std::span<const Frame> all = frames();
        return static_cast<std::size_t>(std::ranges::upper_bound(all, Flicks{time}, {}, &Frame::start) - all.begin());
    }

    const AssetData& asset_;
    SkeletonState& state_;
    std::uint32_t number_;
    TrackState& track_;
    ClipPlayback& current_;
    TrackReader reader_;
    std::vector<Event>* events_;
    std::size_t budget_;
    NestedPlayer* nested_;
    bool dropped_ = false;
    std::int64_t now_ = 0;
    std::int64_t end_ = 0;
    Ring ring_;
};

/// Merges two runs that end the list. Unlike `std::inplace_merge`, it allocates nothing once the list has grown.
void merge_by_time(std::vector<Event>& events, std::size_t first, std::size_t second) {
    const std::size_t end = events.size();
    if (first == second || second == end) return;
    events.resize(end + (end - first));
    const std::span all{events};
    std::ranges::merge(all.subspan(first, second - first), all.subspan(second, end - second), &all[end], {}, &Event::at,
                       &Event::at);
    std::ranges::copy(all.subspan(end), &all[first]);
    events.resize(end);
}

bool step_tracks(const AssetData& asset, SkeletonState& state, std::int64_t start, std::int64_t end, EventSink sink,
                 NestedPlayer* nested) {
    std::vector<Event>* const events = sink.events;
    bool dropped = false;
    const std::size_t first = events != nullptr ? events->size() : 0;
    for (std::uint32_t number = 0; number < state.tracks.size(); ++number) {
        const std::size_t second = events != nullptr ? events->size() : 0;
        dropped = TrackStepper{asset, state, number, sink, nested}.run(start, end) || dropped;
        if (events != nullptr) merge_by_time(*events, first, second);
    }
    return dropped;
}

}  // namespace

bool advance_tracks(const AssetData& asset, SkeletonState& state, std::int64_t start, std::int64_t end,
                    EventSink sink) {
    if (!has_nested(asset)) return step_tracks(asset, state, start, end, sink, nullptr);
    NestedPlayer nested{asset, state, state.nested};
    bool dropped = step_tracks(asset, state, start, start, sink, &nested);
    nested.follow_hosts();
    while (start < end) {
        const std::int64_t wall = nested.time_to_next_cue(std::min(end - start, longest_move));
        nested.advance(wall);
        dropped = step_tracks(asset, state, start, start + wall, sink, &nested) || dropped;
        start += wall;
    }
    return dropped;
}

}  // namespace kineo::detail
