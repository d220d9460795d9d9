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

HWY_INLINE hn::Vec<Floats> ease(const CurvePack& curves, std::size_t at, hn::Vec<Floats> progress) {
    const Floats d;
    const auto one = hn::Set(d, 1);
    const auto half = hn::Set(d, 0.5F);
    const auto easing = widen(&curves.easing[at]);
    const auto is_out = hn::RebindMask(d, hn::Eq(easing, hn::Set(Ints{}, static_cast<int>(Easing::out))));
    const auto is_mirrored = hn::RebindMask(d, hn::Eq(easing, hn::Set(Ints{}, static_cast<int>(Easing::in_out))));
    const auto turned = hn::Or(is_out, hn::And(is_mirrored, hn::Gt(progress, half)));

    auto p = hn::IfThenElse(turned, hn::Sub(one, progress), progress);
    p = hn::Add(p, hn::IfThenElseZero(is_mirrored, p));
    auto value = hn::Mul(p, hn::Add(one, hn::Mul(hn::LoadU(d, &curves.overshoot[at]), hn::Sub(p, one))));
    const auto degree = widen(&curves.degree[at]);
    for (int power = 1; power < highest_degree; ++power) {
        const auto wants_more = hn::RebindMask(d, hn::Gt(degree, hn::Set(Ints{}, power)));
        if (power > 1 && hn::AllFalse(d, wants_more)) break;
        value = hn::Mul(value, hn::IfThenElse(wants_more, p, one));
    }
    value = hn::Mul(value, hn::IfThenElse(is_mirrored, half, one));
    return hn::IfThenElse(turned, hn::Sub(one, value), value);
}

std::size_t find_due(const LaneBlock& block, std::uint32_t now, std::uint32_t* HWY_RESTRICT due) {
    // Few lanes are due, and which is unpredictable: gather a bit for each, and branch once for 64.
    const Ints d;
    std::size_t count = 0;
    for (std::size_t first = 0; first < block.lanes; first += 64) {
        const std::size_t lanes = std::min<std::size_t>(64, block.lanes - first);
        std::uint64_t going = 0;
        for (std::size_t i = 0; i < lanes; i += hn::Lanes(d)) {
            const TimerPack& timers = block.timers[(first + i) / pack_size];
            std::array<std::uint8_t, 8> bits{};
            const auto length = hn::LoadU(d, &timers.length[i % pack_size]);
            hn::StoreMaskBits(d, hn::Lt(elapsed(timers, i % pack_size, now), length), bits.data());
            going |= std::uint64_t{bits[0]} << i;
        }
        for (std::uint64_t over = ~going & (~std::uint64_t{0} >> (64 - lanes)); over != 0; over &= over - 1) {
            due[count++] = static_cast<std::uint32_t>(first + hwy::Num0BitsBelowLS1Bit_Nonzero64(over));
        }
    }
    return count;
}

void write(const LaneBlock& lanes, std::uint32_t now) {
    const Floats d;
    const LaneBlock block = lanes;  // A vector store might alias the original, for all the compiler knows.
    const std::size_t tracks = block.columns.size();
    for (std::size_t lane = 0; lane < block.lanes; lane += hn::Lanes(d)) {
        const std::size_t pack = lane / pack_size;
        const std::size_t at = lane % pack_size;
        const CurvePack& curves = block.curves[pack];
        const auto time = hn::ConvertTo(d, elapsed(block.timers[pack], at, now));
        const auto amount = ease(
            curves, at, hn::Add(hn::LoadU(d, &curves.progress[at]), hn::Mul(time, hn::LoadU(d, &curves.rate[at]))));
        const MovePack* moves = block.moves + pack * tracks;
        const auto values = [&](std::size_t track) HWY_ATTR {
            return hn::Add(hn::LoadU(d, &moves[track].from[at]),
                           hn::Mul(hn::LoadU(d, &moves[track].distance[at]), amount));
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

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(find_due);
HWY_EXPORT(write);

std::size_t find_due_lanes(const LaneBlock& block, std::uint32_t now, std::uint32_t* due) {
    return HWY_DYNAMIC_DISPATCH(find_due)(block, now, due);
}

void write_lanes(const LaneBlock& block, std::uint32_t now) { HWY_DYNAMIC_DISPATCH(write)(block, now); }

}  // namespace kineo::detail
#endif
