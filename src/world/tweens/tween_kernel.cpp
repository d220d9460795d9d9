#include "world/tweens/tween_kernel.hpp"

#include <algorithm>

#include "model/polynomial.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/tweens/tween_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, pack_size>;
using Ints = hn::RebindToSigned<Floats>;
using Rows = hn::RebindToUnsigned<Floats>;

HWY_INLINE hn::Vec<Ints> elapsed(const TimerPack& timers, std::size_t at, std::uint32_t now) {
    return hn::BitCast(Ints{}, hn::Sub(hn::Set(Rows{}, now), hn::LoadU(Rows{}, &timers.began[at])));
}

HWY_INLINE hn::Vec<Ints> widen(const std::uint8_t* bytes) {
    return hn::PromoteTo(Ints{}, hn::LoadU(hn::Rebind<std::uint8_t, Ints>{}, bytes));
}

/// As `Ease::operator()`, for a `Polynomial`.
template <class D, class Vec = hn::Vec<D>, class Integers = hn::RebindToSigned<D>>
HWY_INLINE Vec ease(D d, Vec progress, Vec overshoot, hn::Vec<Integers> degree, hn::Vec<Integers> easing) {
    const auto one = hn::Set(d, 1);
    const auto half = hn::Set(d, 0.5F);
    const auto is_out = hn::RebindMask(d, hn::Eq(easing, hn::Set(Integers{}, static_cast<int>(Easing::out))));
    const auto is_mirrored = hn::RebindMask(d, hn::Eq(easing, hn::Set(Integers{}, static_cast<int>(Easing::in_out))));
    const auto reversed = hn::Or(is_out, hn::And(is_mirrored, hn::Gt(progress, half)));

    auto p = hn::IfThenElse(reversed, hn::Sub(one, progress), progress);
    p = hn::Add(p, hn::IfThenElseZero(is_mirrored, p));
    auto value = hn::Mul(p, hn::Add(one, hn::Mul(overshoot, hn::Sub(p, one))));
    for (int power = 1; power < highest_degree; ++power) {
        const auto wants_more = hn::RebindMask(d, hn::Gt(degree, hn::Set(Integers{}, power)));
        if (power > 1 && hn::AllFalse(d, wants_more)) break;
        value = hn::Mul(value, hn::IfThenElse(wants_more, p, one));
    }
    value = hn::Mul(value, hn::IfThenElse(is_mirrored, half, one));
    return hn::IfThenElse(reversed, hn::Sub(one, value), value);
}

std::size_t find_due(const LaneBlock& block, std::uint32_t now, std::uint32_t* HWY_RESTRICT due) {
    // Few lanes are due, and which is unpredictable: gather a bit for each, and branch once for 64.
    const Ints d;
    std::size_t count = 0;
    for (std::size_t first = 0; first < block.lanes; first += 64) {
        const std::size_t lanes = std::min<std::size_t>(64, block.lanes - first);
        std::uint64_t running = 0;
        for (std::size_t i = 0; i < lanes; i += hn::Lanes(d)) {
            const TimerPack& timers = block.timers[(first + i) / pack_size];
            std::array<std::uint8_t, 8> bits{};
            const auto length = hn::LoadU(d, &timers.length[i % pack_size]);
            hn::StoreMaskBits(d, hn::Lt(elapsed(timers, i % pack_size, now), length), bits.data());
            running |= std::uint64_t{bits[0]} << i;
        }
        for (std::uint64_t over = ~running & (~std::uint64_t{0} >> (64 - lanes)); over != 0; over &= over - 1) {
            due[count++] = static_cast<std::uint32_t>(first + hwy::Num0BitsBelowLS1Bit_Nonzero64(over));
        }
    }
    return count;
}

void write(const LaneBlock& lanes, std::uint32_t now) {
    const Floats d;
    const LaneBlock block = lanes;  // A copy, since the compiler must assume that vector stores alias the original.
    const std::size_t tracks = block.columns.size();
    for (std::size_t lane = 0; lane < block.lanes; lane += hn::Lanes(d)) {
        const std::size_t pack = lane / pack_size;
        const std::size_t at = lane % pack_size;
        const CurvePack& curves = block.curves[pack];
        const auto time = hn::ConvertTo(d, elapsed(block.timers[pack], at, now));
        const auto progress =
            hn::Add(hn::LoadU(d, &curves.progress[at]), hn::Mul(time, hn::LoadU(d, &curves.rate[at])));
        const auto weight = ease(d, progress, hn::LoadU(d, &curves.overshoot[at]), widen(&curves.degree[at]),
                                 widen(&curves.easing[at]));
        const MovePack* moves = block.moves + pack * tracks;
        const auto values = [&](std::size_t track) HWY_ATTR {
            return hn::Add(hn::LoadU(d, &moves[track].from[at]),
                           hn::Mul(hn::LoadU(d, &moves[track].distance[at]), weight));
        };

        const Row* rows = &curves.rows[at];
        const Row first_row = rows[0];
        const std::size_t count = std::min(hn::Lanes(d), block.lanes - lane);
        const auto offsets = hn::Sub(hn::LoadU(Rows{}, rows), hn::Set(Rows{}, first_row));
        if (count == hn::Lanes(d) && hn::AllTrue(Rows{}, hn::Eq(offsets, hn::Iota(Rows{}, 0)))) {
            for (std::size_t track = 0; track < tracks; ++track) {
                hn::StoreU(values(track), d, block.columns[track] + first_row);
            }
            continue;
        }
        for (std::size_t track = 0; track < tracks; ++track) {
            Pack<float> scattered;
            hn::StoreU(values(track), d, scattered.data());
            float* column = block.columns[track];
            HWY_UNROLL(8)
            for (std::size_t i = 0; i < count; ++i) column[rows[i]] = scattered[i];
        }
    }
}

