#include "world/time_scales.hpp"

#include <algorithm>
#include <utility>

#include "model/sort.hpp"
#include "play/state.hpp"

namespace kineo::detail {

// Unsigned, since clocks wrap.
ScaledClock ScaledClock::at(std::int64_t now) const {
    constexpr std::uint64_t unit = unit_speed;
    const auto wall = static_cast<std::uint64_t>(clock_gap(since, now).count());
    const auto rate = static_cast<std::uint64_t>(scale);
    const std::uint64_t fine = wall % unit * rate + static_cast<std::uint64_t>(remainder);
    const auto gained = static_cast<std::int64_t>(wall / unit * rate + fine / unit);
    return {scale, static_cast<std::int32_t>(fine % unit), clock_after(time, gained), now};
}

void TimeScales::set(Row row, SpriteTime time) {
    freeze(row, time.frozen_for);
    time.listed = times_[row].listed;
    times_.set(row, time);
}

void TimeScales::set_scale(Row row, std::int32_t scale) {
    if (scale != times_[row].scale) times_.edit(row).scale = scale;
}

void TimeScales::freeze(Row row, Flicks duration) {
    if (duration == times_[row].frozen_for) return;
    SpriteTime& time = times_.edit(row);
    time.frozen_for = duration;
    if (!std::exchange(time.listed, true)) frozen_.push_back(row);
}

bool TimeScales::inherit(Row row, Row parent, std::int64_t now) {
    const std::int32_t own = times_[row].frozen_for > Flicks{} ? 0 : times_[row].scale;
    const std::int32_t scale = scaled_speed(own, times_[parent].clock.scale);
    if (scale == times_[row].clock.scale) return false;
    SpriteTime& time = times_.edit(row);
    time.clock = time.clock.at(now);
    time.clock.scale = scale;
    time.graph_waits = false;
    return true;
}

void TimeScales::set_graph_waits(Row row, bool waits) {
    if (waits != times_[row].graph_waits) times_.edit(row).graph_waits = waits;
}

std::span<const Thaw> TimeScales::count_down(Flicks dt) {
    thaws_.clear();
    std::erase_if(frozen_, [&](Row row) {
        SpriteTime& time = times_.edit(row);
        time.listed = time.frozen_for > Flicks{};
        return !time.listed;
    });
    for (const Row row : frozen_) {
        Flicks& left = times_.edit(row).frozen_for;
        if (left > dt) {
            left -= dt;
        } else {
            thaws_.push_back({row, left});
        }
    }
    sort_range(thaws_, {}, [](const Thaw& thaw) { return std::pair{thaw.at, thaw.row}; });
    return thaws_;
}

void TimeScales::keep(std::span<const Row> kept, std::span<const Row> new_rows) {
    times_.keep(kept);
    renumber(frozen_, new_rows);
}

}  // namespace kineo::detail
