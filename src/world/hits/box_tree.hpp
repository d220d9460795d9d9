#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kineo/model/frame.hpp"

namespace kineo::detail {

/// Left, top, right and bottom.
using Box = std::array<float, 4>;

/// Edges count, and NaN touches nothing.
[[nodiscard]] constexpr bool boxes_touch(const Box& a, const Box& b) {
    return a[0] <= b[2] && a[1] <= b[3] && a[2] >= b[0] && a[3] >= b[1];
}

/// The broad phase: a tree of bounding boxes that is quick enough to build anew at every tick.
///
/// A node sorts its boxes into up to 32 equal intervals of whichever of the four edges varies most among them. So a
/// cluster is divided at its own scale, and boxes of very different sizes or proportions go to different nodes.
class BoxTree {
public:
    /// The boxes are finite. It allocates only for more of them than ever before.
    void build(std::span<const Box> boxes);

    /// Calls `visit` with the index of each box that touches `box`, in no useful order. Returns how many boxes it
    /// compared, those of nodes included.
    template <class Visit>
    std::size_t find(const Box& box, Visit&& visit) const {
        return find_among(top_, box, visit);
    }

private:
    static constexpr std::uint32_t most_children = 32;

    struct Item {
        Box box;
        std::uint32_t index;
    };

    template <class Visit>
    std::size_t find_among(Range nodes, const Box& box, Visit& visit) const {
        std::size_t compared = nodes.count;
        for (std::uint32_t bits = touched(nodes, box); bits != 0; bits &= bits - 1) {
            const Range below = children_[nodes.first + static_cast<std::uint32_t>(std::countr_zero(bits))];
            if (below.count == 0) {
                visit(below.first);
            } else {
                compared += find_among(below, box, visit);
            }
        }
        return compared;
    }

    /// A bit for each of the nodes that touches the box.
    [[nodiscard]] std::uint32_t touched(Range nodes, const Box& box) const;
    /// Makes `node` the root of a tree of the items. `spare` is as long, and both are overwritten.
    void fill(std::uint32_t node, std::span<Item> items, std::span<Item> spare);
    void set(std::uint32_t node, const Box& box, Range children);
    [[nodiscard]] Range add_nodes(std::size_t count);

    // A column for each edge, so that siblings are compared side by side.
    std::array<std::vector<float>, 4> edges_;
    std::vector<Range> children_;  ///< A leaf has none, and has its box's index as `first`.
    Range top_;
    std::uint32_t nodes_ = 0;
    std::vector<Item> items_;
};

}  // namespace kineo::detail
