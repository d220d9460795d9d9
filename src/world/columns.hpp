#pragma once

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

// A sprite is a row across many columns. Rows are in the order that sprites were added; a removed sprite's row stays,
// unused, until there are enough of them to be worth compacting.
namespace kineo::detail {

using Row = std::uint32_t;
inline constexpr Row no_row = 0xFFFF'FFFF;

/// For a column that vector code goes through, so that no vector straddles two cache lines.
template <class T>
struct CacheAligned {
    using value_type = T;
    static constexpr std::align_val_t line{64};

    CacheAligned() = default;
    template <class Other>
    explicit CacheAligned(CacheAligned<Other> /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), line)); }
    void deallocate(T* values, std::size_t /*count*/) { ::operator delete(values, line); }
    friend bool operator==(CacheAligned, CacheAligned) = default;
};

/// Compacts a column. `kept` is ascending, and may run past the end of a column that is not filled out.
template <class T, class Allocator>
void keep_rows(std::vector<T, Allocator>& column, std::span<const Row> kept) {
    auto end = column.begin();
    HWY_UNROLL(4)
    for (const Row row : std::span{kept.begin(), std::ranges::lower_bound(kept, column.size())}) *end++ = column[row];
    column.erase(end, column.end());
}

/// Gives a list of rows their new numbers, and drops those that have none.
inline void renumber(std::vector<Row>& rows, std::span<const Row> new_rows) {
    auto end = rows.begin();
    for (const Row row : rows) {
        *end = new_rows[row];
        end += *end != no_row ? 1 : 0;
    }
    rows.erase(end, rows.end());
}

/// A column that takes no memory until some sprite has other than the default value.
template <class T>
class OptionalColumn {
public:
    [[nodiscard]] bool unused() const { return values_.empty(); }
    [[nodiscard]] const T& operator[](Row row) const { return row < values_.size() ? values_[row] : default_value; }

    /// Valid until a later row is edited.
    [[nodiscard]] T& edit(Row row) {
        if (row == values_.size()) return values_.emplace_back();
        if (row > values_.size()) values_.resize(row + std::size_t{1});
        return values_[row];
    }
    void set(Row row, const T& value) {
        if (row < values_.size() || value != default_value) edit(row) = value;
    }

    void prefetch(Row row) const {
        if (row < values_.size()) hwy::Prefetch(&values_[row]);
    }

    void keep(std::span<const Row> kept) { keep_rows(values_, kept); }
    /// The rows past these have the default value.
    [[nodiscard]] std::span<const T> stored() const { return values_; }

private:
    static constinit inline const T default_value{};

    std::vector<T> values_;
};

/// A column for a large value that few sprites have. The values lie together, and a row has only the index of its own.
template <class T>
class SparseColumn {
public:
    /// For a loop that reads only rows that have been edited. Valid until the next edit.
    struct View {
        const std::uint32_t* slots;
        const T* values;

        [[nodiscard]] const T& operator[](Row row) const { return values[slots[row] - 1]; }
    };

    /// No row past these has been edited.
    [[nodiscard]] std::size_t rows() const { return slots_.size(); }
    [[nodiscard]] View view() const { return {slots_.data(), values_.data()}; }
    [[nodiscard]] const T& operator[](Row row) const { return has(row) ? view()[row] : default_value; }

    /// Valid until another row is edited.
    [[nodiscard]] T& edit(Row row) {
        if (has(row)) return values_[slots_[row] - 1];
        if (row >= slots_.size()) slots_.resize(row + std::size_t{1});
        owners_.push_back(row);
        slots_[row] = static_cast<std::uint32_t>(owners_.size());
        return values_.emplace_back();
    }
    void set(Row row, const T& value) {
        if (has(row) || value != default_value) edit(row) = value;
    }

    void prefetch_slot(Row row) const {
        if (row < slots_.size()) hwy::Prefetch(&slots_[row]);
    }
    /// This reads the row's slot, so prefetch that earlier.
    void prefetch(Row row) const { hwy::Prefetch(&(*this)[row]); }

    /// `new_rows` gives each old row's new one, or `no_row`.
    void keep(std::span<const Row> new_rows) {
        std::ranges::fill(slots_, 0);
        std::uint32_t count = 0;
        std::size_t end = 0;
        for (std::size_t i = 0; i < values_.size(); ++i) {
            const Row row = new_rows[owners_[i]];
            if (row == no_row) continue;
            values_[count] = values_[i];
            owners_[count] = row;
            slots_[row] = ++count;
            end = std::max(end, row + std::size_t{1});
        }
        values_.resize(count);
        owners_.resize(count);
        slots_.resize(end);
    }
    /// In no order.
    [[nodiscard]] std::span<T> values() { return values_; }

private:
    static constinit inline const T default_value{};

    [[nodiscard]] bool has(Row row) const { return row < slots_.size() && slots_[row] != 0; }

    std::vector<std::uint32_t> slots_;  ///< By row: one more than an index into the other two, or 0.
    std::vector<T> values_;
    std::vector<Row> owners_;
};

/// Working memory that is kept from call to call, but that a copy of the world has no need of.
template <class T>
struct Scratch : std::vector<T> {
    Scratch() = default;
    Scratch(const Scratch& /*other*/) : std::vector<T>{} {}
    // NOLINTNEXTLINE(cert-oop54-cpp, bugprone-unhandled-self-assignment): it copies nothing.
    Scratch& operator=(const Scratch& /*other*/) { return *this; }
    ~Scratch() = default;
};

}  // namespace kineo::detail
