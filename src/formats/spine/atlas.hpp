#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "formats/common/format.hpp"
#include "formats/common/packed_picture.hpp"

namespace kineo::detail::spine {

/// The regions of an .atlas file, by name.
struct Atlas {
    std::string path{};
    std::unordered_map<std::string, PackedPicture> regions{};
};

/// The atlas that the options name, else the one that goes with the skeleton's name. Nothing, with an error, if there
/// is none.
[[nodiscard]] std::optional<std::string> find_atlas(ReadContext& context);

/// Reads either dialect, and adds its pages to the builder's textures. Nothing, with an error, if it cannot be read.
[[nodiscard]] std::optional<Atlas> read_atlas(const std::string& path, ReadContext& context);

/// A skeleton's file name without its extensions: "hero" for `hero.skel.bytes`.
[[nodiscard]] std::string_view skeleton_stem(std::string_view path);

}  // namespace kineo::detail::spine
