#pragma once

#include <vector>

#include "formats/common/sheet_timeline.hpp"

// An Aseprite export gives each tag's frame range in the original sprite, not in the export. The two differ with split
// tags or layers, skipped empty frames, or several sprites. Only the frames' names show which of those applies.
namespace kineo::detail::sheets {

/// Undoes the sorting of a JSON object's keys as text, if the names differ only in one number and those are
/// consecutive.
void sort_by_number(std::vector<SheetFrame>& sheet_frames);

/// Merges the layers of each frame, and sets `Tag::sheet_frames` where a tag's frames are not at `from` to `to`.
void match_tags_to_names(Timeline& timeline, SheetBuilder& sheet);

}  // namespace kineo::detail::sheets
