#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kineo/io/files.hpp"
#include "kineo/model/asset.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"

namespace kineo {

/// How to cut a plain picture into frames, which are taken row by row.
struct ImageGrid {
    Size cell{};
    int spacing = 0;  ///< Between cells.
    int margin = 0;   ///< Above and to the left of the first.
    double fps = 12;
};

/// Where the paths that a file holds may lead. Each allows what those before it do. Links are not looked at: for
/// untrusted files, use `ConfinedFiles`.
enum class FollowPaths : std::uint8_t {
    inside,    ///< Into the file's own folder, or the root.
    relative,  ///< Wherever `..` goes. An absolute path that leads outside is looked for beside the file instead.
    anywhere,
};

struct LoadOptions {
    /// The game's content folder, for formats whose texture paths start there. Empty: the file's own folder.
    /// A texture that is not in the one is looked for in the other.
    std::string root{};
    const Files* files = &disk();  ///< Never null. It must outlive a `Library` that is given it.
    /// For a game that keeps its own textures: the size of the one at this path. No picture that it answers for is
    /// looked for or opened.
    std::function<std::optional<Size>(std::string_view path)> texture_size{};
    Limits limits{};
    /// Further files, of any format, merged into the first in this order: see `AssetBuilder::append`.
    std::vector<std::string> append{};
    /// Moves clips, by name: see `AssetBuilder::offset_clip`. A name that no clip has is a warning.
    std::vector<std::pair<std::string, Vec2>> clip_offsets{};
    /// Colours FlatRedBall chains as Gum does: a frame sets only the alpha or the Multiply colour that it states, and
    /// the sprite keeps them until another frame does, across loops and clips.
    bool gum_colors = false;
    /// The layers of an Aseprite file to draw, each by its name or as `group/name`. One that is named shows even if it
    /// is hidden. Empty: all that are visible.
    std::vector<std::string> layers{};
    std::optional<ImageGrid> grid{};

    // For rigs. With no rig to act on, `symbols` is an error and the others are warnings.

    /// The clip whose first frame fixes the origin and the hit box. Empty or not found: `Idle`, else the first.
    std::string anchor_clip{};
    /// Library symbols to bake as further clips of the same names, each from the first file that has it.
    std::vector<std::string> symbols{};
    bool whole_timeline = false;    ///< One clip over the whole timeline, ignoring labels, or Aseprite's tags.
    bool hold_movie_clips = false;  ///< Shows movie clips at their first frame, as Animate's editor does.

    /// Which `SpriteFrames` of a Godot file to read, by the name of a node that has it or by its id. Empty: the first.
    std::string sprite_frames{};
    /// Put before the names of the clips and regions of each file in `append`: the first for the first, and so on.
    std::vector<std::string> append_prefixes{};
    /// Whether an appended clip or a symbol may replace a clip of its name; if not, that is an error. Unless given, it
    /// may in a load and may not in a conversion.
    std::optional<bool> replace_clips{};
    /// Unless given, `inside` for a `Library` that has a root, and otherwise `relative`.
    std::optional<FollowPaths> follow_paths{};
};

/// Reads any format that kineo knows, chosen by content. A plain picture is one frame with its origin at the top-left.
/// An Adobe Animate export may be named by its folder.
/// A file of some other kind gives one error, with `Cause::unknown_format`.
[[nodiscard]] Result<Asset> load(std::string_view path, const LoadOptions& options = {});

/// The same from memory, keeping no reference to `bytes`. `path` names them in diagnostics and is where the files that
/// they refer to are looked for.
[[nodiscard]] Result<Asset> load_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options = {});

}  // namespace kineo
