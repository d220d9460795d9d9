#pragma once

#include <vector>

#include "kineo/tween/tweener.hpp"
#include "tween/tween_data.hpp"
#include "world/tweens/property_columns.hpp"
#include "world/tweens/tween_kernel.hpp"

namespace kineo::detail {

using Lane = std::uint32_t;

/// The lanes that write the same properties, whatever their tweens, speeds and eases.
///
/// Between two keys a lane is a few numbers for the vector code. The rules run only when that stretch is over, and
/// plan the next. `now` is the world's wall time throughout.
class TweenBatch {
public:
    /// For groups like this one, of whose properties newer runs leave only `written`.
    TweenBatch(const TrackGroup& group, PropertySet written);

    [[nodiscard]] Lane size() const { return static_cast<Lane>(playheads_.size()); }
    [[nodiscard]] Row row(Lane lane) const { return curves_[lane / pack_size].rows[lane % pack_size]; }
    void set_row(Lane lane, Row row) { curves_[lane / pack_size].rows[lane % pack_size] = row; }

    /// Writes the new lane's values. `run` is as of now, and must keep its tween for as long as the lane lasts.
    Lane add(Row row, const TweenRun& run, const TrackGroup& group, std::int64_t now, PropertyColumns& columns);
    /// The last lane takes its place. Its tween may be gone already.
    void remove(Lane lane);

    /// Writes every lane's values after a step of `dt`. The row of each whose run has ended goes in `ended`.
    void advance(std::int64_t now, std::int64_t dt, PropertyColumns& columns, std::vector<Row>& ended);

private:
    struct Track {
        Property property{};
        std::size_t in_group = 0;
    };

    struct Playhead {
        const TrackGroup* group = nullptr;
        TweenClock clock{};
        std::int64_t synced_at = 0;
    };

    using Columns = std::array<float*, property_count>;

    [[nodiscard]] std::span<float* const> find_columns(PropertyColumns& columns, Columns& storage) const;
    [[nodiscard]] LaneBlock block(std::size_t first, std::size_t most, std::span<float* const> columns) const;
    void prefetch(Lane lane) const;
    void resize(std::size_t lanes);
    /// From where its playhead is.
    void plan(Lane lane);
    /// Sets the lane moving between two keys. False if the vector code cannot follow that move.
    bool follow(Lane lane, KeyPair pair);
    /// Sets the lane to its present value: for as long as that lasts, or just this step if it is on the move.
    void stand(Lane lane, KeyPair pair);

    std::vector<Track> tracks_;

    std::vector<TimerPack> timers_;
    std::vector<CurvePack> curves_;
    std::vector<MovePack> moves_;  ///< For each pack, one for each track.
    std::vector<Playhead> playheads_;
    std::vector<TrackStart> starts_;  ///< For each lane, one for each track.
    std::vector<Lane> due_;           ///< Scratch.
};

}  // namespace kineo::detail
