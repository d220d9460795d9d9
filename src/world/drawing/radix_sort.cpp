#include "world/drawing/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "model/sort.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/drawing/radix_sort.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// A float's own bits take three passes, and crowd into few buckets. Here the range of the keys is cut into many more
// equal buckets than there are keys, which takes two. Then the rare bucket whose keys are out of order is sorted.
HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Item = RadixSort::Item;

/// A narrower digit leaves more keys to sort afterwards, and a wider one misses the cache more while filling buckets.
constexpr int widest_digit = 10;

/// A bucket is a high and a low digit, in the halves of a word. In NaN's, each is one more than in any other.
class Buckets {
public:
    /// They span a little more than a sample of the finite keys. Any span sorts rightly, since keys outside it
    /// share the first and last buckets.
    explicit Buckets(std::span<const float> keys)
        : digit_bits_{std::min(static_cast<int>(std::bit_width(keys.size())) / 2 + 3, widest_digit)},
          last_{static_cast<float>((1 << 2 * digit_bits_) - 1)} {
        float low = std::numeric_limits<float>::max();
        float high = -low;
        for (std::size_t i = 0; i < keys.size(); i += keys.size() / 128 | 1) {
            if (!std::isfinite(keys[i])) continue;
            low = std::min(low, keys[i]);
            high = std::max(high, keys[i]);
        }
        const float margin = (high - low) / 16;
        start_ = low - margin;
        scale_ = low < high ? last_ / (high + margin - start_) : 0;
    }

    [[nodiscard]] std::uint32_t nan_digit() const { return 1U << digit_bits_; }

