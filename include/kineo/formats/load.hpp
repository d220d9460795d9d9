#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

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
};

/// Reads any format that kineo knows, chosen by content. A plain picture is one frame with its origin at the top-left.
/// A file of some other kind gives one error, with `Cause::unknown_format`.
[[nodiscard]] Result<Asset> load(std::string_view path, const LoadOptions& options = {});

/// The same from memory, keeping no reference to `bytes`. `path` names them in diagnostics and is where the files that
/// they refer to are looked for.
[[nodiscard]] Result<Asset> load_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options = {});

}  // namespace kineo
