#include "world/clocks/tick_kernel.hpp"

#include <algorithm>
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

/// Sprites are taken eight at a time, so that one byte has a bit for each that has expired.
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
    unsigned expired = 0;
    for (std::size_t i = 0; i < count; ++i) {
        countdowns[i] -= std::int64_t{rates[i]} * flicks;
        expired |= (countdowns[i] < 0 ? 1U : 0U) << i;
    }
    return expired;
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
    unsigned expired = 0;
    for (std::size_t i = 0; i < group; i += hn::Lanes(halves)) {
        const auto first = step(i);
        const auto upper_halves = hn::ConcatOdd(signed_halves, step(i + hn::Lanes(wide)), first);
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(signed_halves, hn::Lt(upper_halves, hn::Zero(signed_halves)), bits.data());
        expired |= unsigned{bits[0]} << i;
    }
    return expired;
}

#endif

HWY_INLINE std::size_t find_expired(const FrameTimers& timers, std::uint32_t flicks,
                                    std::uint16_t* HWY_RESTRICT expired) {
    std::int64_t* const countdowns = timers.countdowns;
    const std::uint32_t* const rates = timers.rates;
    const FrameQuads** const nodes = timers.nodes;
    const std::size_t whole = timers.count / group;
    std::array<std::uint8_t, tick_block_size / group + 1> masks;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < whole; ++i) {
        hwy::Prefetch(nodes + i * group);
        masks[i] = static_cast<std::uint8_t>(count_down_group(countdowns + i * group, rates + i * group, flicks));
    }
    masks[whole] = static_cast<std::uint8_t>(
        count_down_singly(countdowns + whole * group, rates + whole * group, flicks, timers.count % group));

    const hn::CappedTag<std::uint16_t, group> d;
    auto first = hn::Zero(d);
    std::uint16_t* end = expired;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i <= whole; ++i) {
        const std::uint8_t mask = masks[i];
        for (std::size_t lane = 0; lane < group; lane += hn::Lanes(d)) {
            hn::StoreU(hn::Add(first, hn::LoadU(d, &set_bits[mask][lane])), d, end + lane);
        }
        end += hwy::PopCount(mask);
        first = hn::Add(first, hn::Set(d, group));
    }
    return static_cast<std::size_t>(end - expired);
}

std::size_t tick(const FrameTimers& timers, std::uint32_t flicks, std::uint16_t* still_expired) {
    std::array<std::uint16_t, tick_block_size + group> expired;
    const std::size_t expired_count = find_expired(timers, flicks, expired.data());
    std::int64_t* const countdowns = timers.countdowns;
    const FrameQuads** const nodes = timers.nodes;
    const std::size_t first_ahead = timers.count;
    const std::size_t last = timers.count + std::min(timers.following, tick_block_size) - 1;
    std::size_t count = 0;
    HWY_UNROLL(4)
    for (std::size_t n = 0; n < expired_count; ++n) {
        // This loop reads only cached data, so it has time to fetch the next block.
        hwy::Prefetch(countdowns + std::min(first_ahead + n * group, last));

        const std::uint16_t i = expired[n];
        const FrameNode& node = as_node(nodes[i]);
        const FrameNode* const next = node.next;
        const std::int64_t left = countdowns[i] + node.next_length;
        countdowns[i] = left;
        nodes[i] = next;
        still_expired[count] = i;
        count += left < 0 ? 1 : 0;
    }
    return count;
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(tick);

std::size_t count_down(const FrameTimers& timers, std::uint32_t flicks, std::uint16_t* still_expired) {
    return HWY_DYNAMIC_DISPATCH(tick)(timers, flicks, still_expired);
}

}  // namespace kineo::detail
#endif
