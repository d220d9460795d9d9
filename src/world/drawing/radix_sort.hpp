#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "world/columns.hpp"

namespace kineo::detail {

/// A stable sort by floats, which allocates nothing once it has grown.
class RadixSort {
public:
    /// The numbers below `count`, in the order of `key_at` them. NaN counts as the lowest key. Valid until the next
    /// call.
    template <class KeyAt>
    std::span<const std::uint32_t> operator()(std::size_t count, KeyAt key_at) {
        keys_.resize(count);
        float* const keys = keys_.data();
        for (std::size_t i = 0; i < count; ++i) keys[i] = std::max(-std::numeric_limits<float>::infinity(), key_at(i));
        sort();
        return sorted_;
    }

private:
    void sort();

    Scratch<float> keys_;
    Scratch<std::uint32_t> sorted_;
    Scratch<std::uint32_t> spare_;
};

}  // namespace kineo::detail
