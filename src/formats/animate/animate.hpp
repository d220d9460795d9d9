#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/common/format.hpp"

// Adobe Animate's texture atlases. The files become a `Rig` (export_reader), its labels become plans (clip_plan), the
// plans are checked against the limits (survey), and each becomes a clip (flatten).
namespace kineo::animate {

/// The `Animation.json` of the export in this folder, if it holds one.
[[nodiscard]] std::optional<std::string> main_file(std::string_view folder, const Files& files);

/// Whether `main_file` could give this path.
[[nodiscard]] bool is_main_file(std::string_view path);

/// By its top-level keys, parsing nothing.
[[nodiscard]] bool claims(detail::Input& input);
/// For a file too damaged to be known by its keys.
[[nodiscard]] bool claims_by_name(detail::Input& input);
void read(detail::Reading& reading);

}  // namespace kineo::animate
