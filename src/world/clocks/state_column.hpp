#pragma once

#include <hwy/cache_control.h>

#include <vector>

#include "kineo/play/player_state.hpp"
#include "play/state.hpp"
#include "world/columns.hpp"

namespace kineo::detail {

struct ColorOrWhite {
    Color color = white;
    friend bool operator==(ColorOrWhite, ColorOrWhite) = default;
};

/// Every sprite's `PlayerState`, less its version, and with the colour aside, as few sprites have one.
class StateColumn {
public:
    [[nodiscard]] PlayerState operator[](Row row) const {
        const Packed& s = packed_[row];
        return {.passes = s.passes,
                .flags = s.flags,
                .clock = s.clock,
                .time = s.time,
                .remainder = s.remainder,
                .speed = s.speed,
                .clip_speed = s.clip_speed,
                .clip = s.clip,
                .queued = s.queued,
                .color = colors_[row].color,
                .cycles = s.cycles};
    }

    void set(Row row, const PlayerState& s, std::int64_t clock) {
        static_assert(static_cast<std::uint32_t>(Flag::all) <= 0xFFFF);
        packed_[row] = {clock,        s.time, s.cycles, s.remainder, s.speed,
                        s.clip_speed, s.clip, s.queued, s.passes,    static_cast<std::uint16_t>(s.flags)};
        colors_.set(row, {s.color});
    }

    void prefetch(Row row) const {
        hwy::Prefetch(&packed_[row].clock);
        hwy::Prefetch(&packed_[row].flags);
    }

    void add() { packed_.emplace_back(); }
    void reserve(std::size_t rows) { packed_.reserve(rows); }

    void keep(std::span<const Row> kept) {
        keep_rows(packed_, kept);
        colors_.keep(kept);
    }

private:
    struct Packed {
        std::int64_t clock, time, cycles;
        std::int32_t remainder, speed, clip_speed;
        std::uint32_t clip, queued;
        std::uint16_t passes, flags;
    };

    std::vector<Packed> packed_;
    OptionalColumn<ColorOrWhite> colors_;
};

}  // namespace kineo::detail
