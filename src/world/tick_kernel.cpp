#include "world/tick_kernel.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/tick_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// For each 8-bit mask, the positions of its set bits. Highway 1.0's CompressStore would do, but under GCC it copies
/// its own table to the stack at every call.
constexpr auto set_bits = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
        std::size_t count = 0;
        for (std::uint8_t bit = 0; bit < 8; ++bit) {
            if ((mask >> bit & 1) != 0) table[mask][count++] = bit;
        }
    }
    return table;
}();

HWY_INLINE std::size_t find_due(std::span<const Deadline> deadlines, Deadline now, Row* HWY_RESTRICT due) {
    const hn::CappedTag<Deadline, 8> d;
    const hn::RebindToUnsigned<decltype(d)> du;
    const hn::Rebind<std::uint8_t, decltype(d)> bytes;
    const std::size_t lanes = hn::Lanes(d);
    const auto limit = hn::Set(d, now + 1);
    auto first_row = hn::Zero(du);
    std::size_t count = 0;
    std::size_t i = 0;
    HWY_UNROLL(4)
    for (const std::size_t whole = deadlines.size() / lanes * lanes; i < whole; i += lanes) {
        const auto is_due = hn::Lt(hn::LoadU(d, &deadlines[i]), limit);
        std::array<std::uint8_t, 8> mask{};
        hn::StoreMaskBits(d, is_due, mask.data());
        hn::StoreU(hn::Add(first_row, hn::PromoteTo(du, hn::LoadU(bytes, set_bits[mask[0]].data()))), du, due + count);
        count += hn::CountTrue(d, is_due);
        first_row = hn::Add(first_row, hn::Set(du, static_cast<Row>(lanes)));
    }
    for (; i < deadlines.size(); ++i) {
        if (deadlines[i] <= now) due[count++] = static_cast<Row>(i);
    }
    return count;
}

/// Returns the new deadline. The cursor's pace is that of `next`.
HWY_INLINE Deadline hop(Cursor& cursor, const Stop* next, Deadline deadline) {
    const std::int32_t slack = cursor.slack - cursor.excess;
    const std::int32_t saves_a_flick = slack >> 31;  // -1 or 0; as a branch it would be unpredictable.
    cursor.slack = slack + (cursor.rate & saves_a_flick);
    cursor.stop = next;
    return deadline + cursor.period + saves_a_flick;
}

/// For frames of differing lengths, and steps longer than a frame. Past a few frames, the rules are quicker.
HWY_NOINLINE bool hop_until(Cursor& cursor, Deadline& deadline, Deadline now) {
    for (int hops = 0; hops < 8; ++hops) {
        const Stop& stop = *cursor.stop;
        if (stop.next == nullptr) return false;
        if (stop.even_next == nullptr && !cursor.set_pace(stop.next->frame->frame->duration)) return false;
        deadline = hop(cursor, stop.next, deadline);
        if (deadline > now) return true;
    }
    return false;
}

std::size_t hop_due(std::span<Deadline> deadlines, Cursor* HWY_RESTRICT cursors, Deadline now, Row* left) {
    std::size_t count = 0;
    for (const Row row : std::span{left, find_due(deadlines, now, left)}) {
        Cursor& cursor = cursors[row];
        if (const Stop* next = cursor.stop->even_next; HWY_LIKELY(next != nullptr)) {
            const Deadline deadline = hop(cursor, next, deadlines[row]);
            deadlines[row] = deadline;
            if (HWY_LIKELY(deadline > now)) continue;
        }
        if (!hop_until(cursor, deadlines[row], now)) left[count++] = row;
    }
    return count;
}

void shift_deadlines(std::span<Deadline> deadlines, Deadline by) {
    const auto shift = [&](auto d, Deadline* at) HWY_ATTR {
        const auto old = hn::LoadU(d, at);
        hn::StoreU(hn::IfThenElse(hn::Eq(old, hn::Set(d, no_deadline)), old, hn::Sub(old, hn::Set(d, by))), d, at);
    };
    const hn::ScalableTag<Deadline> d;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= deadlines.size(); i += hn::Lanes(d)) shift(d, &deadlines[i]);
    for (; i < deadlines.size(); ++i) shift(hn::CappedTag<Deadline, 1>{}, &deadlines[i]);
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(hop_due);
HWY_EXPORT(shift_deadlines);

std::size_t hop_due_sprites(std::span<Deadline> deadlines, Cursor* cursors, Deadline now, Row* left) {
    return HWY_DYNAMIC_DISPATCH(hop_due)(deadlines, cursors, now, left);
}

void move_epoch(std::span<Deadline> deadlines, Deadline by) { HWY_DYNAMIC_DISPATCH(shift_deadlines)(deadlines, by); }

}  // namespace kineo::detail
#endif
