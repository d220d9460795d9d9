#include "world/tweens/tween_batch.hpp"

#include <hwy/cache_control.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "model/polynomial.hpp"
#include "play/state.hpp"
#include "tween/tween_clock.hpp"

namespace kineo::detail {
namespace {

constexpr std::int64_t longest_stretch = horizon + std::int64_t{1};

std::int64_t wall_time(Distance distance, std::int32_t speed) {
    if (speed == unit_speed) return distance.flicks + (distance.millionths > 0 ? 1 : 0);
    return distance.wall_time(speed);
}

/// Wall time over which a lane follows one formula. It depends on where the run is and not on when it was planned, so
/// the floats that come of it are the same however time is cut into steps.
struct Stretch {
    std::int64_t elapsed = 0;
    std::int64_t left = 0;
    double flicks_in = 0;  ///< How far past the earlier key it began.
    double speed = 0;      ///< Negative on a ping-pong's way back.
};

/// `first` and `last` are the tween's times on either side of the clock's.
HWY_INLINE Stretch stretch_between(std::int64_t first, std::int64_t last, const TweenClock& clock, Flicks duration) {
    const std::int64_t there_and_back = 2 * duration.count();
    const bool returning = clock.time >= duration.count();
    const Position at{clock.time, clock.remainder};
    const std::int64_t since = wall_time(at.down_to(returning ? there_and_back - last : first), clock.speed);
    const std::int64_t until = wall_time(at.up_to(returning ? there_and_back - first : last), clock.speed);
    const std::int64_t elapsed = since == never ? 0 : since % longest_stretch;
    const std::int64_t began = clock.speed == unit_speed ? at.time - elapsed : at.after(-elapsed, clock.speed).time;
    return {elapsed, std::min(until, longest_stretch - elapsed),
            static_cast<double>((returning ? there_and_back - began : began) - first),
            (returning ? -clock.speed : clock.speed) * (1.0 / unit_speed)};
}

/// For how long a lane keeps its value: before its first key, after its last, or on its way to a jump.
Stretch stretch_at_rest(const TweenClock& clock, const TrackGroup& group, KeyPair pair) {
    if (clock.time == pass_length(clock, group.duration)) return {};
    const auto between = [&](Flicks first, Flicks last) {
        return stretch_between(first.count(), last.count(), clock, group.duration);
    };
    const Flicks from = group.keys[pair.from].time.flicks();
    if (tween_time(clock, group.duration) < from) return between({}, from);
    if (pair.from == pair.to) return between(from, group.duration);
    const TrackGroup::Key& to = group.keys[pair.to];
    return to.ease.curve() == Curve::hold ? between(from, to.time.flicks()) : Stretch{};
}

void set_timer(TimerPack& timers, std::size_t at, std::int64_t now, const Stretch& stretch) {
    timers.began[at] = static_cast<std::uint32_t>(now) - static_cast<std::uint32_t>(stretch.elapsed);
    timers.length[at] = static_cast<std::int32_t>(stretch.elapsed + stretch.left);
}

}  // namespace

TweenBatch::TweenBatch(const TrackGroup& group, PropertySet written) {
    std::size_t in_group = 0;
    for (std::size_t id = 0; id < property_count; ++id) {
        if (written[id]) tracks_.push_back({static_cast<Property>(id), in_group});
        if (group.properties[id]) ++in_group;
    }
}

void TweenBatch::resize(std::size_t lanes) {
    const std::size_t packs = (lanes + pack_size - 1) / pack_size;
    timers_.resize(packs);
    curves_.resize(packs);
    moves_.resize(packs * tracks_.size());
    playheads_.resize(lanes);
    due_.resize(lanes);
    starts_.resize(lanes * tracks_.size());
}

HWY_INLINE bool TweenBatch::follow(Lane lane, KeyPair pair) {
    const auto& [group, clock, synced_at] = playheads_[lane];
    const TrackGroup::Key& next = group->keys[pair.to];
    if (pair.from == pair.to || !next.polynomial) return false;
    const Stretch stretch = stretch_between(group->keys[pair.from].time.flicks().count(), next.time.flicks().count(),
                                            clock, group->duration);
    if (stretch.left <= 0) return false;  // A ping-pong has come back onto a key, whose value must be exact.

    const std::size_t pack = lane / pack_size;
    const std::size_t at = lane % pack_size;
    const TrackStart* start = starts_.data() + lane * tracks_.size();
    MovePack* moves = moves_.data() + pack * tracks_.size();
    const bool from_origin = is_first_forward_pass(clock, group->duration);
    const KeyValue* to_terms = group->terms_of(pair.to);
    for (const Track& track : tracks_) {
        const double from = group->from_value(track.in_group, *start, pair, from_origin);
        const double to = to_terms[track.in_group](start++->base);
        if (std::abs(from) + std::abs(to) > std::numeric_limits<float>::max() / 2) return false;
        moves->from[at] = static_cast<float>(from);
        moves++->distance[at] = static_cast<float>(to - from);
    }
    set_timer(timers_[pack], at, synced_at, stretch);
    CurvePack& curves = curves_[pack];
    curves.progress[at] = static_cast<float>(stretch.flicks_in * next.progress_per_flick);
    curves.rate[at] = static_cast<float>(stretch.speed * next.progress_per_flick);
    curves.overshoot[at] = static_cast<float>(next.polynomial->overshoot);
    curves.degree[at] = static_cast<std::uint8_t>(next.polynomial->degree);
    curves.easing[at] = static_cast<std::uint8_t>(next.ease.easing());
    return true;
}

void TweenBatch::stand(Lane lane, KeyPair pair) {
    const auto& [group, clock, synced_at] = playheads_[lane];
    const std::size_t pack = lane / pack_size;
    const std::size_t at = lane % pack_size;
    const double amount = eased(group->keys, pair, tween_time(clock, group->duration));
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        MovePack& moves = moves_[pack * tracks_.size() + i];
        moves.from[at] = group->value(tracks_[i].in_group, starts_[lane * tracks_.size() + i], pair, amount,
                                      is_first_forward_pass(clock, group->duration));
        moves.distance[at] = 0;
    }
    set_timer(timers_[pack], at, synced_at, stretch_at_rest(clock, *group, pair));
    curves_[pack].progress[at] = curves_[pack].rate[at] = 0;
}

