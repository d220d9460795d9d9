#include "world/tweens/tween_batch.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "play/state.hpp"
#include "world/tweens/segment.hpp"

namespace kineo::detail {

bool TweenBatch::ends_with(const TrackGroup& group, std::size_t count) const {
    return size() >= count && std::ranges::all_of(std::span{playheads_}.last(count), [&](const Playhead& playhead) {
               return &playhead.intervals->group() == &group;
           });
}

void TweenBatch::resize(std::size_t lanes) {
    const std::size_t packs = (lanes + pack_size - 1) / pack_size;
    ends_.resize(packs);
    curves_.resize(packs);
    eases_.resize(packs);
    moves_.resize(packs * tracks_.size());
    playheads_.resize(lanes);
    expired_.resize(lanes + expired_padding);
    starts_.resize(lanes * tracks_.size());
}

HWY_INLINE void TweenBatch::load_segment(Lane lane) {
    const auto& [intervals, clock, synced_at] = playheads_[lane];
    const Segment segment = segment_at(*intervals, clock);
    const KeyInterval& interval = (*intervals)[segment.interval];
    if (!segment.vectorisable) return load_sample(lane, interval.keys);

    const std::size_t pack = lane / pack_size;
    const std::size_t at = lane % pack_size;
    const bool from_origin = is_first_forward_pass(clock, intervals->group().duration);
    const TrackStart* start = starts_.data() + lane * tracks_.size();
    MovePack* moves = moves_.data() + pack * tracks_.size();
    for (const BatchTrack& track : tracks_) {
        const TrackMove move = intervals->move(segment.interval, track.channel, *start, from_origin);
        const float base = start++->base;
        if (!move.in_range(base)) return load_sample(lane, interval.keys);
        moves->from[at] = move.from(base);
        moves++->distance[at] = move.distance(base);
    }
    curves_[pack].began[at] = static_cast<std::uint32_t>(synced_at) - static_cast<std::uint32_t>(segment.elapsed);
    ends_[pack][at] = static_cast<std::uint32_t>(synced_at) + static_cast<std::uint32_t>(segment.left);
    curves_[pack].progress[at] = segment.progress;
    curves_[pack].rate[at] = segment.rate;
    curves_[pack].overshoot[at] = interval.overshoot;
    eases_[pack].degree[at] = interval.degree;
    eases_[pack].easing[at] = static_cast<std::uint8_t>(interval.easing);
}

void TweenBatch::load_sample(Lane lane, KeyPair keys) {
    const auto& [intervals, clock, synced_at] = playheads_[lane];
    const TrackGroup& group = intervals->group();
    const std::size_t pack = lane / pack_size;
    const std::size_t at = lane % pack_size;
    const double weight = group.curve.weight(keys, tween_time(clock, group.duration));
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        MovePack& moves = moves_[pack * tracks_.size() + i];
        moves.from[at] = group.sample(tracks_[i].channel, starts_[lane * tracks_.size() + i], keys, weight,
                                      is_first_forward_pass(clock, group.duration));
        moves.distance[at] = 0;
    }
    curves_[pack].began[at] = static_cast<std::uint32_t>(synced_at);
    ends_[pack][at] = static_cast<std::uint32_t>(synced_at);
    curves_[pack].progress[at] = curves_[pack].rate[at] = 0;
}

Lane TweenBatch::add(Row row, const TweenRun& run, const TrackGroup& group, std::int64_t now,
                     PropertyColumns& columns) {
    const Lane lane = size();
    resize(lane + std::size_t{1});
    rows_.add(row);
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        starts_[lane * tracks_.size() + i] = run.starts[group.tracks[tracks_[i].channel]];
        columns.extend(tracks_[i].property, row);
    }
    playheads_[lane] = {&KeyIntervals::of(group), run.clock, now};
    load_segment(lane);

    const std::array outputs = output_columns(tracks_, columns);
    write_lanes(block(lane - lane % pack_size, pack_size, outputs.data()), static_cast<std::uint32_t>(now));
    return lane;
}

void TweenBatch::remove(Lane lane) {
    const Lane last = size() - 1;
    const auto move = [&](auto& to, const auto& from, auto... members) {
        (((to.*members)[lane % pack_size] = (from.*members)[last % pack_size]), ...);
    };
    ends_[lane / pack_size][lane % pack_size] = ends_.back()[last % pack_size];
    move(curves_[lane / pack_size], curves_.back(), &CurvePack::began, &CurvePack::progress, &CurvePack::rate,
         &CurvePack::overshoot);
    move(eases_[lane / pack_size], eases_.back(), &EasePack::degree, &EasePack::easing);
    rows_.remove(lane);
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
    return {&curves_[pack], &eases_[pack], moves_.data() + pack * tracks_.size(),
            rows_.outputs(first, max_lanes, {columns, tracks_.size()})};
}

// GCC drops a call to a function that only prefetches, unless it is inlined first.
HWY_INLINE void TweenBatch::prefetch(Lane lane) const {
    hwy::Prefetch(&playheads_[lane].intervals);
    hwy::Prefetch(&playheads_[lane].synced_at);
    for (std::size_t i = 0; i < tracks_.size(); ++i) hwy::Prefetch(&starts_[lane * tracks_.size() + i]);
}

void TweenBatch::advance(std::int64_t now, std::int64_t dt, PropertyColumns& columns, std::vector<Row>& ended) {
    if (size() == 0) return;
    const std::array outputs = output_columns(tracks_, columns);
    const auto wrapped_now = static_cast<std::uint32_t>(now);
    const bool all_expired = dt >= max_segment_length;
    if (all_expired) std::iota(expired_.begin(), expired_.end(), Lane{0});
    const std::size_t count =
        all_expired ? size() : find_expired_lanes(ends_.data(), size(), wrapped_now, expired_.data());

    // Loading and writing take turns in small blocks, so that the loads' arithmetic overlaps the writes' memory
    // traffic.
    constexpr Lane block_size = 128;
    constexpr std::size_t look_ahead = 8;
    std::size_t next = 0;
    for (Lane first = 0; first < size(); first += block_size) {
        for (; next < count && expired_[next] < first + block_size; ++next) {
            prefetch(expired_[std::min(next + look_ahead, count - 1)]);
            const Lane lane = expired_[next];
            Playhead& playhead = playheads_[lane];
            const Flicks wall = clock_gap(std::exchange(playhead.synced_at, now), now);
            if (tick(playhead.clock, playhead.intervals->group().duration, wall.count()) != never)
                ended.push_back(row(lane));
            load_segment(lane);
        }
        write_lanes(block(first, block_size, outputs.data()), wrapped_now);
    }
}

}  // namespace kineo::detail
