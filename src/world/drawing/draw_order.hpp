#pragma once

#include <span>
#include <vector>

#include "world/columns.hpp"
#include "world/drawing/radix_sort.hpp"
#include "world/transforms/resolver.hpp"

namespace kineo::detail {

/// Rows to draw, in order.
struct RowSequence {
    std::size_t count = 0;
    const Row* rows = nullptr;  ///< Null stands for 0, 1, 2 and so on.
};

/// Sorts rows by their order, and then by y where that is asked for. It costs nothing while neither is used, and each
/// sort is skipped while nothing that it depends on has changed.
///
/// A *group* is a sprite with all that are below it if its order is y-sorted, or else with the families that are on
/// points behind it. Its *head*, the topmost, gives the whole group its order and its y.
class DrawOrder {
public:
    [[nodiscard]] float operator[](Row row) const { return orders_[row]; }
    /// NaN counts as 0.
    void set(Row row, float order);
    void set_y_sort(bool on, std::vector<float> exceptions = {});
    void set_y_sort(float order, bool on);
    [[nodiscard]] bool sorts_by_y() const { return sorts_by_y_; }
    [[nodiscard]] const std::vector<float>& exceptions() const { return exceptions_; }

    void note_move() { has_moved_ = true; }
    void note_parent_change(Row child, Row parent);
    /// `new_rows` gives each old row's new one, or `no_row`.
    void keep(std::span<const Row> kept, std::span<const Row> new_rows);

    /// Those from the order `from` up to but not including `to`, as last resolved. Valid until the next call.
    [[nodiscard]] RowSequence within(float from, float to, const Resolver& resolver);

private:
    /// Where a layer ends in `by_order_`, and in `sorted_`, which may lack some of its rows.
    struct LayerEnd {
        std::size_t entries;
        std::size_t sorted;
    };
    struct Visit {
        Row row;
        bool with_children;
    };

    [[nodiscard]] bool uses_y() const { return sorts_by_y_ || !exceptions_.empty(); }
    [[nodiscard]] bool has_groups() const { return uses_y() || behind_changes_ > 0; }
    [[nodiscard]] bool is_y_sorted(float order) const;
    [[nodiscard]] auto group_order() const {
        return [this](Row row) { return orders_[heads_[row]]; };
    }
    /// Adds the rows past `listed_rows_` to `by_order_`.
    void list_new_rows(const Resolver& resolver);
    void find_heads(const Resolver& resolver);
    void list_group(Row head, const Resolver& resolver);
    void sort_by_y(const Resolver& resolver);
    /// Returns how many rows it has written.
    std::size_t sort_layer(std::span<const Row> layer, Row* out, const Resolver& resolver);
    void restart() { listed_rows_ = 0; }

    OptionalColumn<float> orders_;
    bool sorts_by_y_ = false;
    std::vector<float> exceptions_;  ///< The orders for which the opposite of `sorts_by_y_` holds.

    std::vector<Row> by_order_;
    std::vector<Row> heads_;       ///< By row: the head of its group.
    std::size_t listed_rows_ = 0;  ///< `by_order_` is right for the rows before this, and they have no later relative.
    std::vector<Row> sorted_;
    std::vector<LayerEnd> layers_;
    std::uint64_t changes_ = 0;         ///< `TransformCache::changes` at the last call.
    std::uint64_t behind_changes_ = 0;  ///< Likewise, `Placements::behind_changes`.
    YAxis y_axis_ = YAxis::down;
    bool is_stale_ = false;  ///< `by_order_` has changed since `sorted_` was made from it.
    bool has_moved_ = false;
    bool has_child_heads_ = false;  ///< A child's y can change without any call, with its parent's frame or tween.

    RadixSort sort_;
    Scratch<Row> new_heads_;
    Scratch<Row> merged_;
    Scratch<Visit> visits_;
};

}  // namespace kineo::detail
