#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/writer.hpp"
#include "kineo/formats/document.hpp"
#include "kineo/formats/load_options.hpp"
#include "kineo/model/asset_builder.hpp"
#include "model/text.hpp"
#include "parse/input.hpp"

namespace kineo::detail {

/// How much of the `Limits` the rigs of a load have used up.
struct LimitUsage {
    std::uint64_t frames = 0;
    std::uint64_t parts = 0;
    std::uint64_t visits = 0;
};

/// Which format-specific options a reader used. The loader warns of those that are set and unused.
struct UsedOptions {
    bool whole_timeline = false;
    bool layers = false;
    bool grid = false;
    bool sprite_frames = false;
    bool atlas = false;
    bool armature = false;
    bool entry = false;
};

/// The input and output of an asset reader, for one file.
struct ReadContext {
    Input& input;
    const LoadOptions& options;
    /// Its name starts as the file's. It is built even after errors, so that `build` can report more; a reader
    /// therefore replaces an invalid value with a harmless one.
    AssetBuilder builder{};
    Diagnostics diagnostics{};
    /// Those of `options.symbols` that this file has. They use the builder's regions.
    std::vector<ClipDraft> symbol_clips{};
    LimitUsage usage{};
    UsedOptions used_options{};

    /// Counts what a skeleton's reader is about to make against `Limits::parts`. False, with one error, once it is
    /// over.
    [[nodiscard]] bool take_parts(std::uint64_t parts) {
        const std::size_t limit = options.limits.parts;
        if (usage.parts > limit) return false;
        usage.parts += parts;
        if (usage.parts <= limit) return true;
        diagnostics.error({std::string{input.path()}},
                          concat("the skeleton's keys and attachments take more than the limit parts=", limit),
                          Cause::over_limit);
        return false;
    }

    /// The top-level object of a JSON input; absent, with an error, if there is none.
    [[nodiscard]] JsonValue json_object() {
        const JsonDocument& document = input.json();
        if (document.error) diagnostics.add(*document.error);
        return JsonValue{document, &diagnostics}.object();
    }
};

using AssetLoader = Result<Asset> (*)(std::string_view path, const LoadOptions& options);

/// What the reader of a graph, a tween or a scene is given.
struct DocumentContext {
    Input& input;
    const LoadOptions& options;
    AssetLoader load_asset = nullptr;  ///< For a scene, which refers to assets of any format.
};

using DocumentReader = Result<Document> (*)(const DocumentContext& context);

/// What the files of a format hold.
enum class FormatKind : std::uint8_t {
    asset,
    /// An asset whose reader uses the options for rigs. It adds at least one clip, which the loader then anchors.
    rig,
    pack,  ///< Assets that are finished, so no sidecar applies; and graphs and tweens.
    graph,
    tween,
    tween_table,
    scene,
};

/// How likely a file is to be a part, a source or a preview of another asset. Of files that share a name, the one that
/// comes first here gets the id and the sidecar.
enum class Standing : std::uint8_t {
    authored,
    packed,
    picture,
    numbered_pictures,
    animated_picture,
};

/// What a file states that its `Asset` does not keep.
struct AssetFileInfo {
    std::string id{};            ///< Empty if the file declares none.
    std::vector<int> columns{};  ///< Of each texture's grid, for the load log; 0 if it has no grid.
};

/// All that the rest of kineo knows about a format. Each is defined in its own folder and listed in
/// load/format_table.cpp. Only one way to detect it and one of the two readers are required.
struct Format {
    FormatKind kind = FormatKind::asset;
    Standing standing = Standing::authored;
    /// Whether the content is in this format, valid or not. Reports nothing. For a format that is `packed`, the start
    /// of a file must be enough.
    bool (*detect)(Input& input) = nullptr;
    /// The same for a folder that has no `main_file`.
    bool (*detect_folder)(std::string_view folder, const LoadOptions& options) = nullptr;
    void (*read_asset)(ReadContext& context) = nullptr;  ///< For an asset or a rig.
    DocumentReader read_document = nullptr;              ///< For the other kinds.
    std::span<const Writer> writers{};
    /// A file that no format detects is read as this one if it has this extension. Not for one that other programs use.
    std::string_view extension{};
    /// If a folder can be loaded in this format: the name of the file in it that reading starts from.
    std::string_view main_file{};
    /// `asset` was loaded from `input`.
    AssetFileInfo (*info)(Input& input, const Asset& asset) = nullptr;
    /// A more exact message than "unknown format" for a related file that `detect` rejects; empty for any other file.
    std::string_view (*explain_rejection)(Input& input) = nullptr;
};

/// Counts frames against `Limits::frames` before they are made.
class FrameBudget {
public:
    explicit FrameBudget(const Limits& limits) : limit_{limits.frames} {}

    /// Returns false, and counts none, if they would exceed the limit.
    [[nodiscard]] bool take(std::uint64_t frames) {
        if (frames > limit_ - taken_) return false;
        taken_ += frames;
        return true;
    }

    [[nodiscard]] std::string error_message() const {
        return concat("there are more frames than the limit frames=", limit_);
    }

private:
    std::uint64_t limit_;
    std::uint64_t taken_ = 0;
};

/// How a message names a clip.
[[nodiscard]] inline std::string clip_label(std::string_view name) { return concat("clip ", quote(name)); }

}  // namespace kineo::detail
