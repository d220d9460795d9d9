#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kineo/model/time.hpp"
#include "model/speed.hpp"
#include "world/columns.hpp"

namespace kineo::detail {

/// A sprite's own clock. It runs at a scale of the world's, and is exact, since it is stored only when that changes.
struct ScaledClock {
    std::int32_t scale = unit_speed;  ///< In millionths; 0 while it stands still.
    std::int32_t remainder = 0;       ///< Millionths of a flick beyond `time`.
    std::int64_t time = 0;
    std::int64_t since = 0;  ///< The world's time when it read `time`.

    /// The same clock, stored as of the world's time `now`.
    [[nodiscard]] ScaledClock at(std::int64_t now) const;

    friend bool operator==(const ScaledClock&, const ScaledClock&) = default;
};

/// How fast one sprite's time runs.
struct SpriteTime {
    std::int32_t scale = unit_speed;  ///< Its own, in millionths.
    bool graph_waits = false;         ///< Its animator has had its one update since the clock stood still.
    bool listed = false;              ///< It is among the frozen rows.
    Flicks frozen_for{};              ///< What is left of its own freeze.
    ScaledClock clock{};              ///< Its scale is the product of the sprite's own and its ancestors'.

    friend bool operator==(const SpriteTime&, const SpriteTime&) = default;
};

/// A sprite whose time starts again inside a step.
struct Thaw {
    Row row = no_row;
    Flicks at{};  ///< From the start of the step.
};

/// The time scales and freezes of the sprites. A step costs a subtraction for each that has a freeze of its own.
class TimeScales {
public:
    [[nodiscard]] const SpriteTime& operator[](Row row) const { return times_[row]; }
    /// What the sprite's clock reads at the world's time `now`.
    [[nodiscard]] std::int64_t clock(Row row, std::int64_t now) const {
        return times_.unused() ? now : times_[row].clock.at(now).time;
    }

    /// Replaces all of the sprite's, as from a saved world, and keeps track of whether it is listed.
    void set(Row row, SpriteTime time);
    void set_scale(Row row, std::int32_t scale);
    /// Replaces what is left of the sprite's freeze.
    void freeze(Row row, Flicks duration);
    /// Works out the scale of the sprite's clock, from `now` on. `parent` may be `no_row`. True if it has changed.
    bool inherit(Row row, Row parent, std::int64_t now);
    void set_graph_waits(Row row, bool waits);

    /// Counts a step off the freezes, and gives those that end in it, earliest first. Each is left frozen, for the
    /// caller to end in that order with `freeze(row, {})`.
    [[nodiscard]] std::span<const Thaw> count_down(Flicks dt);

    void remove(Row row) { set(row, {}); }
    /// `new_rows` gives each old row's new one.
    void keep(std::span<const Row> kept, std::span<const Row> new_rows);

private:
    OptionalColumn<SpriteTime> times_;
    std::vector<Row> frozen_;  ///< It may still have rows whose freeze was ended since the last step.
    Scratch<Thaw> thaws_;
};

}  // namespace kineo::detail
