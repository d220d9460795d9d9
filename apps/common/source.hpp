#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/formats/pack.hpp"
#include "kineo/load/document.hpp"

namespace kineo::cli {

/// The file that a command works on.
struct Source {
    std::string path;
    LoadOptions options;
    Log log;

    // These two print any warnings.
    [[nodiscard]] Asset load() const;
    [[nodiscard]] Document load_any() const;

    /// The first clip if no name is given. An unknown name fails with a list of those that exist.
    [[nodiscard]] ClipId choose_clip(const Asset& asset, const std::optional<std::string>& name) const;
};

/// The textures of an asset, or of all the assets of a scene.
[[nodiscard]] std::vector<Texture> textures_of(const Document& document);

/// `load`, with a log.
[[nodiscard]] Result<Asset> load_asset(const std::string& path, const LoadOptions& options, const Log& log);

/// `load_document` for a file that the user named. It also accepts any .txt with a figure or a background as a scene
/// script.
[[nodiscard]] Result<Document> load_named(const std::string& path, const LoadOptions& options, const Log& log);

/// Whether the file is a pack, and no entry of it has been chosen.
[[nodiscard]] bool is_whole_pack(const std::string& path, const LoadOptions& options);

/// Each asset, graph and tween of a pack, with its id as `Document::id`.
[[nodiscard]] std::vector<Document> entries_of(const Pack& pack);

/// The value of an option that takes a WebGAL state.
[[nodiscard]] Properties parse_state(std::string_view option, std::string_view json);

}  // namespace kineo::cli
