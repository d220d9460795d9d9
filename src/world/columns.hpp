#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

// A sprite is a row across many columns. Rows are in the order that sprites were added; a removed sprite's row stays,
// inert, until enough have gathered to be worth closing up.
namespace kineo::detail {

using Row = std::uint32_t;

/// For a column that vector code goes through, so that no vector straddles two cache lines.
template <class T>
struct LineAligned {
    using value_type = T;
    static constexpr std::align_val_t line{64};

    LineAligned() = default;
    template <class Other>
    explicit LineAligned(LineAligned<Other> /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), line)); }
    void deallocate(T* values, std::size_t /*count*/) { ::operator delete(values, line); }
    friend bool operator==(LineAligned, LineAligned) = default;
};

/// Closes up a column. `kept` is ascending, and may run past the end of a column that is not filled out.
template <class T, class Allocator>
void keep_rows(std::vector<T, Allocator>& column, std::span<const Row> kept) {
    std::size_t size = 0;
    for (; size < kept.size() && kept[size] < column.size(); ++size) column[size] = column[kept[size]];
    column.erase(column.begin() + static_cast<std::ptrdiff_t>(size), column.end());
}

/// A column that takes no memory until some sprite has other than the default value.
template <class T>
class OptionalColumn {
public:
    [[nodiscard]] bool unused() const { return values_.empty(); }
    [[nodiscard]] T operator[](Row row) const { return row < values_.size() ? values_[row] : T{}; }

    void set(Row row, const T& value) {
        if (row >= values_.size()) {
            if (value == T{}) return;
            values_.resize(row + std::size_t{1});
        }
        values_[row] = value;
    }

    void keep(std::span<const Row> kept) { keep_rows(values_, kept); }

private:
    std::vector<T> values_;
};

}  // namespace kineo::detail
