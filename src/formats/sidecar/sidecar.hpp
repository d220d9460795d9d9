#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "kineo/formats/sidecar.hpp"

// kineo's own file of game data. docs/reference/sidecar.schema.json describes the same keys.
namespace kineo::detail::sidecar {

inline constexpr int version = 1;
inline constexpr std::string_view suffix = ".kineo.json";

template <class... Names>
[[nodiscard]] constexpr auto key_list(const Names&... names) {
    return std::array{std::string_view{names}...};
}

inline constexpr auto top_keys = key_list("version", "file", "graph", "load", "origin", "shapes", "points", "clips");
inline constexpr auto load_keys =
    key_list("rect", "grid", "spacing", "margin", "fps", "layers", "sprite_frames", "anchor_clip", "symbols",
             "whole_timeline", "hold_movie_clips", "gum_colors", "append", "append_prefixes", "replace_clips",
             "clip_offsets", "atlas", "armature");
inline constexpr auto clip_keys = key_list("cells", "fps", "loop", "speed", "next", "events", "shapes", "points");
inline constexpr auto event_keys = key_list("name", "frames", "payload");
inline constexpr auto shape_keys = key_list("name", "frames", "rect", "circle", "polygon");
inline constexpr auto point_keys = key_list("name", "frames", "at", "degrees", "behind");

/// The load options that are plain flags, texts or lists of texts, by key. `visit` takes a key and a member pointer.
void for_each_plain_option(const auto& visit) {
    visit("layers", &LoadOptions::layers);
    visit("sprite_frames", &LoadOptions::sprite_frames);
    visit("armature", &LoadOptions::armature);
    visit("anchor_clip", &LoadOptions::anchor_clip);
    visit("symbols", &LoadOptions::symbols);
    visit("whole_timeline", &LoadOptions::whole_timeline);
    visit("hold_movie_clips", &LoadOptions::hold_movie_clips);
    visit("gum_colors", &LoadOptions::gum_colors);
    visit("append", &LoadOptions::append);
    visit("append_prefixes", &LoadOptions::append_prefixes);
    visit("replace_clips", &LoadOptions::replace_clips);
    visit("atlas", &LoadOptions::atlas);
}

// As `parse_origin` and `parse_cells` read them.
[[nodiscard]] std::string fraction_text(Vec2 fraction);
[[nodiscard]] std::string cells_text(std::span<const int> cells);
/// Reads `3` or `2-5`.
[[nodiscard]] std::optional<std::pair<int, int>> parse_span(std::string_view text);

/// The path of a file that the sidecar names at `key`. It is an error if the file is missing or may not be followed.
[[nodiscard]] Result<std::string> resolve(const Sidecar& sidecar, std::string_view key, std::string_view written,
                                          const LoadOptions& options);

/// Moves every clip and named region so that `origin` becomes (0, 0).
void move_origin(AssetBuilder& art, Origin origin);

}  // namespace kineo::detail::sidecar
