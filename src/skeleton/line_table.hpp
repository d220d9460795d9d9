#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kineo::detail {

/// From `start` until its column's next line, the column's value is value + slope × (time − start). Times are flicks.
struct Line {
    std::int64_t start = 0;
    float value = 0;
    float slope = 0;
    std::uint32_t column = 0;

    [[nodiscard]] float at(std::int64_t time) const { return value + slope * static_cast<float>(time - start); }
};

/// Many curves made of straight lines, sampled all at once with a single search.
///
/// The lines of all columns are in one list, by time. At intervals along it, a row holds every column's value and
/// slope. Sampling evaluates the last row before the time, which vectorises, and then the few lines that have started
/// since. The interval grows with the number of columns, so the memory is proportional to the number of lines.
class LineTable {
public:
    LineTable() = default;
    /// Each column's lines start at different times, none below 0. A column is 0 before its first.
    LineTable(std::vector<Line> lines, std::size_t columns);

    [[nodiscard]] std::size_t columns() const { return columns_; }
    /// Writes every column's value at `time`, which is not negative.
    void sample(std::int64_t time, std::span<float> values) const;
    [[nodiscard]] float sample(std::int64_t time, std::uint32_t column) const;

private:
    [[nodiscard]] std::size_t row_at(std::int64_t time) const;

    std::size_t columns_ = 0;
    std::size_t lines_per_row_ = 0;
    std::vector<Line> lines_;  ///< Ends with one that never starts.
    std::vector<std::int64_t> row_times_;
    std::vector<float> rows_;  ///< For each row, the values and then the slopes.
};

}  // namespace kineo::detail
