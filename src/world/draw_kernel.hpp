#pragma once

#include <span>

#include "draw/list_writer.hpp"
#include "world/draw_order.hpp"
#include "world/looks.hpp"
#include "world/tick_kernel.hpp"

namespace kineo::detail {

/// Writes what `DrawList::add` would for each visible row. The list must keep their assets.
void draw_rows(ListWriter& writer, RowSequence rows, std::span<const Cursor> cursors, const Looks& looks);

}  // namespace kineo::detail