using LoopFloats = hn::CappedTag<float, loop_pack_size>;
using LoopInts = hn::RebindToSigned<LoopFloats>;
using LoopTimes = hn::RebindToUnsigned<LoopFloats>;

/// `table[index]` in each lane. With `OneVector`, the table's `size` entries fit in one vector.
template <bool OneVector, class T, class D = hn::Rebind<T, LoopFloats>>
HWY_INLINE hn::Vec<D> look_up(const LoopPack<T>& table, std::size_t size, hn::Vec<LoopInts> index) {
    const D d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    const auto indices = hn::IndicesFromVec(d, OneVector ? index : hn::And(index, hn::Set(LoopInts{}, lanes - 1)));
    auto found = hn::TableLookupLanes(hn::Load(d, table.data()), indices);
    for (int first = lanes; !OneVector && first < static_cast<int>(size); first += lanes) {
        const auto is_earlier = hn::RebindMask(d, hn::Lt(index, hn::Set(LoopInts{}, first)));
        found = hn::IfThenElse(is_earlier, found, hn::TableLookupLanes(hn::Load(d, table.data() + first), indices));
    }
    return found;
}

template <bool OneVector>
HWY_INLINE void write_loop_as(const LoopBlock block) {
    const LoopFloats d;
    const LoopTimes times;
    const SegmentTable segments = *block.segments;
    const std::size_t tracks = block.columns.size();
    const auto until_wrap = hn::Set(times, segments.period - block.time);
    for (std::size_t lane = 0; lane < block.rows.size(); lane += hn::Lanes(d)) {
        const std::size_t pack = lane / loop_pack_size;
        const std::size_t at = lane % loop_pack_size;
        const auto phase = hn::Load(times, &block.phases[pack][at]);
        const auto time = hn::Add(hn::Sub(phase, until_wrap),
                                  hn::IfThenElseZero(hn::Lt(phase, until_wrap), hn::Set(times, segments.period)));
        auto index = hn::Set(LoopInts{}, static_cast<int>(segments.size) - 1);
        for (std::size_t i = 1; i < segments.size; ++i) {
            const auto is_earlier = hn::RebindMask(LoopInts{}, hn::Lt(time, hn::Set(times, segments.first_time[i])));
            index = hn::IfThenElse(is_earlier, hn::Sub(index, hn::Set(LoopInts{}, 1)), index);
        }
        const auto of_segment = [&](const auto& table)
                                    HWY_ATTR { return look_up<OneVector>(table, segments.size, index); };

        const auto elapsed = hn::ConvertTo(d, hn::BitCast(LoopInts{}, hn::Sub(time, of_segment(segments.began))));
        const auto progress = hn::Add(of_segment(segments.progress), hn::Mul(elapsed, of_segment(segments.rate)));
        const auto weight =
            ease(d, progress, of_segment(segments.overshoot), of_segment(segments.degree), of_segment(segments.easing));
        const Row first_row = block.first_rows[pack];
        for (std::size_t track = 0; track < tracks; ++track) {
            const MoveTable& moves = block.moves[track];
            const auto base = hn::Load(d, &block.bases[pack * tracks + track][at]);
            const auto from = hn::Add(hn::Mul(base, of_segment(moves.from_factor)), of_segment(moves.from_offset));
            const auto distance =
                hn::Add(hn::Mul(base, of_segment(moves.distance_factor)), of_segment(moves.distance_offset));
            const auto values = hn::Add(from, hn::Mul(distance, weight));
            float* column = block.columns[track];
            if (HWY_LIKELY(first_row != LoopBlock::scattered)) {
                hn::StoreU(values, d, column + first_row + at);
                continue;
            }
            LoopPack<float> scattered;
            hn::Store(values, d, scattered.data());
            const std::size_t count = std::min(hn::Lanes(d), block.rows.size() - lane);
            for (std::size_t i = 0; i < count; ++i) column[block.rows[lane + i]] = scattered[i];
        }
    }
}

void write_loop(const LoopBlock& block) {
    if (block.segments->size <= hn::Lanes(LoopFloats{})) return write_loop_as<true>(block);
    write_loop_as<false>(block);
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(find_due);
HWY_EXPORT(write);
HWY_EXPORT(write_loop);

std::size_t find_due_lanes(const LaneBlock& block, std::uint32_t now, std::uint32_t* due) {
    return HWY_DYNAMIC_DISPATCH(find_due)(block, now, due);
}

void write_lanes(const LaneBlock& block, std::uint32_t now) { HWY_DYNAMIC_DISPATCH(write)(block, now); }
void write_loop_lanes(const LoopBlock& block) { HWY_DYNAMIC_DISPATCH(write_loop)(block); }

}  // namespace kineo::detail
#endif
