#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "tween/tween_playback.hpp"
#include "world/clocks/step_events.hpp"
#include "world/transforms/placements.hpp"
#include "world/tweens/loop_batch.hpp"
#include "world/tweens/tween_batch.hpp"

namespace kineo::detail {

/// The running tweens of every sprite.
///
/// A sprite's runs are stored as of their last change and brought up to date on demand. A step updates only lanes,
/// which are made from the runs. Only the newest run that writes a property has a lane for it, so no two lanes write
/// the same value. Runs that own no property share one timer lane, which tells when one of them may have ended.
class Tweens {
public:
    /// The sprite's runs and properties as of now, exactly as a `Tweener` would have them: with no time scale.
    void read(Row row, const Placements& placements, TweenRuns& runs, Properties& properties) const;

    /// Calls `function` with the sprite's runs and properties, and stores what it leaves.
    template <class Function>
    void change(Row row, Placements& placements, Function function) {
        Target new_target;
        Target& target = slots_[row] == no_slot ? new_target : target_of(row);
        Properties properties = placements.properties[row];
        catch_up(target.runs, target.synced_at, now_);
        write_current(target.runs, properties);
        function(target.runs, properties);
        if (new_target.runs != TweenRuns{}) add_target(row, std::move(new_target));
        assign_lanes(row, properties, placements);
    }

    /// Scales the speed of all the sprite's runs, present and future. `scale` is in millionths; 0 freezes them.
    void set_time_scale(Row row, std::int32_t scale, Placements& placements);
    /// Advances one sprite alone from `from` to `to`, which are times into the step that `advance` has just made. It is
    /// for a sprite that was frozen in that step and whose freeze ended inside it.
    void advance_alone(Row row, Flicks from, Flicks to, Placements& placements, StepEvents& events);

    void remove(Row row);
    void keep(std::span<const Row> kept);

    /// Merges its events into those that the step already has.
    void advance(Flicks dt, Placements& placements, StepEvents& events);

private:
    /// One more than an index into `targets_`.
    using Slot = std::uint32_t;
    static constexpr Slot no_slot = 0;

    struct LaneRef {
        bool in_loop_batch = false;
        std::uint32_t batch = 0;
        Lane lane = 0;

        friend bool operator==(LaneRef, LaneRef) = default;
    };

    struct Target {
        TweenRuns runs;
        std::int64_t synced_at = 0;  ///< The wall time that `runs` are for.
        std::vector<LaneRef> lanes;
    };

    [[nodiscard]] Target& target_of(Row row) { return targets_[slots_[row] - 1]; }
    static void catch_up(TweenRuns& runs, std::int64_t from, std::int64_t to);
    void catch_up_all(std::int64_t time);
    void add_target(Row row, Target target);
    /// Stores the properties, and replaces the sprite's lanes with those of its runs, which are as of now.
    void assign_lanes(Row row, const Properties& properties, Placements& placements);
    LaneRef add_lane(Row row, const TweenRun& run, const TrackGroup& group, PropertySet written,
                     PropertyColumns& columns);
    void remove_lanes(Target& target);
    void with_batch(LaneRef ref, auto visit) {
        ref.in_loop_batch ? visit(loop_batches_[ref.batch]) : visit(batches_[ref.batch]);
    }
    std::uint32_t batch_for(const TrackGroup& group, PropertySet written);
    /// Nothing if the run belongs in `general`, which is the batch that it has otherwise.
    std::optional<std::uint32_t> loop_batch_for(const TweenRun& run, const TrackGroup& group, PropertySet written,
                                                const TweenBatch& general);

    OptionalColumn<Slot> slots_;
    std::vector<Target> targets_;
    std::vector<Slot> free_slots_;
    std::vector<TweenBatch> batches_;
    /// By a group's properties and those of them that are written.
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> batch_indices_;
    std::vector<LoopBatch> loop_batches_;
    /// By a group's address, its written properties, and whether the loop is a ping-pong.
    std::map<std::tuple<std::uintptr_t, std::uint64_t, bool>, std::uint32_t> loop_batch_indices_;
    std::vector<Row> ended_;
    std::int64_t now_ = 0;
};

}  // namespace kineo::detail
