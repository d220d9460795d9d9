#include "world/clocks/tick_kernel.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/clocks/tick_kernel.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Sprites are taken in groups, whose due ones are the bits of a byte.
constexpr std::size_t group = 8;
using Positions = std::array<std::uint16_t, group>;

/// For each byte, the positions of its set bits. Highway 1.0's CompressStore would do, but under GCC it copies its own
/// table to the stack at every call.
alignas(16) constexpr auto set_bits = [] {
    std::array<Positions, 256> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
        std::size_t count = 0;
        for (std::uint16_t bit = 0; bit < group; ++bit) {
            if ((mask >> bit & 1) != 0) table[mask][count++] = bit;
        }
    }
    return table;
}();

HWY_INLINE unsigned count_down_singly(std::int64_t* countdowns, const std::uint32_t* rates, std::uint32_t flicks,
                                      std::size_t count) {
    unsigned due = 0;
    for (std::size_t i = 0; i < count; ++i) {
        countdowns[i] -= std::int64_t{rates[i]} * flicks;
        due |= (countdowns[i] < 0 ? 1U : 0U) << i;
    }
    return due;
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE unsigned count_down_group(std::int64_t* countdowns, const std::uint32_t* rates, std::uint32_t flicks) {
    return count_down_singly(countdowns, rates, flicks, group);
}

#else

HWY_INLINE unsigned count_down_group(std::int64_t* countdowns, const std::uint32_t* rates, std::uint32_t flicks) {
    const hn::CappedTag<std::int64_t, group / 2> wide;
    const hn::Repartition<std::uint32_t, decltype(wide)> halves;
    const hn::RebindToSigned<decltype(halves)> signed_halves;
    const auto step = [&](std::size_t i) HWY_ATTR {
        const auto rate = hn::PromoteTo(hn::RebindToUnsigned<decltype(wide)>{},
                                        hn::LoadU(hn::Rebind<std::uint32_t, decltype(wide)>{}, rates + i));
        const auto spent = hn::MulEven(hn::BitCast(halves, rate), hn::Set(halves, flicks));
        const auto left = hn::Sub(hn::LoadU(wide, countdowns + i), hn::BitCast(wide, spent));
        hn::StoreU(left, wide, countdowns + i);
        return hn::BitCast(signed_halves, left);
    };
    unsigned due = 0;
    for (std::size_t i = 0; i < group; i += hn::Lanes(halves)) {
        const auto first = step(i);
        const auto upper_halves = hn::ConcatOdd(signed_halves, step(i + hn::Lanes(wide)), first);
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(signed_halves, hn::Lt(upper_halves, hn::Zero(signed_halves)), bits.data());
        due |= unsigned{bits[0]} << i;
    }
    return due;
}

#endif

HWY_INLINE std::size_t find_due(const Cursors& cursors, std::uint32_t flicks, std::uint16_t* HWY_RESTRICT due) {
    std::int64_t* const countdowns = cursors.countdowns;
    const std::uint32_t* const rates = cursors.rates;
    const FrameQuads** const nodes = cursors.nodes;
    const std::size_t whole = cursors.count / group;
    std::array<std::uint8_t, tick_block / group + 1> masks;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < whole; ++i) {
        hwy::Prefetch(nodes + i * group);
        masks[i] = static_cast<std::uint8_t>(count_down_group(countdowns + i * group, rates + i * group, flicks));
    }
    masks[whole] = static_cast<std::uint8_t>(
        count_down_singly(countdowns + whole * group, rates + whole * group, flicks, cursors.count % group));

    const hn::CappedTag<std::uint16_t, group> d;
    auto first = hn::Zero(d);
    std::uint16_t* end = due;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i <= whole; ++i) {
        const std::uint8_t mask = masks[i];
        for (std::size_t lane = 0; lane < group; lane += hn::Lanes(d)) {
            hn::StoreU(hn::Add(first, hn::LoadU(d, &set_bits[mask][lane])), d, end + lane);
        }
        end += hwy::PopCount(mask);
        first = hn::Add(first, hn::Set(d, group));
    }
    return static_cast<std::size_t>(end - due);
}

std::size_t tick(const Cursors& cursors, std::uint32_t flicks, std::uint16_t* still_due) {
    std::array<std::uint16_t, tick_block + group> due;
    const std::size_t due_count = find_due(cursors, flicks, due.data());
    std::int64_t* const countdowns = cursors.countdowns;
    const FrameQuads** const nodes = cursors.nodes;
    std::size_t count = 0;
    const auto step = [&](std::size_t i) HWY_ATTR {
        const FrameNode& node = as_node(nodes[i]);
        const FrameNode* const next = node.next;
        const std::int64_t left = countdowns[i] + node.next_length;
        countdowns[i] = left;
        nodes[i] = next;
        if (HWY_UNLIKELY(left < 0)) still_due[count++] = static_cast<std::uint16_t>(i);
    };
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < due_count; ++i) step(due[i]);
    return count;
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(tick);

std::size_t count_down(const Cursors& cursors, std::uint32_t flicks, std::uint16_t* still_due) {
    return HWY_DYNAMIC_DISPATCH(tick)(cursors, flicks, still_due);
}

}  // namespace kineo::detail
#endif
