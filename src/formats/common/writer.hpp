#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/common/capabilities.hpp"
#include "formats/common/flipbook.hpp"
#include "kineo/formats/output_format.hpp"
#include "kineo/model/diagnostics.hpp"

namespace kineo::writing {

/// The folder that an output's texture paths are relative to.
enum class PathBase : std::uint8_t { file, root, godot_project };

/// One output format. `convert` decides from this whether to repack the sheets and how to adapt the frames.
struct Writer {
    OutputFormat id{};
    std::string_view name{};       ///< As `--to` takes it.
    std::string_view title{};      ///< For messages: "a bank".
    std::string_view extension{};  ///< Only if no other output format uses it.
    /// The bytes of the file at `path`, including `kineo_mark`. The flipbook has been fitted to `capabilities`.
    /// Null for a format that holds no clips.
    Result<std::string> (*write)(const Flipbook& flipbook, std::string_view path) = nullptr;
    Capabilities capabilities{};
    PathBase path_base = PathBase::file;
    bool needs_content = false;  ///< A file is not valid without a sheet and a clip.
    /// The engines that ignore the offset of a trimmed frame. If there are any, frames are written untrimmed.
    std::string_view misplacing_players{};
    /// How `Asset::format` starts for a source that those engines read already. Its offsets are kept.
    std::string_view own_format{};
};

}  // namespace kineo::writing
