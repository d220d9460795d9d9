#include "world/drawing/radix_sort.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

// A float's own bits take three passes, and crowd into few buckets. Here the range of the keys is cut into many more
// equal buckets than there are items, which takes two. Then the rare bucket whose items are out of order is sorted.
namespace kineo::detail {
namespace {

constexpr std::size_t few_items = 16;
constexpr unsigned widest_digit = 11;

void insertion_sort(std::span<SortItem> items) {
    for (std::size_t i = 1; i < items.size(); ++i) {
        const SortItem item = items[i];
        std::size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; --at) items[at] = items[at - 1];
        items[at] = item;
    }
}

class Buckets {
public:
    /// There are over `few_items`.
    explicit Buckets(std::span<const SortItem> items)
        : digit_bits{std::min(widest_digit, static_cast<unsigned>(std::bit_width(items.size()) + 4) / 2)} {
        // Four at a time, so that no comparison waits for the last.
        std::array<float, 4> lows{};
        lows.fill(items[0].key);
        std::array<float, 4> highs = lows;
        const auto take = [&](std::size_t first) {
            for (std::size_t i = 0; i < 4; ++i) {
                lows[i] = std::min(lows[i], items[first + i].key);
                highs[i] = std::max(highs[i], items[first + i].key);
            }
        };
        for (std::size_t first = 0; first + 4 < items.size(); first += 4) take(first);
        take(items.size() - 4);
        low_ = std::ranges::min(lows);
        const double range = std::ranges::max(highs) - low_;
        scale_ = range > 0 ? ((1U << 2 * digit_bits) - 1) / range : 0;
    }

    [[nodiscard]] bool are_all_equal() const { return scale_ == 0; }
    /// Two digits.
    [[nodiscard]] std::uint32_t of(SortItem item) const {
        return static_cast<std::uint32_t>((item.key - low_) * scale_);
    }

    unsigned digit_bits;

private:
    double low_ = 0;
    double scale_ = 0;
};

void sort_into_buckets(std::span<SortItem> items, SortItem* spare, const Buckets buckets) {
    const unsigned bits = buckets.digit_bits;
    const std::uint32_t mask = (1U << bits) - 1;
    std::array<std::array<std::uint32_t, 1U << widest_digit>, 2> starts;
    for (auto& digit : starts) std::fill_n(digit.begin(), mask + 1, 0);
    for (const SortItem item : items) {
        const std::uint32_t bucket = buckets.of(item);
        ++starts[0][bucket & mask];
        ++starts[1][bucket >> bits];
    }
    for (auto& digit : starts) std::exclusive_scan(digit.begin(), digit.begin() + mask + 1, digit.begin(), 0U);
    for (const SortItem item : items) spare[starts[0][buckets.of(item) & mask]++] = item;
    for (const SortItem item : std::span{spare, items.size()}) items[starts[1][buckets.of(item) >> bits]++] = item;
}

/// Each level narrows the range of the keys 256 times or more, which bounds the depth.
void sort_items(std::span<SortItem> items, SortItem* spare) {
    if (items.size() <= few_items) return insertion_sort(items);
    const Buckets buckets{items};
    if (buckets.are_all_equal()) return;
    sort_into_buckets(items, spare, buckets);
    for (auto at = items.begin();
         (at = std::ranges::is_sorted_until(at, items.end(), {}, &SortItem::key)) != items.end();) {
        const std::uint32_t bucket = buckets.of(*at);
        auto first = at;
        while (first != items.begin() && buckets.of(first[-1]) == bucket) --first;
        while (at != items.end() && buckets.of(*at) == bucket) ++at;
        sort_items({first, at}, spare);
    }
}

}  // namespace

void RadixSort::sort(std::span<Row> sorted) {
    const std::span items = std::span{items_}.first(sorted.size());
    sort_items(items, items_.data() + sorted.size());
    std::ranges::transform(items, sorted.begin(), &SortItem::row);
}

}  // namespace kineo::detail
