#include "world/tweens/loop_batch.hpp"

#include <algorithm>
#include <limits>

#include "world/tweens/segment.hpp"

namespace kineo::detail {

bool LoopBatch::is_plain_loop(const TweenClock& clock) {
    return clock.passes == 0 && clock.speed == unit_speed && clock.remainder == 0 && clock.time >= 0;
}

std::optional<LoopBatch> LoopBatch::create(const TweenRun& run, const TrackGroup& group, PropertySet written) {
    const std::int64_t period = pass_length(run.clock, group.duration);
    if (period > std::numeric_limits<std::uint32_t>::max()) return std::nullopt;

    SegmentTable table{.period = static_cast<std::uint32_t>(period)};
    const KeyIntervals& intervals = KeyIntervals::of(group);
    std::array<std::size_t, pack_size> used{};
    for (TweenClock clock{.speed = unit_speed, .ping_pong = run.clock.ping_pong}; clock.time < period; ++table.size) {
        const Segment segment = segment_at(intervals, clock);
        const std::size_t i = table.size;
        if (!segment.vectorisable || i == pack_size) return std::nullopt;
        used[i] = segment.interval;
        table.first_time[i] = static_cast<std::uint32_t>(clock.time);
        table.began[i] = static_cast<std::uint32_t>(clock.time - segment.elapsed);
        table.progress[i] = segment.progress;
        table.rate[i] = segment.rate;
        table.overshoot[i] = intervals[used[i]].overshoot;
        table.degree[i] = intervals[used[i]].degree;
        table.easing[i] = static_cast<std::int32_t>(intervals[used[i]].easing);
        clock.time += std::max<std::int64_t>(segment.left, 1);
    }

    LoopBatch batch;
    batch.tween_ = run.tween;
    batch.intervals_ = &intervals;
    batch.tracks_ = batch_tracks(group, written);
    batch.segment_intervals_.assign(used.begin(), used.begin() + table.size);
    batch.segments_ = table;
    for (const BatchTrack& track : batch.tracks_) {
        MoveTable& moves = batch.moves_.emplace_back();
        for (std::size_t i = 0; i < table.size; ++i) {
            const TrackMove move = intervals.move(used[i], track.channel, {1, 1}, /*from_origin=*/false);
            moves.from_factor[i] = move.from_factor;
            moves.from_offset[i] = move.from_offset;
            moves.distance_factor[i] = move.distance_factor;
            moves.distance_offset[i] = move.distance_offset;
        }
    }
    return batch;
}

TrackStart LoopBatch::start_of(const TweenRun& run, std::size_t track) const {
    return run.starts[intervals_->group().tracks[tracks_[track].channel]];
}

bool LoopBatch::accepts(const TweenRun& run) const {
    const bool from_origin = is_first_forward_pass(run.clock, intervals_->group().duration);
    for (std::size_t track = 0; track < tracks_.size(); ++track) {
        const TrackStart start = start_of(run, track);
        const MoveTable& moves = moves_[track];
        for (std::size_t i = 0; i < segments_.size; ++i) {
            const TrackMove shared{moves.from_factor[i], moves.from_offset[i], moves.distance_factor[i],
                                   moves.distance_offset[i]};
            const TrackMove own = intervals_->move(segment_intervals_[i], tracks_[track].channel, start, from_origin);
            if (own != shared || !own.in_range(start.base)) return false;
        }
    }
    return true;
}

void LoopBatch::resize(std::size_t lanes) {
    const std::size_t packs = (lanes + pack_size - 1) / pack_size;
    phases_.resize(packs);
    bases_.resize(packs * tracks_.size());
}

Lane LoopBatch::add(Row row, const TweenRun& run, PropertyColumns& columns) {
    const Lane lane = size();
    const std::size_t pack = lane / pack_size;
    const std::size_t at = lane % pack_size;
    resize(lane + std::size_t{1});
    rows_.add(row);
    phases_[pack][at] = static_cast<std::uint32_t>((run.clock.time + segments_.period - time_) % segments_.period);
    for (std::size_t track = 0; track < tracks_.size(); ++track) {
        bases_[pack * tracks_.size() + track][at] = start_of(run, track).base;
        columns.extend(tracks_[track].property, row);
    }
    write(pack, columns);
    return lane;
}

void LoopBatch::remove(Lane lane) {
    const Lane last = size() - 1;
    const std::size_t tracks = tracks_.size();
    const std::size_t pack = lane / pack_size;
    const std::size_t last_pack = last / pack_size;
    phases_[pack][lane % pack_size] = phases_[last_pack][last % pack_size];
    for (std::size_t track = 0; track < tracks; ++track) {
        bases_[pack * tracks + track][lane % pack_size] = bases_[last_pack * tracks + track][last % pack_size];
    }
    rows_.remove(lane);
    resize(last);
}

void LoopBatch::write(std::size_t pack, PropertyColumns& columns) const {
    const std::array outputs = output_columns(tracks_, columns);
    write_loop_lanes({.segments = &segments_,
                      .moves = moves_.data(),
                      .time = time_,
                      .phases = &phases_[pack],
                      .bases = &bases_[pack * tracks_.size()],
                      .outputs = rows_.outputs(pack * pack_size, size(), {outputs.data(), tracks_.size()})});
}

void LoopBatch::advance(std::int64_t dt, PropertyColumns& columns) {
    if (size() == 0) return;
    time_ = static_cast<std::uint32_t>((time_ + dt % segments_.period) % segments_.period);
    write(0, columns);
}

}  // namespace kineo::detail
