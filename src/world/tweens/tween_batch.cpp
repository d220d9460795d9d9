#include "world/tweens/tween_batch.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "play/state.hpp"
#include "world/tweens/segment.hpp"

namespace kineo::detail {

bool TweenBatch::ends_with(const TrackGroup& group, std::size_t count) const {
    return size() >= count && std::ranges::all_of(std::span{playheads_}.last(count),
                                                  [&](const Playhead& playhead) { return playhead.group == &group; });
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

HWY_INLINE void TweenBatch::load_segment(Lane lane) {
    const auto& [group, clock, synced_at] = playheads_[lane];
    const Segment segment = segment_at(*group, clock);
    if (!segment.vectorisable) return load_sample(lane, segment.keys);

    const std::size_t pack = lane / pack_size;
    const std::size_t at = lane % pack_size;
    const bool from_origin = is_first_forward_pass(clock, group->duration);
    const TrackStart* start = starts_.data() + lane * tracks_.size();
    MovePack* moves = moves_.data() + pack * tracks_.size();
    for (const BatchTrack& track : tracks_) {
        const TrackMove move = track_move(*group, track.channel, *start, segment.keys, from_origin);
        const float base = start++->base;
        if (!move.in_range(base)) return load_sample(lane, segment.keys);
        moves->from[at] = move.from(base);
        moves++->distance[at] = move.distance(base);
    }
    timers_[pack].began[at] = static_cast<std::uint32_t>(synced_at) - static_cast<std::uint32_t>(segment.elapsed);
    timers_[pack].length[at] = static_cast<std::int32_t>(segment.elapsed + segment.left);
    CurvePack& curves = curves_[pack];
    curves.progress[at] = segment.progress;
    curves.rate[at] = segment.rate;
    curves.overshoot[at] = static_cast<float>(segment.polynomial.overshoot);
    curves.degree[at] = static_cast<std::uint8_t>(segment.polynomial.degree);
    curves.easing[at] = static_cast<std::uint8_t>(segment.easing);
}

void TweenBatch::load_sample(Lane lane, KeyPair keys) {
    const auto& [group, clock, synced_at] = playheads_[lane];
    const std::size_t pack = lane / pack_size;
    const std::size_t at = lane % pack_size;
    const double weight = group->curve.weight(keys, tween_time(clock, group->duration));
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        MovePack& moves = moves_[pack * tracks_.size() + i];
        moves.from[at] = group->sample(tracks_[i].channel, starts_[lane * tracks_.size() + i], keys, weight,
                                       is_first_forward_pass(clock, group->duration));
        moves.distance[at] = 0;
    }
    timers_[pack].began[at] = static_cast<std::uint32_t>(synced_at);
    timers_[pack].length[at] = 0;
    curves_[pack].progress[at] = curves_[pack].rate[at] = 0;
}

Lane TweenBatch::add(Row row, const TweenRun& run, const TrackGroup& group, std::int64_t now,
                     PropertyColumns& columns) {
    const Lane lane = size();
    resize(lane + std::size_t{1});
    set_row(lane, row);
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        starts_[lane * tracks_.size() + i] = run.starts[group.tracks[tracks_[i].channel]];
        columns.extend(tracks_[i].property, row);
    }
    playheads_[lane] = {&group, run.clock, now};
    load_segment(lane);

    const std::array outputs = output_columns(tracks_, columns);
    const LaneBlock pack = block(lane - lane % pack_size, pack_size, outputs.data());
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

LaneBlock TweenBatch::block(std::size_t first, std::size_t max_lanes, float* const* columns) const {
    const std::size_t pack = first / pack_size;
    return {std::min(max_lanes, size() - first),
            &timers_[pack],
            &curves_[pack],
            moves_.data() + pack * tracks_.size(),
            {columns, tracks_.size()}};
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
    const std::array outputs = output_columns(tracks_, columns);
    const auto wrapped_now = static_cast<std::uint32_t>(now);
    const bool all_due = dt >= max_segment_length;
    if (all_due) std::iota(due_.begin(), due_.end(), Lane{0});
    const std::size_t due =
        all_due ? size() : find_due_lanes(block(0, size(), outputs.data()), wrapped_now, due_.data());

    // Each block is written right after its segments are loaded, while they are cached. Playheads are seldom read, so
    // they are prefetched.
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
            load_segment(lane);
        }
        write_lanes(block(first, block_size, outputs.data()), wrapped_now);
    }
}

}  // namespace kineo::detail
