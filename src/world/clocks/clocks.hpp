#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kineo/world/world.hpp"
#include "world/clocks/asset_column.hpp"
#include "world/clocks/frame_graph.hpp"
#include "world/clocks/state_column.hpp"
#include "world/clocks/step_events.hpp"
#include "world/columns.hpp"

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
    [[nodiscard]] std::span<const FrameQuads* const> frames() const { return nodes_; }
    [[nodiscard]] const PreparedFrame& frame(Row row) const { return *nodes_[row]->frame; }
    [[nodiscard]] const AssetColumn& assets() const { return assets_; }
    [[nodiscard]] const Asset& asset(Row row) const { return assets_[row]; }
    /// What the colour changes of its frames have left, that of the frame that shows included.
    [[nodiscard]] Color color(Row row) const { return shown_colors_[row].color; }

    /// As of now.
    [[nodiscard]] PlayerState state(Row row) const;
    /// With the right clip, speed and pause, but maybe an old time and colour. It saves bringing those up to date.
    [[nodiscard]] PlayerState stale_state(Row row) const { return states_[row]; }
    /// `state` is taken to be as of now.
    void set(Row row, const PlayerState& state);
    void set(Row row, const Asset& asset, const PlayerState& state);

    void prefetch(Row row) const;

    [[nodiscard]] bool paused(Row row) const;
    [[nodiscard]] Hold held(Row row) const { return holds_[row]; }
    void hold(Row row, bool parent_paused, bool shares_clock);

    void add(const Asset& asset, const PlayerState& state);
    void remove(Row row);
    void keep(std::span<const Row> kept);
    void reserve(std::size_t rows);

    void advance(Flicks dt, StepEvents& events);
    /// The sprites for which the rules ran in the last step. No other has changed its clip or colour.
    [[nodiscard]] std::span<const Row> changed() const { return changed_; }

private:
    [[nodiscard]] PlayerState state_at(Row row, std::int64_t clock) const;
    /// Each takes the sprite through the step of `wall` flicks that has just ended. The first has counted it down.
    bool follow_graph(Row row, std::int64_t wall, StepEvents& events);
    void follow_rules(Row row, std::int64_t wall, StepEvents& events);

    AssetColumn assets_;
    StateColumn states_;
    std::vector<std::int64_t, CacheAligned<std::int64_t>> countdowns_;  ///< For these three, see `Cursors`.
    std::vector<std::uint32_t> rates_;
    std::vector<const FrameQuads*> nodes_;
    OptionalColumn<Hold> holds_;
    OptionalColumn<HeldColor> shown_colors_;
    Scratch<Row> changed_;
    std::int64_t now_ = 0;
};

}  // namespace kineo::detail
