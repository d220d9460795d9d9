#include "world/drawing/radix_sort.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "model/sort.hpp"

// A float's own bits take three passes, and crowd into few buckets. Here the range of the keys is cut into many more
// equal buckets than there are keys, which takes two. Then the rare bucket whose keys are out of order is sorted.
namespace kineo::detail {
namespace {

/// A narrower digit leaves more keys to sort afterwards, and a wider one misses the cache more while filling buckets.
constexpr unsigned widest_digit = 10;

/// A little wider than a few hundred of the finite keys. Any range sorts rightly, since keys outside it share the
/// first and last buckets.
std::pair<float, float> sampled_range(std::span<const RadixSort::Item> items) {
    float low = std::numeric_limits<float>::max();
    float high = -low;
    const std::size_t stride = items.size() / 256 | 1;
    for (std::size_t i = 0; i < items.size(); i += stride) {
        if (std::isinf(items[i].key)) continue;
        low = std::min(low, items[i].key);
        high = std::max(high, items[i].key);
    }
    const float margin = (high - low) / 16;
    return {low - margin, high + margin};
}

/// `values` come in as buckets of two digits, and go out as positions in the order of those.
void sort_by_bucket(std::span<std::uint32_t> values, std::span<std::uint32_t> spare, unsigned digit_bits) {
    const std::uint32_t mask = (1U << digit_bits) - 1;
    std::array<std::array<std::uint32_t, 1U << widest_digit>, 2> starts;
    for (auto& digit : starts) std::fill_n(digit.begin(), mask + 1, 0);
    HWY_UNROLL(4)
    for (const std::uint32_t bucket : values) {
        ++starts[0][bucket & mask];
        ++starts[1][bucket >> digit_bits];
    }
    for (auto& digit : starts) std::exclusive_scan(digit.begin(), digit.begin() + mask + 1, digit.begin(), 0U);
    // Between the passes, a position and its high digit share a word.
    std::uint32_t position = 0;
    HWY_UNROLL(4)
    for (const std::uint32_t bucket : values) {
        spare[starts[0][bucket & mask]++] = position++ << digit_bits | bucket >> digit_bits;
    }
    HWY_UNROLL(4)
    for (const std::uint32_t both : spare) values[starts[1][both & mask]++] = both >> digit_bits;
}

}  // namespace

void RadixSort::sort(std::span<Row> out) {
    const std::span<const Item> items = std::span{items_}.first(out.size());
    const std::span<std::uint32_t> order = std::span{buckets_}.first(out.size());
    const auto position_bits = static_cast<unsigned>(std::bit_width(items.size()));
    const unsigned digit_bits = std::min({position_bits / 2 + 3, widest_digit, 32 - position_bits});
    const auto [low, high] = sampled_range(items);
    const auto last = static_cast<float>((1U << 2 * digit_bits) - 1);
    const auto bucket_of = [last, start = low, scale = low < high ? last / (high - low) : 0](const Item& item) {
        return static_cast<std::int32_t>(std::min(last, std::max(0.0F, (item.key - start) * scale)));
    };
    std::ranges::transform(items, order.begin(), bucket_of);
    sort_by_bucket(order, out, digit_bits);

    float highest = -std::numeric_limits<float>::infinity();
    for (std::size_t at = 0; at < order.size(); ++at) {
        const Item item = items[order[at]];
        out[at] = item.row;
        if (item.key >= highest) [[likely]] {
            highest = item.key;
        } else if (at == 1 || items[order[at - 2]].key <= item.key) {
            std::swap(order[at - 1], order[at]);
            std::swap(out[at - 1], out[at]);
        } else {
            const auto is_in_bucket = [&](std::size_t i) { return bucket_of(items[order[i]]) == bucket_of(item); };
            std::size_t first = at;
            while (first > 0 && is_in_bucket(first - 1)) --first;
            while (at + 1 < order.size() && is_in_bucket(at + 1)) ++at;
            sort_range(order.subspan(first, at + 1 - first), {},
                       [=](std::uint32_t position) { return std::pair{items[position].key, position}; });
            for (; first <= at; ++first) out[first] = items[order[first]].row;
            highest = items[order[at]].key;
        }
    }
}

}  // namespace kineo::detail
