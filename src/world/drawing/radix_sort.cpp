#include "world/drawing/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

// A float's own bits take three passes, and crowd into few buckets. Here the range of the keys is cut into many more
// equal buckets than there are keys, which takes two. Then the rare bucket whose keys are out of order is sorted.
namespace kineo::detail {
namespace {

/// With more buckets than this, the ends that they are filled at no longer fit in the first-level cache.
constexpr unsigned widest_digit = 9;

/// A little wider than a few hundred of the finite keys. Any range sorts rightly, since keys outside it share the
/// first and last buckets.
std::pair<float, float> sampled_range(std::span<const float> keys) {
    float low = std::numeric_limits<float>::max();
    float high = -low;
    const std::size_t stride = keys.size() / 512 | 1;
    for (std::size_t i = 0; i < keys.size(); i += stride) {
        if (std::isinf(keys[i])) continue;
        low = std::min(low, keys[i]);
        high = std::max(high, keys[i]);
    }
    const float margin = (high - low) / 16;
    return {low - margin, high + margin};
}

/// `values` come in as buckets of two digits, and go out as positions in the order of those.
void sort_by_bucket(std::span<std::uint32_t> values, std::span<std::uint32_t> spare, unsigned digit_bits) {
    const std::uint32_t mask = (1U << digit_bits) - 1;
    std::array<std::array<std::uint32_t, 1U << widest_digit>, 2> starts;
    for (auto& digit : starts) std::fill_n(digit.begin(), mask + 1, 0);
    for (const std::uint32_t bucket : values) {
        ++starts[0][bucket & mask];
        ++starts[1][bucket >> digit_bits];
    }
    for (auto& digit : starts) std::exclusive_scan(digit.begin(), digit.begin() + mask + 1, digit.begin(), 0U);
    // Between the passes, a position and its high digit share a word.
    std::uint32_t position = 0;
    for (const std::uint32_t bucket : values) {
        spare[starts[0][bucket & mask]++] = position++ << digit_bits | bucket >> digit_bits;
    }
    for (const std::uint32_t both : spare) values[starts[1][both & mask]++] = both >> digit_bits;
}

}  // namespace

void RadixSort::sort() {
    sorted_.resize(keys_.size());
    spare_.resize(keys_.size());
    if (keys_.empty()) return;
    const std::span<const float> keys = keys_;
    const auto position_bits = static_cast<unsigned>(std::bit_width(keys.size()));
    const unsigned digit_bits = std::min({position_bits / 2 + 3, widest_digit, 32 - position_bits});
    const auto [low, high] = sampled_range(keys);
    const auto last = static_cast<float>((1U << 2 * digit_bits) - 1);
    const auto bucket_of = [last, start = low, scale = low < high ? last / (high - low) : 0](float key) {
        return static_cast<std::int32_t>(std::min(last, std::max(0.0F, (key - start) * scale)));
    };
    std::ranges::transform(keys, sorted_.begin(), bucket_of);
    sort_by_bucket(sorted_, spare_, digit_bits);

    const auto key_of = [=](std::uint32_t position) { return keys[position]; };
    const auto end = sorted_.end();
    for (auto at = sorted_.begin(); (at = std::ranges::is_sorted_until(at, end, {}, key_of)) != end;) {
        const std::int32_t bucket = bucket_of(keys[*at]);
        auto first = at;
        while (first != sorted_.begin() && bucket_of(keys[first[-1]]) == bucket) --first;
        while (at != end && bucket_of(keys[*at]) == bucket) ++at;
        std::ranges::sort(first, at, {}, [=](std::uint32_t position) { return std::pair{keys[position], position}; });
    }
}

}  // namespace kineo::detail
