#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kineo::cli {

using TableRow = std::vector<std::string>;

/// The first row is the heading. `alignment` has a '<' or '>' for each column. An empty column is left out.
void print_table(const std::vector<TableRow>& rows, std::string_view alignment);

}  // namespace kineo::cli
