#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kineo/play/events.hpp"
#include "kineo/play/player_state.hpp"
#include "world/tick_kernel.hpp"

namespace kineo::detail {

/// Why a sprite's time stands still, whatever its own state says.
enum class Hold : std::uint8_t { none, paused, sharing };

/// The playback of every sprite.
///
/// A stored state is true as of its own `clock`, and since playback is exact it can be brought up to date at any time
/// in one step. So a tick leaves states alone and moves only cursors, which hold the frame that shows. The rules run
/// just for the sprites that reach something more than a change of frame.
class Clocks {
public:
    [[nodiscard]] std::int64_t now() const { return now_; }
    [[nodiscard]] std::span<const Cursor> cursors() const { return cursors_; }
    [[nodiscard]] const PreparedFrame& frame(Row row) const { return *cursors_[row].stop->frame; }
    [[nodiscard]] const PreparedAsset& asset(Row row) const { return *frame(row).owner; }

    /// As of now.
    [[nodiscard]] PlayerState state(Row row) const;
    /// `state` is taken to be as of now.
    void set(Row row, const PreparedAsset& asset, const PlayerState& state);

    [[nodiscard]] bool paused(Row row) const;
    [[nodiscard]] Hold held(Row row) const { return holds_[row]; }
    void hold(Row row, bool parent_paused, bool shares_clock);

    void add(const PreparedAsset& asset, const PlayerState& state);
    void remove(Row row) { deadlines_[row] = no_deadline; }
    void keep(std::span<const Row> kept);
    void reserve(std::size_t rows);

    /// Appends to `events`, and for each of them its sprite to `rows`.
    void advance(Flicks dt, std::vector<Event>& events, std::vector<Row>& rows);

private:
    [[nodiscard]] PlayerState state_at(Row row, std::int64_t clock) const;

    std::vector<PlayerState> states_;
    std::vector<Deadline> deadlines_;
    std::vector<Cursor> cursors_;
    OptionalColumn<Hold> holds_;
    std::int64_t now_ = 0;
    Deadline since_epoch_ = 0;
};

}  // namespace kineo::detail
