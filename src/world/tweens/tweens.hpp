#pragma once

#include <map>
#include <utility>
#include <vector>

#include "tween/tween_rules.hpp"
#include "world/clocks/step_events.hpp"
#include "world/transforms/placements.hpp"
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
    void read(Row row, const Placements& placements, TweenRuns& runs, Properties& properties) const;

    /// Calls `rule` with the sprite's runs and properties, and carries on from what it leaves.
    template <class Rule>
    void change(Row row, Placements& placements, Rule rule) {
        Target first_time;
        Target& target = slots_[row] == no_slot ? first_time : target_of(row);
        Properties properties = placements.properties[row];
        catch_up(target.runs, target.as_of, now_);
        show(target.runs, properties);
        rule(target.runs, properties);
        if (first_time.runs != TweenRuns{}) adopt(row, std::move(first_time));
        deal(row, properties, placements);
    }

    void remove(Row row);
    void keep(std::span<const Row> kept);

    /// Merges its events in among those that the step has.
    void advance(Flicks dt, Placements& placements, StepEvents& events);

private:
    /// One more than a position in `targets_`.
    using Slot = std::uint32_t;
    static constexpr Slot no_slot = 0;

    struct Seat {
        std::uint32_t batch = 0;
        Lane lane = 0;

        friend bool operator==(Seat, Seat) = default;
    };

    struct Target {
        TweenRuns runs;
        std::int64_t as_of = 0;
        std::vector<Seat> seats;
    };

    [[nodiscard]] Target& target_of(Row row) { return targets_[slots_[row] - 1]; }
    static void catch_up(TweenRuns& runs, std::int64_t from, std::int64_t to);
    void bring_up_to(std::int64_t time);
    void adopt(Row row, Target target);
    /// Stores the properties, and replaces the sprite's lanes with those of its runs, which are as of now.
    void deal(Row row, const Properties& properties, Placements& placements);
    void vacate(Target& target);
    std::uint32_t batch_for(const Strand& strand, PropertySet written);

    OptionalColumn<Slot> slots_;
    std::vector<Target> targets_;
    std::vector<Slot> free_slots_;
    std::vector<TweenBatch> batches_;
    /// By a strand's properties and those of them that are written.
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> batch_positions_;
    std::vector<Row> ended_;
    std::int64_t now_ = 0;
};

}  // namespace kineo::detail
