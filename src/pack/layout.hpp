#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "model/separators.hpp"
#include "model/skeleton_data.hpp"

// What the reader and the writer of packs agree on. docs/reference/pack-format.md describes the file.
namespace kineo::detail {

static_assert(std::endian::native == std::endian::little, "a pack is used in place, and is little-endian");
static_assert(sizeof(Frame) == 32 && sizeof(TimelineKey) == 32, "32-bit x86 would otherwise align their times to 4");

inline constexpr std::string_view pack_signature = "\x89KINEO\r\n";
inline constexpr std::uint32_t pack_version = 1;
inline constexpr std::string_view pack_mark = "Written by kineo";  ///< As `kineo_mark`, which is of a higher layer.
inline constexpr std::size_t pack_alignment = 8;

/// Calls `visit` with what a pack stores of an asset, in order, but for its textures, extras and skeleton.
template <class Data>
void with_stored_fields(Data& asset, auto&& visit) {
    visit(asset.name, asset.format, asset.anchor, asset.symbols, asset.named_regions, asset.clips, asset.filters,
          asset.events, asset.shapes, asset.points, asset.regions, asset.region_sources, asset.paints, asset.frames,
          asset.parts, asset.groups);
}

/// With its last separator; empty for a bare name.
[[nodiscard]] constexpr std::string_view folder_of_pack(std::string_view path) {
    return path.substr(0, path.find_last_of(native_separators) + 1);
}

/// Whether a path names something in or below the folder that it starts from, on any system.
[[nodiscard]] constexpr bool stays_in_folder(std::string_view path) {
    if (path.find_first_of(std::string_view{"\\:\0", 3}) != std::string_view::npos) return false;
    for (std::size_t start = 0; start <= path.size();) {
        const std::string_view name = path.substr(start, path.find('/', start) - start);
        if (name.empty() || name == "..") return false;
        start += name.size() + 1;
    }
    return true;
}

}  // namespace kineo::detail
