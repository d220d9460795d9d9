#pragma once

#include <cstdint>
#include <vector>

#include "draw/sprite_core.hpp"
#include "kineo/draw/view.hpp"
#include "world/transforms/hierarchy.hpp"

namespace kineo::detail {

/// A sprite's matrix and fade, with its tweened properties and its ancestors' applied.
struct GlobalTransform {
    Axes axes{};
    /// Its position is `root` plus `offset`. Keeping those apart keeps a family rigid as it moves.
    Vec2 root{};  ///< The position of its topmost ancestor, or its own.
    Vec2 offset{};
    float alpha = 1;       ///< The product of its own and its ancestors' `Properties::alpha`.
    float tint_alpha = 1;  ///< The product of the alphas of its ancestors' tints.
    Row clock_row = 0;     ///< Whose clock it shows: its own, unless it shares its parent's.
    bool visible = true;
    bool behind = false;  ///< It is on a point that is behind its parent.
    bool flip_x = false;  ///< These two are in `axes` too.
    bool flip_y = false;
    bool lacks_point = false;  ///< It or an ancestor is on a point that is missing, so it is nowhere.

    [[nodiscard]] Vec2 position() const { return root + offset; }
};

/// The global transforms in deep hierarchies that are worked out and still true, so that a chain of n sprites takes n
/// steps and not n². If it has a child's, it has the parent's.
class TransformCache {
public:
    /// Null if it is not known.
    [[nodiscard]] const GlobalTransform* find(Row row) const {
        return row < entries_.size() && entries_[row].version == version_ ? &entries_[row].transform : nullptr;
    }

    /// What its own position and axes are within. Its transform is known.
    [[nodiscard]] const GlobalTransform& space(Row row) const { return entries_[row].space; }

    void add(Row row, const GlobalTransform& transform, const GlobalTransform& space = {}) {
        if (row >= entries_.size()) entries_.resize(row + std::size_t{1});
        entries_[row] = {version_, transform, space};
    }

    /// Drops the sprite's transform, and those below it.
    void invalidate(Row row, const Hierarchy& hierarchy) {
        ++changes_;
        if (drop(row)) hierarchy.for_descendants(row, [&](Row below) { return drop(below); });
    }
    void clear() {
        ++changes_;
        ++version_;
    }
    /// Every change to a sprite calls one of those two, and this counts the calls.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }

    /// What the transforms were worked out for.
    [[nodiscard]] YAxis y_axis() const { return y_axis_; }
    void set_y_axis(YAxis y_axis) {
        if (y_axis != y_axis_) clear();
        y_axis_ = y_axis;
    }

    Scratch<Row> ancestors;  ///< For `Resolver`: those that are yet to be worked out.

private:
    struct Entry {
        std::uint64_t version = 0;
        GlobalTransform transform{};
        GlobalTransform space{};
    };

    bool drop(Row row) {
        if (find(row) == nullptr) return false;
        entries_[row].version = 0;
        return true;
    }

    std::vector<Entry> entries_;
    std::uint64_t version_ = 1;
    std::uint64_t changes_ = 0;
    YAxis y_axis_ = YAxis::down;
};

}  // namespace kineo::detail
