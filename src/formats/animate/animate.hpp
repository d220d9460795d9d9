#pragma once

#include "formats/common/format.hpp"

// Adobe Animate's texture atlases. The files become a `Rig` (export_reader), its labels become plans (clip_plan), the
// plans are checked against the limits (check_limits), and each becomes a clip (flatten).
namespace kineo::detail::animate {

extern const Format format;
/// The same reader, for an `Animation.json` that is too damaged to be detected by its keys.
extern const Format format_by_name;

}  // namespace kineo::detail::animate
