#pragma once

#include <hwy/cache_control.h>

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
    std::size_t size = 0;
    for (; size < kept.size() && kept[size] < column.size(); ++size) column[size] = column[kept[size]];
    column.erase(column.begin() + static_cast<std::ptrdiff_t>(size), column.end());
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
    [[nodiscard]] std::span<T> stored() { return values_; }
    [[nodiscard]] std::span<const T> stored() const { return values_; }

private:
    static constinit inline const T default_value{};

    std::vector<T> values_;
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
