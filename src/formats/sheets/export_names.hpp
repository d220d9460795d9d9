#pragma once

#include <vector>

#include "formats/sheets/timeline.hpp"

// An Aseprite export lists each tag by the frames of its own sprite, whatever was exported. Only the frames' names say
// what was: split tags or layers, no empty frames, or several sprites.
namespace kineo::sheets {

/// Undoes the sorting of a JSON object's keys as text, if the names differ only in one number and those are
/// consecutive.
void sort_by_number(std::vector<Still>& stills);

/// Makes one still of each frame's layers, and tells each tag its stills where they are not at `from` to `to`.
void match_tags_to_names(Timeline& timeline, Sheet& sheet);

}  // namespace kineo::sheets
