#pragma once

#include <vector>

#include "world/tweens/batch_tracks.hpp"
#include "world/tweens/key_intervals.hpp"
#include "world/tweens/tween_kernel.hpp"

namespace kineo::detail {

/// Lanes that write the same properties, with any tweens, speeds and eases.
///
/// Each lane stores its current `Segment` for the vector code. Scalar code runs only to load the next one. `now` is
/// always the world's wall time.
class TweenBatch {
public:
    /// For groups with the same properties as `group`, of which newer runs leave only `written`.
    TweenBatch(const TrackGroup& group, PropertySet written) : tracks_{batch_tracks(group, written)} {}

    [[nodiscard]] Lane size() const { return static_cast<Lane>(playheads_.size()); }
    [[nodiscard]] Row row(Lane lane) const { return rows_[lane]; }
    void set_row(Lane lane, Row row) { rows_.set(lane, row); }
    /// Whether the last `count` lanes all play `group`.
    [[nodiscard]] bool ends_with(const TrackGroup& group, std::size_t count) const;

    /// Also writes the new lane's values. `run` is as of `now`, and its tween must outlive the lane.
    Lane add(Row row, const TweenRun& run, const TrackGroup& group, std::int64_t now, PropertyColumns& columns);
    /// The last lane takes its place. The lane's tween may already be destroyed.
    void remove(Lane lane);

    /// Writes every lane's values after a step of `dt`. Appends to `ended` the row of each whose run has ended.
    void advance(std::int64_t now, std::int64_t dt, PropertyColumns& columns, std::vector<Row>& ended);

private:
    struct Playhead {
        const KeyIntervals* intervals = nullptr;
        TweenClock clock{};
        std::int64_t synced_at = 0;  ///< The wall time that `clock` is for.
    };

    [[nodiscard]] LaneBlock block(std::size_t first, std::size_t max_lanes, float* const* columns) const;
    void prefetch(Lane lane) const;
    void resize(std::size_t lanes);
    /// Stores the segment that the lane's playhead is in.
    void load_segment(Lane lane);
    /// Stores the lane's exact values for this step alone, where the vector code cannot compute them.
    void load_sample(Lane lane, KeyPair keys);

    std::vector<BatchTrack> tracks_;
    LaneRows rows_;
    std::vector<Pack<std::uint32_t>> ends_;  ///< Of each lane's segment, in the units of `CurvePack::began`.
    std::vector<CurvePack> curves_;
    std::vector<EasePack> eases_;
    std::vector<MovePack> moves_;  ///< For each pack, one for each track.
    std::vector<Playhead> playheads_;
    std::vector<TrackStart> starts_;  ///< For each lane, one for each track.
    std::vector<Lane> expired_;       ///< Scratch.
};

}  // namespace kineo::detail
