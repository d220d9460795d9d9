#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kineo/io/files.hpp"
#include "kineo/model/geometry.hpp"
#include "kineo/model/limits.hpp"

namespace kineo {

struct AssetBuilder;

/// A clip made of some cells of an `ImageGrid`.
struct GridClip {
    std::string name{};
    std::vector<int> cells{};     ///< Counted from 0, row by row. Any order, and repeats are allowed.
    std::optional<double> fps{};  ///< If unset, the grid's.
    bool loop = true;
};

/// How to cut a plain picture into frames, which are taken row by row.
struct ImageGrid {
    Size cell{};
    int spacing = 0;  ///< Pixels between cells.
    int margin = 0;   ///< Pixels above and to the left of the first cell.
    double fps = 12;
    std::vector<GridClip> clips{};  ///< Empty: one clip of every cell.
};

/// Which pictures of a folder are read, when the folder is loaded as an asset.
struct PictureChoice {
    bool subfolders = true;             ///< Whether those in its subfolders are, as further clips.
    bool single_pictures = true;        ///< Whether one that is in no sequence is, as a clip of one frame.
    std::vector<std::string> except{};  ///< Those to leave out, by their paths from the folder.
};

/// The point of the art that becomes (0, 0): a sprite stands on it, and turns and flips about it.
struct Origin {
    Vec2 at{};
    /// Whether `at` is a fraction of the first clip's box, so that (0.5, 1) is the bottom centre. Otherwise it is in
    /// pixels from the art's own origin.
    bool is_fraction = false;

    [[nodiscard]] static constexpr Origin pixels(float x, float y) { return {{x, y}, false}; }
    [[nodiscard]] static constexpr Origin fraction(float x, float y) { return {{x, y}, true}; }

    /// In pixels, for art whose first clip has this box.
    [[nodiscard]] constexpr Vec2 in(const Rect& box) const {
        return is_fraction ? Vec2{box.x + at.x * box.width, box.y + at.y * box.height} : at;
    }
    friend constexpr bool operator==(Origin, Origin) = default;
};

/// Reads `24,40`, `50%,100%`, or a name from `top-left` to `bottom-right`, such as `center` or `bottom-center`.
[[nodiscard]] std::optional<Origin> parse_origin(std::string_view text);
/// Reads cell numbers and ranges, such as `0-3,8,7-5`. Nothing if it is malformed, or has over `limits.frames` cells.
[[nodiscard]] std::optional<std::vector<int>> parse_cells(std::string_view text, const Limits& limits = {});

/// Which paths inside a file are followed. Each value includes those before it. Symbolic links are not checked: for
/// untrusted files, use `ConfinedFiles`.
enum class FollowPaths : std::uint8_t {
    inside,    ///< Only those within the file's own folder or the root.
    relative,  ///< Any relative path. For an absolute path outside, the file is looked for beside the one naming it.
    anywhere,
};

/// Settings for `load` and the other loaders. The defaults suit a file whose textures are beside it.
struct LoadOptions {
    /// The game's content folder, for formats whose texture paths start there. Empty: the file's own folder. A texture
    /// is looked for in both folders.
    std::string root{};
    const Files* files = &disk();  ///< Where files are read from. Never null; must outlive a `Library` that uses it.
    /// For a game that manages its own textures: returns the size of the one at this path. A picture for which it
    /// returns a size is never looked for or opened.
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

    // The next four are for rigs. If no rig is loaded, `symbols` is an error and the others are warnings.

    /// The clip whose first frame fixes the origin and the hit box. Empty or not found: `Idle`, else the first.
    std::string anchor_clip{};
    /// Library symbols to bake as further clips of the same names, each from the first file that has it.
    std::vector<std::string> symbols{};
    bool whole_timeline = false;    ///< One clip over the whole timeline, ignoring labels, or Aseprite's tags.
    bool hold_movie_clips = false;  ///< Shows movie clips at their first frame, as Animate's editor does.

    /// Which `SpriteFrames` of a Godot file to read, by the name of a node that has it or by its id. Empty: the first.
    std::string sprite_frames{};
    /// A prefix for the clip and region names of each file in `append`, in the same order.
    std::vector<std::string> append_prefixes{};
    /// Whether an appended clip or a symbol may replace a clip of the same name; if not, that is an error. If unset:
    /// true for a load, false for a conversion.
    std::optional<bool> replace_clips{};
    /// If unset: `inside` for a `Library` that has a root, and otherwise `relative`.
    std::optional<FollowPaths> follow_paths{};

    /// Moves every clip by the same amount, with its shapes, points and box.
    std::optional<Origin> origin{};
    /// The part of a plain picture to use, in pixels. A grid is cut from within it.
    std::optional<Rect> rect{};
    /// Whether to read the file's `Sidecar`, if it has one. An option that is set here wins over the sidecar's.
    bool sidecar = true;
    /// Changes the asset after all else, just before it is built. A `Library` calls it again for each reload.
    std::function<void(AssetBuilder& asset)> edit{};
    /// A skeleton's atlas, as a path like the skeleton's own. Empty: it is found by the skeleton's name.
    std::string atlas{};
    /// Which skeleton to read from a file that has several: see `Skeleton::armatures`. Empty: the main one.
    std::string armature{};
    /// Which asset, graph or tween to take from a pack, by its id or path. It may be empty if the pack has one asset.
    std::string entry{};
    PictureChoice pictures{};  ///< For a folder of numbered pictures.
};

}  // namespace kineo
