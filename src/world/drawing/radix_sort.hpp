#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "world/columns.hpp"

namespace kineo::detail {

/// A stable sort of rows by floats, which allocates nothing once it has grown.
class RadixSort {
public:
    /// Vector code reads and writes these as an array of words.
    struct Item {
        std::uint32_t key_bits;
        Row row;

        [[nodiscard]] float key() const { return std::bit_cast<float>(key_bits); }
    };

    /// Where to put the keys of `count` rows.
    [[nodiscard]] std::span<float> keys(std::size_t count) {
        if (count > keys_.size()) {
            items_.resize(2 * count);
            keys_.resize(count);
        }
        return {keys_.data(), count};
    }
    /// Writes the rows to `out` in the order of their keys, less any whose key is NaN, and returns how many they are.
    /// `out` has room for them all, and may be where `rows` is.
    std::size_t sort(std::span<const Row> rows, Row* out);

private:
    Scratch<float> keys_;
    Scratch<Item> items_;  ///< Each pass goes from one half to the other.
};

}  // namespace kineo::detail