HWY_INLINE void TweenBatch::plan(Lane lane) {
    const auto& [group, clock, synced_at] = playheads_[lane];
    const KeyPair pair = keys_around(group->keys, tween_time(clock, group->duration));
    if (!follow(lane, pair)) stand(lane, pair);
}

Lane TweenBatch::add(Row row, const TweenRun& run, const TrackGroup& group, std::int64_t now,
                     PropertyColumns& columns) {
    const Lane lane = size();
    resize(lane + std::size_t{1});
    set_row(lane, row);
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        starts_[lane * tracks_.size() + i] = run.starts[group.tracks[tracks_[i].in_group]];
        columns.extend(tracks_[i].property, row);
    }
    playheads_[lane] = {&group, run.clock, now};
    plan(lane);

    Columns storage;
    const LaneBlock pack = block(lane - lane % pack_size, pack_size, find_columns(columns, storage));
    write_lanes(pack, static_cast<std::uint32_t>(now));
    return lane;
}

void TweenBatch::remove(Lane lane) {
    const Lane last = size() - 1;
    const auto move = [&](auto& to, const auto& from, auto... members) {
        (((to.*members)[lane % pack_size] = (from.*members)[last % pack_size]), ...);
    };
    move(timers_[lane / pack_size], timers_.back(), &TimerPack::began, &TimerPack::length);
    move(curves_[lane / pack_size], curves_.back(), &CurvePack::progress, &CurvePack::rate, &CurvePack::overshoot,
         &CurvePack::degree, &CurvePack::easing, &CurvePack::rows);
    const std::size_t tracks = tracks_.size();
    for (std::size_t i = 0; i < tracks; ++i) {
        move(moves_[lane / pack_size * tracks + i], moves_[last / pack_size * tracks + i], &MovePack::from,
             &MovePack::distance);
        starts_[lane * tracks + i] = starts_[last * tracks + i];
    }
    playheads_[lane] = playheads_[last];
    resize(last);
}

std::span<float* const> TweenBatch::find_columns(PropertyColumns& columns, Columns& storage) const {
    std::ranges::transform(tracks_, storage.begin(), [&](const Track& track) { return columns.data(track.property); });
    return std::span{storage}.first(tracks_.size());
}

LaneBlock TweenBatch::block(std::size_t first, std::size_t most, std::span<float* const> columns) const {
    const std::size_t pack = first / pack_size;
    return {std::min(most, size() - first), &timers_[pack], &curves_[pack], moves_.data() + pack * tracks_.size(),
            columns};
}

// GCC drops a call to a function that only prefetches, unless it is inlined first.
HWY_INLINE void TweenBatch::prefetch(Lane lane) const {
    hwy::Prefetch(&playheads_[lane].group);
    hwy::Prefetch(&playheads_[lane].synced_at);
    hwy::Prefetch(&curves_[lane / pack_size].progress[lane % pack_size]);
    hwy::Prefetch(&curves_[lane / pack_size].easing[lane % pack_size]);
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        hwy::Prefetch(&starts_[lane * tracks_.size() + i]);
        hwy::Prefetch(&moves_[lane / pack_size * tracks_.size() + i]);
    }
}

void TweenBatch::advance(std::int64_t now, std::int64_t dt, PropertyColumns& columns, std::vector<Row>& ended) {
    if (size() == 0) return;
    Columns storage;
    const std::span<float* const> outputs = find_columns(columns, storage);
    const auto wrapped_now = static_cast<std::uint32_t>(now);
    if (dt > horizon) std::iota(due_.begin(), due_.end(), Lane{0});
    const std::size_t due = dt > horizon ? size() : find_due_lanes(block(0, size(), outputs), wrapped_now, due_.data());

    // A block is written while the lanes just planned are in the cache. A playhead, seldom read, has long left it.
    constexpr Lane block_size = 1024;
    constexpr std::size_t look_ahead = 8;
    std::size_t next = 0;
    for (Lane first = 0; first < size(); first += block_size) {
        for (; next < due && due_[next] < first + block_size; ++next) {
            prefetch(due_[std::min(next + look_ahead, due - 1)]);
            const Lane lane = due_[next];
            Playhead& playhead = playheads_[lane];
            const Flicks wall = clock_gap(std::exchange(playhead.synced_at, now), now);
            if (tick(playhead.clock, playhead.group->duration, wall.count()) != never) ended.push_back(row(lane));
            plan(lane);
        }
        write_lanes(block(first, block_size, outputs), wrapped_now);
    }
}

}  // namespace kineo::detail
