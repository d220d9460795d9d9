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
using Unsigned = hn::RebindToUnsigned<Floats>;

/// Negative for a time that is still to come.
HWY_INLINE hn::Vec<Ints> time_since(const std::uint32_t* times, std::uint32_t now) {
    return hn::BitCast(Ints{}, hn::Sub(hn::Set(Unsigned{}, now), hn::Load(Unsigned{}, times)));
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

/// Stores one track's values for a vector of lanes, starting at `lane`.
HWY_INLINE void store(hn::Vec<Floats> values, const LaneOutputs& outputs, std::size_t track, std::size_t lane) {
    const Floats d;
    float* column = outputs.columns[track];
    if (const Row first_row = outputs.first_rows[lane / pack_size]; HWY_LIKELY(first_row != scattered_rows)) {
        return hn::StoreU(values, d, column + first_row + lane % pack_size);
    }
    Pack<float> scattered;
    hn::Store(values, d, scattered.data());
    const std::size_t count = std::min(hn::Lanes(d), outputs.rows.size() - lane);
    for (std::size_t i = 0; i < count; ++i) column[outputs.rows[lane + i]] = scattered[i];
}

std::size_t find_expired(const Pack<std::uint32_t>* ends, std::size_t lanes, std::uint32_t now,
                         std::uint32_t* HWY_RESTRICT expired) {
    // Few lanes expire, and which is unpredictable: gather a bit for each of 64, and list them several at a time.
    constexpr std::uint64_t last_bit = std::uint64_t{1} << 63;
    const Ints d;
    std::size_t count = 0;
    for (std::size_t first = 0; first < lanes; first += 64) {
        const std::size_t size = std::min<std::size_t>(64, lanes - first);
        std::uint64_t running = 0;
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
            const auto since_end = time_since(&ends[(first + i) / pack_size][i % pack_size], now);
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(d, hn::Lt(since_end, hn::Zero(d)), bits.data());
            running |= (std::uint64_t{bits[0]} | std::uint64_t{bits[1]} << 8) << i;
        }
        std::uint64_t over = ~running & (~std::uint64_t{0} >> (64 - size));
        std::uint32_t* out = expired + count;
        count += hwy::PopCount(over);
        do {
            for (std::size_t i = 0; i < expired_padding; ++i, over &= over - 1) {
                *out++ = static_cast<std::uint32_t>(first + hwy::Num0BitsBelowLS1Bit_Nonzero64(over | last_bit));
            }
        } while (over != 0);
    }
    return count;
}

void write(const LaneBlock& lanes, std::uint32_t now) {
    const Floats d;
    const LaneBlock block = lanes;  // A copy, since the compiler must assume that vector stores alias the original.
    const std::size_t tracks = block.outputs.columns.size();
    for (std::size_t lane = 0; lane < block.outputs.rows.size(); lane += hn::Lanes(d)) {
        const std::size_t pack = lane / pack_size;
        const std::size_t at = lane % pack_size;
        const CurvePack& curves = block.curves[pack];
        const auto time = hn::ConvertTo(d, time_since(&curves.began[at], now));
        const auto progress = hn::Add(hn::Load(d, &curves.progress[at]), hn::Mul(time, hn::Load(d, &curves.rate[at])));
        const auto weight = ease(d, progress, hn::Load(d, &curves.overshoot[at]), widen(&block.eases[pack].degree[at]),
                                 widen(&block.eases[pack].easing[at]));
        for (std::size_t track = 0; track < tracks; ++track) {
            const MovePack& moves = block.moves[pack * tracks + track];
            const auto values =
                hn::Add(hn::Load(d, &moves.from[at]), hn::Mul(hn::Load(d, &moves.distance[at]), weight));
            store(values, block.outputs, track, lane);
        }
    }
}

