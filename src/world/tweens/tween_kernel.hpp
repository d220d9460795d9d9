#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "world/columns.hpp"

// The vector code of `TweenBatch` and `LoopBatch`. The members of packs and tables are those of `Segment` and
// `TrackMove`.
namespace kineo::detail {

inline constexpr std::size_t pack_size = 8;

/// One value for each of eight lanes of a `TweenBatch`.
template <class T>
using Pack = std::array<T, pack_size>;

/// Wall time in flicks, wrapped to 32 bits.
struct alignas(64) TimerPack {
    Pack<std::uint32_t> began{};
    Pack<std::int32_t> length{};
};

struct CurvePack {
    Pack<float> progress{};
    Pack<float> rate{};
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

/// Lists, in order, the lanes whose segment is over. `due` has room for all lanes. Returns their count.
std::size_t find_due_lanes(const LaneBlock& block, std::uint32_t now, std::uint32_t* due);

/// Writes each lane's values to its row of the columns.
void write_lanes(const LaneBlock& block, std::uint32_t now);

inline constexpr std::size_t loop_pack_size = 16;

/// One value for each of sixteen lanes of a `LoopBatch`, or for each segment of its loop.
template <class T>
struct alignas(64) LoopPack : std::array<T, loop_pack_size> {};

/// The segments of one pass. Times are counted from its start.
struct SegmentTable {
    LoopPack<std::uint32_t> first_time{};  ///< The first that the segment applies to. It can be after `began`.
    LoopPack<std::uint32_t> began{};
    LoopPack<float> progress{};
    LoopPack<float> rate{};
    LoopPack<float> overshoot{};
    LoopPack<std::int32_t> degree{};
    LoopPack<std::int32_t> easing{};
    std::uint32_t size = 0;
    std::uint32_t period = 0;
};

/// One track's move in each segment.
struct MoveTable {
    LoopPack<float> from_factor{};
    LoopPack<float> from_offset{};
    LoopPack<float> distance_factor{};
    LoopPack<float> distance_offset{};
};

/// Consecutive lanes of a `LoopBatch`, from the start of a pack.
struct LoopBlock {
    static constexpr Row scattered = 0xFFFF'FFFF;

    const SegmentTable* segments = nullptr;
    const MoveTable* moves = nullptr;  ///< One for each column.
    std::uint32_t time = 0;            ///< Added to every phase. Both are less than the period.
    std::span<const Row> rows{};       ///< One for each lane.
    /// For each pack, its first row if it is full and its rows are consecutive; else `scattered`.
    const Row* first_rows = nullptr;
    const LoopPack<std::uint32_t>* phases = nullptr;
    const LoopPack<float>* bases = nullptr;  ///< For each pack, one for each column.
    std::span<float* const> columns{};
};

/// Writes each lane's values to its row of the columns.
void write_loop_lanes(const LoopBlock& block);

}  // namespace kineo::detail
