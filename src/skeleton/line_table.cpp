#include "skeleton/line_table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "model/position.hpp"
#include "model/sort.hpp"

namespace kineo::detail {

LineTable::LineTable(std::vector<Line> lines, std::size_t columns)
    : columns_{columns}, lines_per_row_{std::max<std::size_t>(columns / 2, 8)}, lines_{std::move(lines)} {
    sort_range(lines_, {}, [](const Line& line) { return std::tuple{line.start, line.column}; });
    const std::size_t rows = lines_.size() / lines_per_row_ + 1;
    row_times_.reserve(rows);
    rows_.reserve(rows * 2 * columns);

    std::vector<Line> current(columns);
    const auto add_row = [&](std::int64_t time) {
        row_times_.push_back(time);
        for (const Line& line : current) rows_.push_back(line.at(time));
        for (const Line& line : current) rows_.push_back(line.slope);
    };
    add_row(0);
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        current[lines_[i].column] = lines_[i];
        if ((i + 1) % lines_per_row_ == 0) add_row(lines_[i].start);
    }
    lines_.push_back({.start = never});
    lines_.shrink_to_fit();
}

std::size_t LineTable::row_at(std::int64_t time) const {
    // Without branches, since characters ask for times in no order.
    std::size_t row = 0;
    for (std::size_t size = row_times_.size(); size > 1; size -= size / 2) {
        row += row_times_[row + size / 2] <= time ? size / 2 : 0;
    }
    return row;
}

void LineTable::sample(std::int64_t time, std::span<float> values) const {
    const std::size_t row = row_at(time);
    const auto since = static_cast<float>(time - row_times_[row]);
    const float* starts = rows_.data() + row * 2 * columns_;
    const float* slopes = starts + columns_;
    for (std::size_t i = 0; i < columns_; ++i) values[i] = starts[i] + slopes[i] * since;
    for (const Line* line = &lines_[row * lines_per_row_]; line->start <= time; ++line) {
        values[line->column] = line->at(time);
    }
}

float LineTable::sample(std::int64_t time, std::uint32_t column) const {
    const std::size_t row = row_at(time);
    const std::size_t place = row * 2 * columns_ + column;
    float value = Line{row_times_[row], rows_[place], rows_[place + columns_]}.at(time);
    for (const Line* line = &lines_[row * lines_per_row_]; line->start <= time; ++line) {
        if (line->column == column) value = line->at(time);
    }
    return value;
}

}  // namespace kineo::detail
