#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kineo/formats/load_options.hpp"
#include "kineo/model/asset_builder.hpp"

namespace kineo {

/// A game's own data for art of any format, kept beside it: `slime.kineo.json` for `slime.json`. `load` applies it.
///
/// Shapes and points are in the art's own space, so they stay on the art when the origin moves. On any one frame they
/// replace those of the same name that are given more widely: the art's, then all clips', then one clip's.
struct Sidecar {
    /// The members of a JSON object that kineo does not read, each as its key and its JSON. They are written back.
    using OtherKeys = std::vector<std::pair<std::string, std::string>>;

    /// A shape, and the frames that have it.
    struct ShapeEntry {
        Shape shape{};
        std::optional<Range> frames{};  ///< If unset, all.
        OtherKeys other_keys{};
    };

    /// An attachment point, and the frames that have it.
    struct PointEntry {
        std::string name{};
        Vec2 at{};
        float degrees = 0;
        bool behind = false;            ///< Whether what is attached is drawn behind the sprite.
        std::optional<Range> frames{};  ///< If unset, all.
        OtherKeys other_keys{};
    };

    /// An event, and the frames that fire it.
    struct EventEntry {
        FrameEvent event{};
        Range frames{0, 1};
        bool is_payload_json = false;  ///< Whether the payload is written as it is, and not as a string.
        OtherKeys other_keys{};
    };

    /// Changes to every clip of one name. What is unset stays as the art has it.
    struct ClipEntry {
        std::string name{};
        std::vector<int> cells{};     ///< If not empty, the clip is made of these cells of the grid.
        std::optional<double> fps{};  ///< For `cells`.
        std::optional<bool> loop{};   ///< If unset, a clip that is given a `next` stops looping.
        std::optional<double> speed{};
        std::optional<std::string> next{};  ///< Empty: none.
        std::vector<EventEntry> events{};
        std::vector<ShapeEntry> shapes{};
        std::vector<PointEntry> points{};
        OtherKeys other_keys{};
        Place place{};  ///< Where it was read, for diagnostics.
    };

    std::string path{};   ///< Its own. The paths in it start from its folder.
    std::string file{};   ///< The art that it is for. Empty: any file that has its name.
    std::string graph{};  ///< The art's state graph, if any.
    /// Only the options that the file can hold count: those that choose and cut the art, but not `grid->clips`.
    LoadOptions load{};
    std::optional<Origin> origin{};
    std::vector<ShapeEntry> shapes{};  ///< On every clip.
    std::vector<PointEntry> points{};  ///< On every clip.
    std::vector<ClipEntry> clips{};
    OtherKeys other_keys{};
    OtherKeys other_load_keys{};
    std::string comments{};  ///< The file's `//` and `/* */` comments. They are written back at its top.

    /// The options that load the art as this sidecar expects it, with nothing else applied: `given`, with the sidecar's
    /// own where it sets none. A path that `given.follow_paths` does not allow is an error.
    [[nodiscard]] Result<LoadOptions> load_options(LoadOptions given = {}) const;
    /// Sets the loops, events, shapes and points, and then moves the origin. Warns of each clip or frame that the art
    /// lacks. After an error, which only a limit causes, `art` is partly changed.
    Result<void> apply(AssetBuilder& art, const Limits& limits = {}) const;
    /// The file's text. Reading it gives the same sidecar.
    [[nodiscard]] std::string to_text() const;
};

/// Where the sidecar of an art file belongs, whether or not it exists.
[[nodiscard]] std::string sidecar_path(std::string_view art);

/// Reads the sidecar at `path`, and none of the files that it names.
[[nodiscard]] Result<Sidecar> load_sidecar(std::string_view path, const LoadOptions& options = {});
/// The same from memory.
[[nodiscard]] Result<Sidecar> load_sidecar_bytes(std::string_view bytes, std::string_view path,
                                                 const Limits& limits = {});

}  // namespace kineo
