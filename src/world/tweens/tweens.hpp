#pragma once

#include <map>
#include <utility>
#include <vector>

#include "tween/tween_playback.hpp"
#include "world/clocks/step_events.hpp"
#include "world/transforms/looks.hpp"
#include "world/tweens/tween_batch.hpp"

namespace kineo::detail {

/// The running tweens of every sprite.
///
/// As with `Clocks`, a sprite's runs are stored as of their last change and brought up to date when they are needed.
/// A tick moves only the lanes that were dealt from them. A property is dealt to the newest run that writes it, so no
/// two lanes write the same number. The runs that show nothing share one lane, which only tells when one may have
/// ended.
class Tweens {
public:
    /// As of now, and exactly as the rules have them.
    void read(Row row, const Looks& looks, TweenRuns& runs, Properties& properties) const;

    /// Calls `function` with the sprite's runs and properties, and carries on from what it leaves.
    template <class Function>
    void change(Row row, Looks& looks, Function function) {
        Target new_target;
        Target& target = slots_[row] == no_slot ? new_target : target_of(row);
        Properties properties = looks.properties[row];
        catch_up(target.runs, target.synced_at, now_);
        write_current(target.runs, properties);
        function(target.runs, properties);
        if (new_target.runs != TweenRuns{}) add_target(row, std::move(new_target));
        assign_lanes(row, properties, looks);
    }

    void remove(Row row);
    void keep(std::span<const Row> kept);

    /// Merges its events in among those that the step has.
    void advance(Flicks dt, Looks& looks, StepEvents& events);

private:
    /// One more than a position in `targets_`.
    using Slot = std::uint32_t;
    static constexpr Slot no_slot = 0;

    struct LaneRef {
        std::uint32_t batch = 0;
        Lane lane = 0;

        friend bool operator==(LaneRef, LaneRef) = default;
    };

    struct Target {
        TweenRuns runs;
        std::int64_t synced_at = 0;
        std::vector<LaneRef> lanes;
    };

    [[nodiscard]] Target& target_of(Row row) { return targets_[slots_[row] - 1]; }
    static void catch_up(TweenRuns& runs, std::int64_t from, std::int64_t to);
    void catch_up_all(std::int64_t time);
    void add_target(Row row, Target target);
    /// Stores the properties, and replaces the sprite's lanes with those of its runs, which are as of now.
    void assign_lanes(Row row, const Properties& properties, Looks& looks);
    void remove_lanes(Target& target);
    std::uint32_t batch_for(const TrackGroup& group, PropertySet written);

    OptionalColumn<Slot> slots_;
    std::vector<Target> targets_;
    std::vector<Slot> free_slots_;
    std::vector<TweenBatch> batches_;
    /// By a group's properties and those of them that are written.
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> batch_positions_;
    std::vector<Row> ended_;
    std::int64_t now_ = 0;
};

}  // namespace kineo::detail
