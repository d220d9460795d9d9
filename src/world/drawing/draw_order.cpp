#include "world/drawing/draw_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace kineo::detail {
namespace {

/// An integer that sorts as the float does.
std::uint32_t sort_key(float order) {
    const auto bits = std::bit_cast<std::uint32_t>(order);
    return order < 0 ? ~bits : bits | 0x8000'0000;
}

}  // namespace

void DrawOrder::set(Row row, float order) {
    constexpr float largest = std::numeric_limits<float>::max();
    order = std::isnan(order) ? 0 : std::clamp(order, -largest, largest);
    if (order == orders_[row]) return;
    orders_.set(row, order);
    stale_ = true;
}

void DrawOrder::keep(std::span<const Row> kept) {
    orders_.keep(kept);
    stale_ = true;
}

RowSequence DrawOrder::within(float from, float to, std::size_t rows) {
    if (!(from < to)) return {};
    if (orders_.unused()) return {from <= 0 && 0 < to ? rows : 0};
    if (std::exchange(stale_, false) || sorted_.size() != rows) sort(rows);
    const auto order_of = [&](Row row) { return orders_[row]; };
    const auto first = std::ranges::lower_bound(sorted_, from, {}, order_of);
    const auto last = std::ranges::lower_bound(sorted_, to, {}, order_of);
    return {static_cast<std::size_t>(last - first), std::to_address(first)};
}

// A radix sort: it is stable, allocates nothing, and suits a game that sorts by depth every frame.
void DrawOrder::sort(std::size_t rows) {
    sorted_.resize(rows);
    scratch_.resize(rows);
    std::iota(sorted_.begin(), sorted_.end(), Row{0});
    for (int shift = 0; shift < 32; shift += 8) {
        const auto digit = [&](Row row) { return sort_key(orders_[row]) >> shift & 0xFF; };
        std::array<Row, 256> starts{};
        for (Row row = 0; row < rows; ++row) ++starts[digit(row)];
        if (starts[digit(0)] == rows) continue;
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Row{0});
        for (const Row row : sorted_) scratch_[starts[digit(row)]++] = row;
        sorted_.swap(scratch_);
    }
}

}  // namespace kineo::detail
