#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kineo/world/world.hpp"
#include "world/clocks/state_column.hpp"
#include "world/clocks/step_events.hpp"
#include "world/columns.hpp"
#include "world/prepared_asset.hpp"

namespace kineo::detail {

/// Why a sprite's time stands still, whatever its own state says.
enum class Hold : std::uint8_t { none, paused, sharing };

/// The playback of every sprite.
///
/// A stored state is true as of its own `clock`, and since playback is exact it can be brought up to date at any time
/// in one step. So a tick leaves states alone and moves only cursors: the frame that shows, and a countdown to the
/// next. The rules run just for the sprites that reach something more than a change of frame or its events.
class Clocks {
public:
    [[nodiscard]] std::int64_t now() const { return now_; }
    [[nodiscard]] std::span<const Stop* const> stops() const { return stops_; }
    [[nodiscard]] const PreparedFrame& frame(Row row) const { return *stops_[row]->frame; }
    [[nodiscard]] const PreparedAsset& asset(Row row) const { return *frame(row).owner; }

    /// As of now.
    [[nodiscard]] PlayerState state(Row row) const;
    /// With the right clip, speed and pause, but maybe an old time and colour. It saves bringing those up to date.
    [[nodiscard]] PlayerState stale_state(Row row) const { return states_[row]; }
    /// `state` is taken to be as of now.
    void set(Row row, const PreparedAsset& asset, const PlayerState& state);

    void prefetch(Row row) const;

    [[nodiscard]] bool paused(Row row) const;
    [[nodiscard]] Hold held(Row row) const { return holds_[row]; }
    void hold(Row row, bool parent_paused, bool shares_clock);

    void add(const PreparedAsset& asset, const PlayerState& state);
    void remove(Row row);
    void keep(std::span<const Row> kept);
    void reserve(std::size_t rows);

    void advance(Flicks dt, StepEvents& events);

private:
    [[nodiscard]] PlayerState state_at(Row row, std::int64_t clock) const;
    /// Each takes the sprite through the step of `wall` flicks that has just ended. The first has counted it down.
    bool follow_route(Row row, std::int64_t wall, StepEvents& events);
    void follow_rules(Row row, std::int64_t wall, StepEvents& events);

    StateColumn states_;
    std::vector<std::int64_t, LineAligned<std::int64_t>> countdowns_;  ///< For these three, see `Cursors`.
    std::vector<std::uint32_t> rates_;
    std::vector<const Stop*> stops_;
    OptionalColumn<Hold> holds_;
    std::int64_t now_ = 0;
};

}  // namespace kineo::detail
