#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kineo::cli {
namespace {

std::size_t characters(std::string_view utf8) {
    return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

void print_table(const std::vector<TableRow>& rows, std::string_view alignment) {
    if (rows.size() < 2) return;
    std::vector<std::string> lines(rows.size());
    for (std::size_t column = 0; column < alignment.size(); ++column) {
        if (std::all_of(rows.begin() + 1, rows.end(), [&](const TableRow& row) { return row[column].empty(); }))
            continue;
        std::size_t width = 0;
        for (const TableRow& row : rows) width = std::max(width, characters(row[column]));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::string& cell = rows[i][column];
            const std::string padding(width - characters(cell), ' ');
            lines[i] += "  " + (alignment[column] == '<' ? cell + padding : padding + cell);
        }
    }
    fmt::print("\n");
    for (const std::string& line : lines) fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
}

}  // namespace kineo::cli
