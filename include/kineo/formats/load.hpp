#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/io/files.hpp"
#include "kineo/model/asset.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"

namespace kineo {

struct LoadOptions {
    /// The game's content folder, for formats whose texture paths start there. Empty: the file's own folder.
    /// Other formats look there for a texture that is not where the file says.
    std::string root{};
    const Files* files = &disk();
    /// For a game that keeps its own textures: the size of the one at this path. No picture that it answers for is
    /// looked for or opened.
    std::function<std::optional<Size>(std::string_view path)> texture_size{};
    Limits limits{};
    /// Further files, of any format, merged into the first in this order: see `AssetBuilder::append`.
    std::vector<std::string> append{};

    // For rigs. With no rig to act on, `symbols` is an error and the others are warnings.

    /// The clip whose first frame fixes the origin and the hit box. Empty or not found: `Idle`, else the first.
    std::string anchor_clip{};
    /// Library symbols to bake as further clips of the same names, each from the first file that has it.
    std::vector<std::string> symbols{};
    bool whole_timeline = false;    ///< Ignores the labels, and gives one clip over the whole main timeline.
    bool hold_movie_clips = false;  ///< Shows movie clips at their first frame, as Animate's editor does.
};

/// Reads any format that kineo knows, chosen by content. A plain picture is one frame with its origin at the top-left.
/// An Adobe Animate export may be named by its folder.
/// A file of some other kind gives one error, with `Cause::unknown_format`.
[[nodiscard]] Result<Asset> load(std::string_view path, const LoadOptions& options = {});

/// The same from memory, keeping no reference to `bytes`. `path` names them in diagnostics and is where the files that
/// they refer to are looked for.
[[nodiscard]] Result<Asset> load_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options = {});

}  // namespace kineo
