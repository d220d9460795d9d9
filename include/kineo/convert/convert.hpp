#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/formats/load.hpp"
#include "kineo/image/pack.hpp"

namespace kineo {

/// A format that kineo writes.
enum class OutputFormat : std::uint8_t {
    achx,
    achj,
    bank,      ///< An Olympe bank, in the manual's dialect.
    aseprite,  ///< The JSON that Aseprite exports.
    sparrow,
    godot,   ///< A Godot 4 `SpriteFrames` resource.
    webgal,  ///< A v2 keyframe animation. Only another WebGAL animation converts to it.
};

/// The enumerators' own spellings, in order.
[[nodiscard]] std::vector<std::string_view> output_format_names();
[[nodiscard]] std::optional<OutputFormat> parse_output_format(std::string_view name);
/// By the extension. Nothing for `.json`, which several formats use.
[[nodiscard]] std::optional<OutputFormat> output_format(std::string_view path);

struct ConvertOptions {
    std::optional<OutputFormat> format{};  ///< Unless given, the output's extension decides.
    LoadOptions load{};
    PackOptions pack{};
    float scale = 1;          ///< Of pictures, offsets and shapes. Any other than 1 repacks.
    bool repack = false;      ///< Draws new sheets even if the format could use the source's.
    bool strict = false;      ///< What the format cannot hold is an error instead of a warning.
    bool keep_paths = false;  ///< From chains to chains, leaves texture paths as they are written.
};

/// The files that a conversion made, still in memory.
struct Conversion {
    struct File {
        std::string path{};
        std::string bytes{};
    };

    std::vector<File> files{};  ///< Any new sheets, then the output itself.
    /// Where the source's origin is in the output's space. It moves in formats that measure from a frame's corner.
    Vec2 origin{};

    /// Writes every file under a hidden name, and only then renames them into place. Makes missing folders.
    Result<void> save() const;
};

/// Makes the files that put `input` at `output` in another format. Nothing is written until `Conversion::save`.
/// The source's textures are referred to where the format can do so; else the frames are drawn onto new sheets.
[[nodiscard]] Result<Conversion> convert(std::string_view input, std::string_view output,
                                         const ConvertOptions& options = {});
[[nodiscard]] Result<Conversion> convert(const Asset& asset, std::string_view output,
                                         const ConvertOptions& options = {});

}  // namespace kineo
