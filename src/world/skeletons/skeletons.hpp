#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kineo/model/parallel.hpp"
#include "kineo/skeleton/skeleton_player.hpp"
#include "world/clocks/clocks.hpp"
#include "world/skeletons/kept_pose.hpp"
#include "world/transforms/hierarchy.hpp"
#include "world/transforms/placements.hpp"

namespace kineo::detail {

struct Resolver;

/// The players and poses of the sprites whose assets have a skeleton. Other sprites cost it nothing.
///
/// Such a sprite's row of `Clocks` has its asset, pause, mirroring, hold and time scale, but no clip.
class Skeletons {
public:
    [[nodiscard]] bool empty() const { return rows_.empty(); }
    /// Null if the sprite has none.
    [[nodiscard]] const SkeletonPlayer* find(Row row) const {
        return slots_[row] == no_slot ? nullptr : &entry(row).player;
    }
    /// A flipbook's state or a skeleton's `first_track`, as of now.
    [[nodiscard]] PlayerState state(Row row, const Clocks& clocks) const;

    /// The sprite has none yet.
    void add(Row row, const Asset& asset);
    void remove(Row row);
    /// `new_rows` gives each old row's new one.
    void keep(std::span<const Row> kept, std::span<const Row> new_rows);

    // For the calls that follow, the sprite has a skeleton.

    /// Call `mark_changed` after changing it.
    [[nodiscard]] SkeletonPlayer& player(Row row) { return entry(row).player; }
    void mark_changed(Row row) { entry(row).pose.discard(); }
    /// Where the sprite stood when its springs last felt it move. With nothing, they feel no move to where it is next.
    [[nodiscard]] std::optional<Vec2>& felt_position(Row row) { return entry(row).felt_position; }
    [[nodiscard]] const std::optional<Vec2>& felt_position(Row row) const { return entry(row).felt_position; }

    /// Before a step, makes the springs feel how the game has moved each sprite and its ancestors since the last.
    void feel_movement(const Resolver& resolver);
    void advance(Flicks dt, const Clocks& clocks, StepEvents& events);
    /// As `Clocks::advance_alone`.
    void advance_alone(Row row, Flicks from, Flicks to, const Clocks& clocks, StepEvents& events);

    /// Solved, and not mirrored. It is worked out only if the player has changed.
    [[nodiscard]] const KeptPose& pose(Row row);
    /// The same for a sprite that shares the clock of `leader`. It is worked out once for each count of `changes`.
    [[nodiscard]] const KeptPose& shared_pose(Row row, Row leader, const Clocks& clocks, std::uint64_t changes);
    /// Works out ahead the poses of the sprites that are not hidden and have their own clocks, unless they are few.
    void pose_all(const Placements& placements, const Hierarchy& hierarchy, const ParallelFor& parallel_for);

private:
    /// One more than a position in `entries_`.
    using Slot = std::uint32_t;
    static constexpr Slot no_slot = 0;

    struct Entry {
        SkeletonPlayer player;
        Row row = no_row;
        std::optional<Vec2> felt_position{};
        KeptPose pose{};
    };

    [[nodiscard]] Entry& entry(Row row) { return entries_[slots_[row] - 1]; }
    [[nodiscard]] const Entry& entry(Row row) const { return entries_[slots_[row] - 1]; }
    /// Appends to `events.fired` and `events.fired_rows`.
    void step(Row row, Flicks dt, const Clocks& clocks, StepEvents& events);

    OptionalColumn<Slot> slots_;
    std::vector<Entry> entries_;
    std::vector<Row> rows_;  ///< Those of the entries, ascending.
    Scratch<Row> to_pose_;
    Scratch<SkeletonPlayer> follower_;
};

}  // namespace kineo::detail
