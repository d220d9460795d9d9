#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "world/columns.hpp"

namespace kineo::detail {

/// A stable sort of rows by a float, which allocates nothing once it has grown.
class RadixSort {
public:
    /// `item_at(i)` gives the i-th float and row, and is called for all of them before `sorted` is written.
    template <class ItemAt>
    void operator()(std::span<Row> sorted, ItemAt item_at) {
        if (items_.size() < 2 * sorted.size()) items_.resize(2 * sorted.size());
        // Wider digits save a pass, but their counts take longer to clear and sum.
        constexpr std::size_t few = 24;
        constexpr std::size_t many = 2000;
        if (sorted.size() <= few) return insertion_sort(sorted, item_at);
        sorted.size() < many ? radix_sort<8>(sorted, item_at) : radix_sort<11>(sorted, item_at);
    }

private:
    struct Item {
        std::uint32_t key;
        Row row;
    };

    /// An integer that sorts as the float does. Adding 0 makes the two zeros one.
    static std::uint32_t key_of(float value) {
        const auto bits = std::bit_cast<std::int32_t>(value + 0.0F);
        return static_cast<std::uint32_t>(bits ^ (bits >> 31 & 0x7FFF'FFFF)) ^ 0x8000'0000;
    }

    template <class ItemAt>
    void insertion_sort(std::span<Row> sorted, ItemAt item_at) {
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            const auto [value, row] = item_at(i);
            std::size_t at = i;
            for (; at > 0 && items_[at - 1].key > key_of(value); --at) items_[at] = items_[at - 1];
            items_[at] = {key_of(value), row};
        }
        for (std::size_t i = 0; i < sorted.size(); ++i) sorted[i] = items_[i].row;
    }

    template <unsigned Bits, class ItemAt>
    void radix_sort(std::span<Row> sorted, ItemAt item_at) {
        constexpr unsigned passes = (32 + Bits - 1) / Bits;
        const auto digit = [](std::uint32_t key, unsigned pass) { return key >> pass * Bits & ((1U << Bits) - 1); };
        std::span<Item> from = std::span{items_}.first(sorted.size());
        std::span<Item> to = std::span{items_}.last(sorted.size());
        std::array<std::array<std::uint32_t, 1U << Bits>, passes> counts{};
        for (std::size_t i = 0; i < from.size(); ++i) {
            const auto [value, row] = item_at(i);
            const std::uint32_t key = key_of(value);
            from[i] = {key, row};
            [&]<unsigned... Pass>(std::integer_sequence<unsigned, Pass...>) {
                (++counts[Pass][digit(key, Pass)], ...);
            }(std::make_integer_sequence<unsigned, passes>{});
        }
        for (unsigned pass = 0; pass < passes; ++pass) {
            auto& starts = counts[pass];
            const bool is_last = pass + 1 == passes;
            if (!is_last && starts[digit(from[0].key, pass)] == from.size()) continue;
            std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::uint32_t{0});
            if (is_last) {
                for (const Item item : from) sorted[starts[digit(item.key, pass)]++] = item.row;
            } else {
                for (const Item item : from) to[starts[digit(item.key, pass)]++] = item;
                std::swap(from, to);
            }
        }
    }

    Scratch<Item> items_;
};

}  // namespace kineo::detail
