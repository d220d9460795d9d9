#pragma once

#include <optional>
#include <vector>

#include "world/tweens/batch_tracks.hpp"
#include "world/tweens/key_intervals.hpp"
#include "world/tweens/tween_kernel.hpp"

namespace kineo::detail {

/// Lanes that all loop one `TrackGroup` for ever at normal speed, and differ only in phase and base.
///
/// The loop's segments are in one table, so a lane is small, is only read, and never needs scalar code. It gives the
/// same floats as a `TweenBatch`, so which of the two holds a run affects only speed.
class LoopBatch {
public:
    [[nodiscard]] static bool is_plain_loop(const TweenClock& clock);

    /// For runs like `run`, of whose `group` newer runs leave only `written`. Nothing if a pass is longer than 2^32
    /// flicks (6 s), has more segments than the table holds, or has an ease that is not a `Polynomial`.
    [[nodiscard]] static std::optional<LoopBatch> create(const TweenRun& run, const TrackGroup& group,
                                                         PropertySet written);

    [[nodiscard]] Lane size() const { return rows_.size(); }
    [[nodiscard]] Row row(Lane lane) const { return rows_[lane]; }
    void set_row(Lane lane, Row row) { rows_.set(lane, row); }

    /// False if the table does not give the run's values, as when it has yet to leave an origin that is not its base.
    [[nodiscard]] bool accepts(const TweenRun& run) const;
    /// Also writes the new lane's values.
    Lane add(Row row, const TweenRun& run, PropertyColumns& columns);
    /// The last lane takes its place.
    void remove(Lane lane);

    /// Writes every lane's values after a step of `dt`.
    void advance(std::int64_t dt, PropertyColumns& columns);

private:
    [[nodiscard]] TrackStart start_of(const TweenRun& run, std::size_t track) const;
    void resize(std::size_t lanes);
    /// From the start of a pack to the last lane.
    void write(std::size_t pack, PropertyColumns& columns) const;

    Tween tween_;  ///< Owns `intervals_`.
    const KeyIntervals* intervals_ = nullptr;
    std::vector<BatchTrack> tracks_;
    std::vector<std::size_t> segment_intervals_;
    SegmentTable segments_;
    std::vector<MoveTable> moves_;  ///< For each track.
    std::uint32_t time_ = 0;        ///< Into the pass, for a lane of phase 0.

    std::vector<Pack<std::uint32_t>> phases_;
    std::vector<Pack<float>> bases_;  ///< For each pack, one for each track.
    LaneRows rows_;
};

}  // namespace kineo::detail