/// `table[index]` in each lane. With `OneVector`, the table's `size` entries fit in one vector.
template <bool OneVector, class T, class D = hn::Rebind<T, Floats>>
HWY_INLINE hn::Vec<D> look_up(const Pack<T>& table, std::size_t size, hn::Vec<Ints> index) {
    const D d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    const auto indices = hn::IndicesFromVec(d, OneVector ? index : hn::And(index, hn::Set(Ints{}, lanes - 1)));
    auto found = hn::TableLookupLanes(hn::Load(d, table.data()), indices);
    for (int first = lanes; !OneVector && first < static_cast<int>(size); first += lanes) {
        const auto is_earlier = hn::RebindMask(d, hn::Lt(index, hn::Set(Ints{}, first)));
        found = hn::IfThenElse(is_earlier, found, hn::TableLookupLanes(hn::Load(d, table.data() + first), indices));
    }
    return found;
}

template <bool OneVector>
HWY_INLINE void write_loop_as(const LoopBlock block) {
    const Floats d;
    const Unsigned times;
    const SegmentTable segments = *block.segments;
    const std::size_t tracks = block.outputs.columns.size();
    const auto until_wrap = hn::Set(times, segments.period - block.time);
    for (std::size_t lane = 0; lane < block.outputs.rows.size(); lane += hn::Lanes(d)) {
        const std::size_t pack = lane / pack_size;
        const std::size_t at = lane % pack_size;
        const auto phase = hn::Load(times, &block.phases[pack][at]);
        const auto time = hn::Add(hn::Sub(phase, until_wrap),
                                  hn::IfThenElseZero(hn::Lt(phase, until_wrap), hn::Set(times, segments.period)));
        auto index = hn::Set(Ints{}, static_cast<int>(segments.size) - 1);
        for (std::size_t i = 1; i < segments.size; ++i) {
            const auto is_earlier = hn::RebindMask(Ints{}, hn::Lt(time, hn::Set(times, segments.first_time[i])));
            index = hn::IfThenElse(is_earlier, hn::Sub(index, hn::Set(Ints{}, 1)), index);
        }
        const auto of_segment = [&](const auto& table)
                                    HWY_ATTR { return look_up<OneVector>(table, segments.size, index); };

        const auto elapsed = hn::ConvertTo(d, hn::BitCast(Ints{}, hn::Sub(time, of_segment(segments.began))));
        const auto progress = hn::Add(of_segment(segments.progress), hn::Mul(elapsed, of_segment(segments.rate)));
        const auto weight =
            ease(d, progress, of_segment(segments.overshoot), of_segment(segments.degree), of_segment(segments.easing));
        for (std::size_t track = 0; track < tracks; ++track) {
            const MoveTable& moves = block.moves[track];
            const auto base = hn::Load(d, &block.bases[pack * tracks + track][at]);
            const auto from = hn::Add(hn::Mul(base, of_segment(moves.from_factor)), of_segment(moves.from_offset));
            const auto distance =
                hn::Add(hn::Mul(base, of_segment(moves.distance_factor)), of_segment(moves.distance_offset));
            store(hn::Add(from, hn::Mul(distance, weight)), block.outputs, track, lane);
        }
    }
}

void write_loop(const LoopBlock& block) {
    if (block.segments->size <= hn::Lanes(Floats{})) return write_loop_as<true>(block);
    write_loop_as<false>(block);
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(find_expired);
HWY_EXPORT(write);
HWY_EXPORT(write_loop);

std::size_t find_expired_lanes(const Pack<std::uint32_t>* ends, std::size_t lanes, std::uint32_t now,
                               std::uint32_t* expired) {
    return HWY_DYNAMIC_DISPATCH(find_expired)(ends, lanes, now, expired);
}

void write_lanes(const LaneBlock& block, std::uint32_t now) { HWY_DYNAMIC_DISPATCH(write)(block, now); }
void write_loop_lanes(const LoopBlock& block) { HWY_DYNAMIC_DISPATCH(write_loop)(block); }

}  // namespace kineo::detail
#endif
