#pragma once

#include <string_view>

#include "kineo/formats/load_options.hpp"
#include "kineo/formats/scene.hpp"

namespace kineo {

/// Reads the figure, background and animation statements of a WebGAL script, and the files that they name. A statement
/// that names something missing is a warning. Figures are loaded with `root`, `files`, `texture_size`, `limits` and
/// `follow_paths` of `options`.
[[nodiscard]] Result<Scene> load_scene(std::string_view path, const LoadOptions& options = {});
/// The same from memory. `path` names the bytes in diagnostics, and says where the game's folders are.
[[nodiscard]] Result<Scene> load_scene_bytes(std::string_view bytes, std::string_view path,
                                             const LoadOptions& options = {});

}  // namespace kineo
