#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "world/columns.hpp"

// A lane is one group of one run. The vector code sees only the stretch that a lane is on, in packs of eight lanes.
namespace kineo::detail {

inline constexpr std::size_t pack_size = 8;

template <class T>
using Pack = std::array<T, pack_size>;

/// The longest that a lane goes without being looked at: 1.5 s.
inline constexpr std::int32_t horizon = (1 << 30) - 1;

/// Wall time in flicks, wrapped to 32 bits. A stretch is never longer than `horizon`.
struct alignas(64) TimerPack {
    Pack<std::uint32_t> began{};
    Pack<std::int32_t> length{};
};

/// See `Polynomial`.
struct CurvePack {
    Pack<float> progress{};  ///< As the stretch began.
    Pack<float> rate{};      ///< Progress for each flick.
    Pack<float> overshoot{};
    Pack<std::uint8_t> degree{};
    Pack<std::uint8_t> easing{};
    Pack<Row> rows{};
};

struct alignas(64) MovePack {
    Pack<float> from{};
    Pack<float> distance{};
};

/// Consecutive lanes, from the start of a pack.
struct LaneBlock {
    std::size_t lanes = 0;
    const TimerPack* timers = nullptr;
    const CurvePack* curves = nullptr;
    const MovePack* moves = nullptr;  ///< For each pack, one for each column.
    std::span<float* const> columns{};
};

/// Lists, in order, the lanes whose stretch is over. `due` has room for all. Returns how many they are.
std::size_t find_due_lanes(const LaneBlock& block, std::uint32_t now, std::uint32_t* due);

/// Writes each lane's values to its row of the columns.
void write_lanes(const LaneBlock& block, std::uint32_t now);

}  // namespace kineo::detail
