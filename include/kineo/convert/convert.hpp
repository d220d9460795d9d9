#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/formats/output_format.hpp"
#include "kineo/image/pack.hpp"
#include "kineo/load/load.hpp"

namespace kineo {

/// The name of each `OutputFormat`, in order: the enumerator's, with `-` for `_`.
[[nodiscard]] std::vector<std::string_view> output_format_names();
/// The format with this name, if any.
[[nodiscard]] std::optional<OutputFormat> parse_output_format(std::string_view name);
/// The format that the path's extension implies. Nothing for `.json`, which several formats use.
[[nodiscard]] std::optional<OutputFormat> output_format(std::string_view path);

/// Settings for `convert`.
struct ConvertOptions {
    std::optional<OutputFormat> format{};  ///< If unset, the output's extension decides.
    LoadOptions load{};
    PackOptions pack{};
    float scale = 1;          ///< Scales pictures, offsets and shapes. Any value but 1 forces a repack.
    bool repack = false;      ///< Draws new sheets even if the format could use the source's.
    bool strict = false;      ///< Data that the format cannot hold is an error instead of a warning.
    bool keep_paths = false;  ///< Leaves texture paths unchanged when converting chains to chains.
    /// Allows trimmed frames even in formats that some engines draw them wrongly from. Otherwise those formats get
    /// untrimmed frames of equal size.
    bool trim = false;
    bool force = false;  ///< Replaces an output that kineo did not write, or that is read-only.
    /// A skeleton is first baked into frames, at this rate and wearing these attachment sets: see `bake`.
    double fps = 30;
    std::vector<std::string> sets{};
};

/// The files that a conversion made, still in memory.
struct Conversion {
    /// One file to write.
    struct File {
        std::string path{};
        std::string bytes{};
        std::string mark{};  ///< If not empty, an existing file is replaced only if it contains this text.
    };

    std::vector<File> files{};  ///< Any new sheets, then the output itself.
    /// Where the source's origin is in each of the output's frames, in formats that measure from a frame's corner.
    Vec2 origin{};
    std::vector<std::string> stale_sheets{};  ///< Written for this output earlier, and no longer needed.
    /// Whether `save` may replace or remove read-only files.
    bool replaces_read_only = false;

    /// Writes every file under a temporary name, then renames them all and removes the stale sheets. Creates missing
    /// folders. If another program has meanwhile created a file with a new sheet's name, it fails with an error that
    /// names the sheet and changes nothing; convert again in that case.
    Result<void> save() const;
};

/// Converts `input` to another format, to be saved at `output`. Nothing is written until `Conversion::save`. The output
/// refers to the source's textures if the format allows; otherwise the frames are drawn onto new sheets. The output is
/// then loaded again, and each thing that was lost gives a warning.
[[nodiscard]] Result<Conversion> convert(std::string_view input, std::string_view output,
                                         const ConvertOptions& options = {});
/// The same for an asset in memory.
[[nodiscard]] Result<Conversion> convert(const Asset& asset, std::string_view output,
                                         const ConvertOptions& options = {});

}  // namespace kineo
