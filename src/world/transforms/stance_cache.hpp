#pragma once

#include <cstdint>
#include <vector>

#include "kineo/draw/view.hpp"
#include "world/columns.hpp"

namespace kineo::detail {

/// How a sprite stands once its ancestors have had their say.
struct Stance {
    Affine matrix{};       ///< From the sprite's own space to the game's.
    float alpha = 1;       ///< The product of its ancestors' `Properties::alpha`.
    float tint_alpha = 1;  ///< And of their tints' alphas.
    Row leader = 0;        ///< Whose clock it shows: its own, unless it shares its parent's.
    bool visible = true;
};

/// The stances in hierarchies that are worked out and still true, so that a chain of n sprites takes n steps and not
/// n². If it has a child's, it has the parent's.
class StanceCache {
public:
    /// Null if it is not known.
    [[nodiscard]] const Stance* find(Row row) const {
        return row < entries_.size() && entries_[row].round == round_ ? &entries_[row].stance : nullptr;
    }

    /// `row` is not known, and `parent` is. A root is its own parent.
    const Stance& add(Row row, Row parent, const Stance& stance);

    /// Drops the sprite's stance, and those below it.
    void invalidate(Row row) {
        if (find(row) != nullptr) drop(row);
    }
    void clear() { ++round_; }

    /// What the stances were worked out for.
    [[nodiscard]] YAxis y_axis() const { return y_axis_; }
    void set_y_axis(YAxis y_axis) {
        if (y_axis != y_axis_) clear();
        y_axis_ = y_axis;
    }

    std::vector<Row> pending;  ///< Scratch, for `Stances`.

private:
    static constexpr Row none = 0xFFFF'FFFF;

    /// The links join known sprites only, so dropping a stance costs no more than working it out did.
    struct Entry {
        std::uint64_t round = 0;
        Stance stance{};
        Row parent = none;
        Row first_child = none;
        Row previous_sibling = none;
        Row next_sibling = none;
    };

    void drop(Row row);

    std::vector<Entry> entries_;
    std::uint64_t round_ = 1;
    YAxis y_axis_ = YAxis::down;
};

}  // namespace kineo::detail
