#pragma once

#include <string_view>

#include "kineo/formats/load_options.hpp"
#include "kineo/model/asset.hpp"
#include "kineo/model/diagnostics.hpp"

namespace kineo {

/// Reads any format that kineo knows, chosen by content. A plain picture is one frame with its origin at the top-left.
/// An Adobe Animate export may be named by its folder, and a folder of numbered pictures is an asset too.
/// The file's `Sidecar` is applied, if it has one; and the path of a sidecar loads the art that it is for.
/// A file of some other kind gives one error, with `Cause::unknown_format`.
[[nodiscard]] Result<Asset> load(std::string_view path, const LoadOptions& options = {});

/// The same from memory, keeping no reference to `bytes`. `path` names them in diagnostics and is where the files that
/// they refer to are looked for. No sidecar is looked for.
[[nodiscard]] Result<Asset> load_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options = {});

}  // namespace kineo
