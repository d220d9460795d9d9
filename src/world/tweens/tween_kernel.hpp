#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "world/columns.hpp"

// The vector code of `TweenBatch` and `LoopBatch`. The members of packs and tables are those of `Segment`,
// `KeyInterval` and `TrackMove`.
namespace kineo::detail {

inline constexpr std::size_t pack_size = 16;

/// One value for each of sixteen lanes, or for each segment of a `LoopBatch`'s loop.
template <class T>
struct alignas(sizeof(T) * pack_size) Pack : std::array<T, pack_size> {};

/// In place of a pack's first row, if the pack is not full or its rows are not consecutive.
inline constexpr Row scattered_rows = no_row;

/// Where consecutive lanes, from the start of a pack, write their values.
struct LaneOutputs {
    std::span<const Row> rows{};      ///< One for each lane.
    const Row* first_rows = nullptr;  ///< One for each pack.
    std::span<float* const> columns{};
};

struct CurvePack {
    Pack<std::uint32_t> began{};  ///< Wall time in flicks, wrapped to 32 bits.
    Pack<float> progress{};
    Pack<float> rate{};
    Pack<float> overshoot{};
};

struct EasePack {
    Pack<std::uint8_t> degree{};
    Pack<std::uint8_t> easing{};
};

struct MovePack {
    Pack<float> from{};
    Pack<float> distance{};
};

/// Consecutive lanes of a `TweenBatch`, from the start of a pack.
struct LaneBlock {
    const CurvePack* curves = nullptr;
    const EasePack* eases = nullptr;
    const MovePack* moves = nullptr;  ///< For each pack, one for each column.
    LaneOutputs outputs{};
};

inline constexpr std::size_t expired_padding = 4;

/// Lists, in order, the lanes whose segment has ended by `now`. `expired` has room for all lanes and `expired_padding`
/// more. Returns their count.
std::size_t find_expired_lanes(const Pack<std::uint32_t>* ends, std::size_t lanes, std::uint32_t now,
                               std::uint32_t* expired);

/// Writes each lane's values to its row of the columns.
void write_lanes(const LaneBlock& block, std::uint32_t now);

/// The segments of one pass. Times are counted from its start.
struct SegmentTable {
    Pack<std::uint32_t> first_time{};  ///< The first that the segment applies to. It can be after `began`.
    Pack<std::uint32_t> began{};
    Pack<float> progress{};
    Pack<float> rate{};
    Pack<float> overshoot{};
    Pack<std::int32_t> degree{};
    Pack<std::int32_t> easing{};
    std::uint32_t size = 0;
    std::uint32_t period = 0;
};

/// One track's move in each segment.
struct MoveTable {
    Pack<float> from_factor{};
    Pack<float> from_offset{};
    Pack<float> distance_factor{};
    Pack<float> distance_offset{};
};

/// Consecutive lanes of a `LoopBatch`, from the start of a pack.
struct LoopBlock {
    const SegmentTable* segments = nullptr;
    const MoveTable* moves = nullptr;  ///< One for each column.
    std::uint32_t time = 0;            ///< Added to every phase. Both are less than the period.
    const Pack<std::uint32_t>* phases = nullptr;
    const Pack<float>* bases = nullptr;  ///< For each pack, one for each column.
    LaneOutputs outputs{};
};

/// Writes each lane's values to its row of the columns.
void write_loop_lanes(const LoopBlock& block);

}  // namespace kineo::detail
