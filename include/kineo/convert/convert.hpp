#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/image/pack.hpp"
#include "kineo/load/load.hpp"

namespace kineo {

/// A format that kineo writes.
enum class OutputFormat : std::uint8_t {
    achx,
    achj,
    bank,      ///< An Olympe bank in the manual's dialect, which Olympe itself does not load.
    aseprite,  ///< The JSON that Aseprite exports.
    sparrow,
    godot,       ///< A Godot 4 `SpriteFrames` resource.
    webgal,      ///< A v2 keyframe animation. Only another WebGAL animation converts to it.
    bank_keyed,  ///< An Olympe bank in the keyed dialect, which Olympe loads.
};

/// The enumerators' own spellings, in order, with `-` for `_`.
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
    /// Allows trimmed frames even where some of the format's players misplace them. Otherwise those formats get whole,
    /// equal cells.
    bool trim = false;
    bool force = false;  ///< Replaces an output that kineo did not write, or that is read-only.
};

/// The files that a conversion made, still in memory.
struct Conversion {
    struct File {
        std::string path{};
        std::string bytes{};
        std::string mark{};  ///< If not empty, a file at `path` is replaced only if it bears this.
    };

    std::vector<File> files{};  ///< Any new sheets, then the output itself.
    /// Where the source's origin is in each of the output's frames, in formats that measure from a frame's corner.
    Vec2 origin{};
    std::vector<std::string> stale_sheets{};  ///< Written for this output earlier, and no longer needed.
    bool replaces_read_only = false;

    /// Writes every file under a hidden name, and only then puts them in place and removes the stale sheets. Makes
    /// missing folders. If another program has taken a new sheet's name meanwhile it fails, changing nothing, with an
    /// error that names the sheet: convert again.
    Result<void> save() const;
};

/// Makes the files that put `input` at `output` in another format. Nothing is written until `Conversion::save`.
/// The source's textures are referred to where the format can do so; else the frames are drawn onto new sheets.
/// The output is read back, and each thing that it lacks is a warning.
[[nodiscard]] Result<Conversion> convert(std::string_view input, std::string_view output,
                                         const ConvertOptions& options = {});
[[nodiscard]] Result<Conversion> convert(const Asset& asset, std::string_view output,
                                         const ConvertOptions& options = {});

}  // namespace kineo
