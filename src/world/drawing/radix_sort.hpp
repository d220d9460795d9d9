#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "world/columns.hpp"

namespace kineo::detail {

/// A stable sort of rows by floats, which allocates nothing once it has grown.
class RadixSort {
public:
    struct Item {
        float key;  ///< Not NaN.
        Row row;
    };

    /// Where to put at most `count` items to be sorted.
    [[nodiscard]] Item* room(std::size_t count) {
        if (count > items_.size()) {
            items_.resize(count);
            buckets_.resize(count);
        }
        return items_.data();
    }
    /// Writes the rows of the first `out.size()` items, in the order of their keys.
    void sort(std::span<Row> out);

private:
    Scratch<Item> items_;
    Scratch<std::uint32_t> buckets_;
};

}  // namespace kineo::detail
