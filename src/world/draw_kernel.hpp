#pragma once

#include <functional>
#include <span>

#include "draw/list_writer.hpp"
#include "world/draw_order.hpp"
#include "world/looks.hpp"
#include "world/tick_kernel.hpp"

namespace kineo::detail {

using DrawRow = std::function<void(Row)>;

/// Writes what `DrawList::add` would for each visible row that is plain, and calls `draw_any` for the others.
/// The list must keep their assets.
void draw_rows(ListWriter& writer, RowSequence rows, std::span<const Cursor> cursors, const Looks& looks,
               const DrawRow& draw_any);

}  // namespace kineo::detail
