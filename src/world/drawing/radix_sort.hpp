#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>

#include "world/columns.hpp"

namespace kineo::detail {

struct SortItem {
    float key;
    Row row;
};

/// A stable sort of rows by a float, which allocates nothing once it has grown. NaN is lowest.
class RadixSort {
public:
    /// `item_at(i)` gives the i-th item, and is called for all of them before `sorted` is written.
    template <class ItemAt>
    void operator()(std::span<Row> sorted, ItemAt item_at) {
        constexpr float largest = std::numeric_limits<float>::max();
        if (items_.size() < 2 * sorted.size()) items_.resize(2 * sorted.size());
        SortItem* const items = items_.data();
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            const SortItem item = item_at(i);
            items[i] = {std::min(largest, std::max(-largest, item.key)), item.row};
        }
        sort(sorted);
    }

private:
    void sort(std::span<Row> sorted);

    Scratch<SortItem> items_;  ///< Those to sort, then as many spare.
};

}  // namespace kineo::detail
