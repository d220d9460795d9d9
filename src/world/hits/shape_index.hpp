#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "draw/outline.hpp"
#include "world/columns.hpp"
#include "world/hits/box_tree.hpp"

namespace kineo::detail {

[[nodiscard]] inline Box box_around(const Outline& outline) {
    const auto [center, radius, vertices] = outline;
    if (vertices.empty()) return {center.x - radius, center.y - radius, center.x + radius, center.y + radius};
    Vec2 low = vertices[0];
    Vec2 high = low;
    for (const Vec2& vertex : vertices.subspan(1)) {
        low = {std::min(low.x, vertex.x), std::min(low.y, vertex.y)};
        high = {std::max(high.x, vertex.x), std::max(high.y, vertex.y)};
    }
    return {low.x, low.y, high.x, high.y};
}

/// Sprites' outlines in the game's space, and a broad phase over them. It keeps its memory when it is cleared.
class ShapeIndex {
public:
    struct Entry {
        Row row = 0;
        bool visible = true;
        Vec2 center{};
        float radius = 0;
        Range vertices{};
    };

    void clear() {
        entries_.clear();
        boxes_.clear();
        used_vertices_ = 0;
        searches_ = 0;
    }

    /// For the vertices of the next outline to be added.
    [[nodiscard]] std::span<Vec2> room(std::size_t count) {
        if (vertices_.size() < used_vertices_ + count) vertices_.resize(2 * (used_vertices_ + count));
        return std::span{vertices_}.subspan(used_vertices_, count);
    }

    /// Its vertices are the last `room`. An outline that is not finite is left out.
    void add(Row row, bool visible, const Outline& outline) {
        const Box box = box_around(outline);
        if (!std::ranges::all_of(box, [](float edge) { return std::isfinite(edge); })) return;
        const auto count = static_cast<std::uint32_t>(outline.vertices.size());
        entries_.push_back({row, visible, outline.center, outline.radius, {used_vertices_, count}});
        boxes_.push_back(box);
        used_vertices_ += count;
    }

    /// In the order that they were added.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] Outline outline(const Entry& entry) const {
        return {entry.center, entry.radius, std::span{vertices_}.subspan(entry.vertices.first, entry.vertices.count)};
    }

    /// Appends the row of each outline that touches `shape`, if `accept` is true of its entry.
    template <class Accept>
    void find(const Outline& shape, Accept accept, std::vector<Row>& rows) {
        const Box box = box_around(shape);
        const auto test = [&](std::size_t i) {
            if (accept(entries_[i]) && overlaps(outline(entries_[i]), shape)) rows.push_back(entries_[i].row);
        };
        if (++searches_ > searches_without_tree) {
            if (searches_ == searches_without_tree + 1) tree_.build(boxes_);
            tree_.find(box, test);
            return;
        }
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            if (boxes_touch(boxes_[i], box)) test(i);
        }
    }

private:
    /// Building the tree costs a few passes over the boxes, which a lone search would not repay.
    static constexpr std::size_t searches_without_tree = 1;

    std::vector<Entry> entries_;
    std::vector<Box> boxes_;  ///< One for each entry.
    std::vector<Vec2> vertices_;
    std::uint32_t used_vertices_ = 0;
    std::size_t searches_ = 0;
    BoxTree tree_;
};

}  // namespace kineo::detail