    template <class Tag>
    [[nodiscard]] HWY_INLINE auto of(Tag d, hn::Vec<Tag> keys) const {
        const hn::RebindToUnsigned<Tag> words;
        const auto place = hn::Mul(hn::Sub(keys, hn::Set(d, start_)), hn::Set(d, scale_));
        const auto within = hn::IfThenElseZero(hn::Gt(place, hn::Zero(d)), hn::Min(place, hn::Set(d, last_)));
        const auto number = hn::BitCast(words, hn::ConvertTo(hn::RebindToSigned<Tag>{}, within));
        const auto digits = hn::Or(hn::ShiftLeft<16>(hn::ShiftRightSame(number, digit_bits_)),
                                   hn::And(number, hn::Set(words, nan_digit() - 1)));
        return hn::IfThenElse(hn::RebindMask(words, hn::IsNaN(keys)), hn::Set(words, nan_digit() * 0x1'0001), digits);
    }
    [[nodiscard]] std::uint32_t of(const Item& item) const {
        const hn::CappedTag<float, 1> one;
        return hn::GetLane(of(one, hn::Set(one, item.key())));
    }

private:
    int digit_bits_;
    float last_;
    float start_;
    float scale_;
};

/// Calls `visit(tag, i)` for whole vectors, and then for single lanes.
template <class Visit>
HWY_INLINE void for_lanes(std::size_t count, Visit visit) {
    const hn::ScalableTag<float> d;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) visit(d, i);
    for (; i < count; ++i) visit(hn::CappedTag<float, 1>{}, i);
}

HWY_INLINE std::uint32_t* words_of(Item* items) { return reinterpret_cast<std::uint32_t*>(items); }

/// The items' keys if `Member` is 0, and their rows if it is 1, as the lanes of `d`.
template <int Member, class Tag>
HWY_INLINE hn::Vec<Tag> load(Tag d, Item* items) {
    const hn::RebindToUnsigned<Tag> words;
    auto keys = hn::Zero(words);
    auto rows = keys;
    hn::LoadInterleaved2(words, words_of(items), keys, rows);
    return hn::BitCast(d, Member == 0 ? keys : rows);
}

using Starts = std::array<std::uint32_t, (1U << widest_digit) + 1>;

/// One pass, by the digit `Shift` bits up.
template <int Shift>
void distribute(std::span<const Item> from, const std::uint32_t* buckets, Starts& starts, Item* HWY_RESTRICT to) {
    const auto place = [&](std::size_t i) { return starts[static_cast<std::uint16_t>(buckets[i] >> Shift)]++; };
    std::size_t i = 0;
    // Four at a time, so that the counts are not read behind stores whose addresses are still unknown.
    for (; i + 4 <= from.size(); i += 4) {
        const std::array places{place(i), place(i + 1), place(i + 2), place(i + 3)};
        for (std::size_t k = 0; k < 4; ++k) to[places[k]] = from[i + k];
    }
    for (; i < from.size(); ++i) to[place(i)] = from[i];
}

/// Returns those of `items` that are not at NaN.
std::span<Item> sort_by_bucket(const Buckets buckets, std::span<Item> items, std::uint32_t* digits, Item* spare) {
    std::array<Starts, 2> starts;
    const std::size_t used = buckets.nan_digit() + 1;
    for (Starts& digit : starts) std::fill_n(digit.begin(), used, 0);
    HWY_UNROLL(4)
    for (const std::uint32_t bucket : std::span{digits, items.size()}) {
        ++starts[0][bucket & 0xFFFF];
        ++starts[1][bucket >> 16];
    }
    for (Starts& digit : starts) std::exclusive_scan(digit.data(), digit.data() + used, digit.data(), 0U);
    const std::size_t count = starts[0][buckets.nan_digit()];
    distribute<0>(items, digits, starts[0], spare);
    for_lanes(count, [=](auto d, std::size_t i) HWY_ATTR {
        hn::StoreU(buckets.of(d, load<0>(d, spare + i)), hn::RebindToUnsigned<decltype(d)>{}, digits + i);
    });
    distribute<16>({spare, count}, digits, starts[1], items.data());
    return items.first(count);
}

/// Copies rows from `at`, which is not 0, until an item is less than the one before it. Returns where that is.
HWY_INLINE std::size_t copy_ascending(std::span<Item> items, std::size_t at, Row* out) {
    const hn::ScalableTag<float> d;
    const hn::RebindToUnsigned<decltype(d)> words;
    for (; at + hn::Lanes(d) <= items.size(); at += hn::Lanes(d)) {
        const auto is_less = hn::Lt(load<0>(d, &items[at]), load<0>(d, &items[at - 1]));
        hn::StoreU(load<1>(words, &items[at]), words, out + at);
        if (!hn::AllFalse(d, is_less)) return at + static_cast<std::size_t>(hn::FindFirstTrue(d, is_less));
    }
    for (; at < items.size() && items[at].key() >= items[at - 1].key(); ++at) out[at] = items[at].row;
    return at;
}

/// The items are in the order of their buckets.
void finish(const Buckets& buckets, std::span<Item> items, Row* out) {
    if (items.empty()) return;
    out[0] = items[0].row;
    for (std::size_t at = 1; (at = copy_ascending(items, at, out)) < items.size();) {
        if (at == 1 || items[at - 2].key() <= items[at].key()) {
            std::swap(items[at - 1], items[at]);
            out[at - 1] = items[at - 1].row;
            continue;
        }
        const std::uint32_t bucket = buckets.of(items[at]);
        std::size_t first = at;
        while (first > 0 && buckets.of(items[first - 1]) == bucket) --first;
        while (at < items.size() && buckets.of(items[at]) == bucket) ++at;
        const std::span places{out + first, out + at};
        std::iota(places.begin(), places.end(), first);
        sort_range(places, {}, [=](std::uint32_t place) { return std::pair{items[place].key(), place}; });
        std::ranges::transform(places, places.begin(), [=](std::uint32_t place) { return items[place].row; });
    }
}

std::size_t sort_rows(const float* keys, std::span<const Row> rows, Item* items, Row* out) {
    std::uint32_t* const digits = out;  // Until the rows are written there.
    const Buckets buckets{{keys, rows.size()}};
    for_lanes(rows.size(), [=](auto d, std::size_t i) HWY_ATTR {
        const hn::RebindToUnsigned<decltype(d)> words;
        const auto some = hn::LoadU(d, keys + i);
        hn::StoreInterleaved2(hn::BitCast(words, some), hn::LoadU(words, &rows[i]), words, words_of(items + i));
        hn::StoreU(buckets.of(d, some), words, digits + i);
    });
    const std::span<Item> sorted = sort_by_bucket(buckets, {items, rows.size()}, digits, items + rows.size());
    finish(buckets, sorted, out);
    return sorted.size();
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(sort_rows);

std::size_t RadixSort::sort(std::span<const Row> rows, Row* out) {
    return HWY_DYNAMIC_DISPATCH(sort_rows)(keys_.data(), rows, items_.data(), out);
}

}  // namespace kineo::detail
#endif
