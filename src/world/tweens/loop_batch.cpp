#include "world/tweens/loop_batch.hpp"

#include <algorithm>
#include <limits>

#include "world/tweens/segment.hpp"

namespace kineo::detail {

bool LoopBatch::is_plain_loop(const TweenClock& clock) {
    return clock.passes == 0 && clock.speed == unit_speed && clock.remainder == 0;
}

std::optional<LoopBatch> LoopBatch::create(const TweenRun& run, const TrackGroup& group, PropertySet written) {
    const std::int64_t period = pass_length(run.clock, group.duration);
    if (period > std::numeric_limits<std::uint32_t>::max()) return std::nullopt;

    SegmentTable table{.period = static_cast<std::uint32_t>(period)};
    std::array<KeyPair, loop_pack_size> keys;
    for (TweenClock clock{.speed = unit_speed, .ping_pong = run.clock.ping_pong}; clock.time < period; ++table.size) {
        const Segment segment = segment_at(group, clock);
        const std::size_t i = table.size;
        if (!segment.vectorisable || i == loop_pack_size) return std::nullopt;
        keys[i] = segment.keys;
        table.first_time[i] = static_cast<std::uint32_t>(clock.time);
        table.began[i] = static_cast<std::uint32_t>(clock.time - segment.elapsed);
        table.progress[i] = segment.progress;
        table.rate[i] = segment.rate;
        table.overshoot[i] = static_cast<float>(segment.polynomial.overshoot);
        table.degree[i] = segment.polynomial.degree;
        table.easing[i] = static_cast<std::int32_t>(segment.easing);
        clock.time += std::max<std::int64_t>(segment.left, 1);
    }

    LoopBatch batch;
    batch.tween_ = run.tween;
    batch.group_ = &group;
    batch.tracks_ = batch_tracks(group, written);
    batch.keys_.assign(keys.begin(), keys.begin() + table.size);
    batch.segments_ = table;
    for (const BatchTrack& track : batch.tracks_) {
        MoveTable& moves = batch.moves_.emplace_back();
        for (std::size_t i = 0; i < table.size; ++i) {
            const TrackMove move = track_move(group, track.channel, {1, 1}, keys[i], /*from_origin=*/false);
            moves.from_factor[i] = move.from_factor;
            moves.from_offset[i] = move.from_offset;
            moves.distance_factor[i] = move.distance_factor;
            moves.distance_offset[i] = move.distance_offset;
        }
    }
    return batch;
}

TrackStart LoopBatch::start_of(const TweenRun& run, std::size_t track) const {
    return run.starts[group_->tracks[tracks_[track].channel]];
}

bool LoopBatch::accepts(const TweenRun& run) const {
    const bool from_origin = is_first_forward_pass(run.clock, group_->duration);
    for (std::size_t track = 0; track < tracks_.size(); ++track) {
        const TrackStart start = start_of(run, track);
        const MoveTable& moves = moves_[track];
        for (std::size_t i = 0; i < keys_.size(); ++i) {
            const TrackMove shared{moves.from_factor[i], moves.from_offset[i], moves.distance_factor[i],
                                   moves.distance_offset[i]};
            const TrackMove own = track_move(*group_, tracks_[track].channel, start, keys_[i], from_origin);
            if (own != shared || !own.in_range(start.base)) return false;
        }
    }
    return true;
}

void LoopBatch::resize(std::size_t lanes) {
    const std::size_t packs = (lanes + loop_pack_size - 1) / loop_pack_size;
    phases_.resize(packs);
    bases_.resize(packs * tracks_.size());
    rows_.resize(lanes);
    first_rows_.resize(packs);
}

void LoopBatch::update_first_row(std::size_t pack) {
    const std::span rows = std::span{rows_}.subspan(pack * loop_pack_size);
    bool consecutive = rows.size() >= loop_pack_size;
    for (std::size_t i = 1; consecutive && i < loop_pack_size; ++i) consecutive = rows[i] == rows[0] + i;
    first_rows_[pack] = consecutive ? rows[0] : LoopBlock::scattered;
}

void LoopBatch::set_row(Lane lane, Row row) {
    rows_[lane] = row;
    update_first_row(lane / loop_pack_size);
}

Lane LoopBatch::add(Row row, const TweenRun& run, PropertyColumns& columns) {
    const Lane lane = size();
    const std::size_t pack = lane / loop_pack_size;
    const std::size_t at = lane % loop_pack_size;
    resize(lane + std::size_t{1});
    set_row(lane, row);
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
    const std::size_t pack = lane / loop_pack_size;
    const std::size_t last_pack = last / loop_pack_size;
    phases_[pack][lane % loop_pack_size] = phases_[last_pack][last % loop_pack_size];
    for (std::size_t track = 0; track < tracks; ++track) {
        bases_[pack * tracks + track][lane % loop_pack_size] =
            bases_[last_pack * tracks + track][last % loop_pack_size];
    }
    set_row(lane, rows_[last]);
    first_rows_[last_pack] = LoopBlock::scattered;  // It is no longer full.
    resize(last);
}

void LoopBatch::write(std::size_t pack, PropertyColumns& columns) const {
    const std::array outputs = output_columns(tracks_, columns);
    write_loop_lanes({.segments = &segments_,
                      .moves = moves_.data(),
                      .time = time_,
                      .rows = std::span{rows_}.subspan(pack * loop_pack_size),
                      .first_rows = &first_rows_[pack],
                      .phases = &phases_[pack],
                      .bases = &bases_[pack * tracks_.size()],
                      .columns = {outputs.data(), tracks_.size()}});
}

void LoopBatch::advance(std::int64_t dt, PropertyColumns& columns) {
    if (size() == 0) return;
    time_ = static_cast<std::uint32_t>((time_ + dt % segments_.period) % segments_.period);
    write(0, columns);
}

}  // namespace kineo::detail
