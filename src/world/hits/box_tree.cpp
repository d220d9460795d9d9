#include "world/hits/box_tree.hpp"

#include <algorithm>
#include <numeric>

namespace kineo::detail {
namespace {

/// Nodes are compared in whole groups of this many, so the columns run a little past the last.
constexpr std::uint32_t node_group = 4;
constexpr std::size_t usual_leaves = 14;

// A table, since few processors have a vector instruction that shifts each lane by its own amount.
constexpr std::array<std::uint32_t, 32> node_bits = [] {
    std::array<std::uint32_t, 32> bits{};
    for (std::uint32_t i = 0; i < bits.size(); ++i) bits[i] = 1U << i;
    return bits;
}();

}  // namespace

std::uint32_t BoxTree::touched(Range nodes, const Box& box) const {
    if (nodes.count == 0) return 0;
    const auto column = [&](std::size_t edge) { return edges_[edge].data() + nodes.first; };
    const std::array columns{column(0), column(1), column(2), column(3)};
    const auto [left, top, right, bottom] = box;
    const auto mask = [](bool is_set) { return is_set ? ~0U : 0U; };
    const std::uint32_t padded = (nodes.count + node_group - 1) / node_group * node_group;
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < padded; ++i) {
        bits |= node_bits[i] & mask(columns[0][i] <= right) & mask(columns[1][i] <= bottom) &
                mask(columns[2][i] >= left) & mask(columns[3][i] >= top);
    }
    return bits & (~0U >> (most_children - nodes.count));
}

void BoxTree::build(std::span<const Box> boxes) {
    const std::size_t count = boxes.size();
    if (items_.size() < 2 * count) {
        items_.resize(2 * count);
        // Every node but a leaf has two children or more.
        children_.resize(2 * count);
        for (std::vector<float>& column : edges_) column.resize(2 * count + node_group);
    }
    for (std::uint32_t i = 0; i < count; ++i) items_[i] = {boxes[i], i};
    nodes_ = 0;
    top_ = add_nodes(count == 0 ? 0 : 1);
    if (count == 0) return;
    fill(0, std::span{items_}.first(count), std::span{items_}.subspan(count, count));
    if (count > 1) top_ = children_[0];
}

inline void BoxTree::set(std::uint32_t node, const Box& box, Range children) {
    for (std::size_t edge = 0; edge < box.size(); ++edge) edges_[edge][node] = box[edge];
    children_[node] = children;
}

inline Range BoxTree::add_nodes(std::size_t count) {
    const Range added{nodes_, static_cast<std::uint32_t>(count)};
    nodes_ = added.end();
    return added;
}

void BoxTree::fill(std::uint32_t node, std::span<Item> items, std::span<Item> spare) {
    if (items.size() == 1) return set(node, items[0].box, {items[0].index, 0});
    Box low = items[0].box;
    Box high = low;
    for (const Item& item : items) {
        for (std::size_t edge = 0; edge < low.size(); ++edge) {
            low[edge] = std::min(low[edge], item.box[edge]);
            high[edge] = std::max(high[edge], item.box[edge]);
        }
    }
    const Box bounds{low[0], low[1], high[2], high[3]};
    if (items.size() <= most_children) {
        const Range leaves = add_nodes(items.size());
        for (std::uint32_t i = 0; i < leaves.count; ++i) set(leaves.first + i, items[i].box, {items[i].index, 0});
        return set(node, bounds, leaves);
    }

    const auto spread = [&](std::size_t edge) { return static_cast<double>(high[edge]) - low[edge]; };
    const std::size_t edge = std::ranges::max({0U, 1U, 2U, 3U}, {}, spread);
    const std::size_t parts = std::min<std::size_t>(most_children, items.size() / usual_leaves + 1);
    std::array<std::size_t, most_children> ends{};
    if (spread(edge) > 0) {
        const double start = low[edge];
        const double scale = (static_cast<double>(parts) - 0.01) / spread(edge);
        const auto part_of = [=](const Item& item) { return static_cast<int>((item.box[edge] - start) * scale); };
        for (const Item& item : items) ++ends[part_of(item)];
        std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
        for (const Item& item : items) spare[ends[part_of(item)]++] = item;
        std::swap(items, spare);
    } else {  // The boxes are all the same.
        for (std::size_t part = 0; part < parts; ++part) ends[part] = items.size() * (part + 1) / parts;
    }

    // The first part is never empty, and any other that is ends where the one before it does.
    const std::span filled{ends.data(), std::unique(ends.data(), ends.data() + parts)};
    const Range children = add_nodes(filled.size());
    set(node, bounds, children);
    for (std::uint32_t i = 0; i < children.count; ++i) {
        const std::size_t first = i == 0 ? 0 : filled[i - 1];
        fill(children.first + i, items.subspan(first, filled[i] - first), spare.subspan(first, filled[i] - first));
    }
}

}  // namespace kineo::detail
