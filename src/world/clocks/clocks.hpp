#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kineo/world/world.hpp"
#include "play/playback.hpp"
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
/// in one step. So a tick leaves states alone and updates only `FrameTimers`: the frame that shows, and a countdown
/// to the next. A state is advanced only when its sprite reaches more than a change of frame or that frame's events.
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
    /// With the right clip, speed, pause and finish, but maybe an old time and colour. It saves bringing those up to
    /// date.
    [[nodiscard]] PlayerState stale_state(Row row) const { return states_[row]; }
    /// `state` is taken to be as of now.
    void set(Row row, const PlayerState& state);
    void set(Row row, const Asset& asset, const PlayerState& state);

    /// Does `play` with default options, if that only has to start another clip: the sprite is not paused, and its clip
    /// has frames to show and changes no colour. Otherwise returns false and changes nothing.
    bool try_switch_clip(Row row, ClipId clip);
    /// False if every sprite's `color` has always been white.
    [[nodiscard]] bool has_colors() const { return !shown_colors_.unused(); }

    /// What `remove` touches.
    void prefetch_timer(Row row) const;
    /// What `set` touches.
    void prefetch(Row row) const;

    [[nodiscard]] bool paused(Row row) const;
    [[nodiscard]] Hold held(Row row) const { return holds_[row]; }
    void hold(Row row, bool parent_paused, bool shares_clock);
    /// From now on, the sprite plays at this scale of wall time, in millionths. Its state does not show it.
    void set_time_scale(Row row, std::int32_t scale);
    /// 0 if the sprite is held.
    [[nodiscard]] std::int32_t time_scale(Row row) const {
        return holds_[row] == Hold::none ? time_scales_[row].millionths : 0;
    }

    /// There must be no sprites yet.
    void start_at(std::int64_t now) { now_ = now; }
    void add(const Asset& asset, const PlayerState& state);
    void remove(Row row);
    void keep(std::span<const Row> kept);
    void reserve(std::size_t rows);

    void advance(Flicks dt, StepEvents& events);
    /// Takes a sprite that stood still in the last step, of length `to`, through the part of it after `from`.
    void advance_alone(Row row, Flicks from, Flicks to, StepEvents& events);
    /// The sprites whose states the last step advanced. No other has changed its clip or colour.
    [[nodiscard]] std::span<const Row> changed() const { return changed_; }

private:
    struct TimeScale {
        std::int32_t millionths = unit_speed;
        friend bool operator==(TimeScale, TimeScale) = default;
    };

    /// As `detail::advance`, at the sprite's time scale.
    bool advance_scaled(Row row, PlayerState& state, Flicks wall, EventSink sink = {}) const;
    [[nodiscard]] PlayerState state_at(Row row, std::int64_t clock) const;
    void store(Row row, const AssetData& asset, const PlayerState& state);
    /// Each takes the sprite through the step of `wall` flicks that has just ended. The first starts from the
    /// expired countdown, and returns false, with nothing changed, if the frame graph does not lead far enough.
    bool follow_links(Row row, std::int64_t wall, StepEvents& events);
    void advance_state(Row row, std::int64_t wall, StepEvents& events);

    AssetColumn assets_;
    StateColumn states_;
    std::vector<std::int64_t, CacheAligned<std::int64_t>> countdowns_;  ///< For these three, see `FrameTimers`.
    std::vector<std::uint32_t> rates_;
    std::vector<const FrameQuads*> nodes_;
    /// For each `tick_block_size` rows, 0 if no step can change them.
    std::vector<std::uint8_t> active_blocks_;
    OptionalColumn<Hold> holds_;
    OptionalColumn<TimeScale> time_scales_;
    OptionalColumn<ColorOrWhite> shown_colors_;
    Scratch<Row> changed_;
    std::int64_t now_ = 0;
};

}  // namespace kineo::detail
