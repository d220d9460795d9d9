#pragma once

#include <span>
#include <vector>

#include "world/columns.hpp"

namespace kineo::detail {

/// Rows to draw, in order.
struct RowSequence {
    std::size_t count = 0;
    const Row* rows = nullptr;  ///< Null stands for 0, 1, 2 and so on.

    [[nodiscard]] Row operator[](std::size_t i) const { return rows != nullptr ? rows[i] : static_cast<Row>(i); }
};

/// Sorts rows by their order, when one has changed. It costs nothing while every order is 0.
class DrawOrder {
public:
    [[nodiscard]] float operator[](Row row) const { return orders_[row]; }
    /// NaN counts as 0.
    void set(Row row, float order);
    void keep(std::span<const Row> kept);

    /// Those from the order `from` up to but not including `to`. Valid until the next call. `rows` is how many there
    /// are.
    [[nodiscard]] RowSequence within(float from, float to, std::size_t rows);

private:
    void sort(std::size_t rows);

    OptionalColumn<float> orders_;
    std::vector<Row> sorted_;
    std::vector<Row> scratch_;
    bool stale_ = false;
};

}  // namespace kineo::detail
