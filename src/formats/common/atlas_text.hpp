#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/common/packed_picture.hpp"
#include "parse/input.hpp"

// The syntax of libGDX's .atlas files, old and new, which Spine uses too.
namespace kineo::detail {

struct AtlasTextPage {
    std::string_view file;
    int line = 0;
    Size size{};
    std::optional<Premultiplied> premultiplied{};
    bool is_old_dialect = false;
};

struct AtlasTextRegion {
    std::string_view name;
    int line = 0;
    std::size_t page = 0;
    std::array<int, 4> bounds{};   ///< x, y, and the upright width and height.
    std::array<int, 4> offsets{};  ///< The margins stripped on the left and at the bottom, and the whole size.
    int degrees = 0;
    bool has_size = false;
    std::string_view index{};  ///< This and `split` are as written, since a skeleton has no use for them.
    std::string_view split{};

    [[nodiscard]] PackedPicture on(TextureId texture) const;
};

struct AtlasText {
    std::vector<AtlasTextPage> pages{};
    std::vector<AtlasTextRegion> regions{};
};

/// The result refers to the input's text.
[[nodiscard]] Result<AtlasText> parse_atlas(Input& input, const Limits& limits);

/// Fills `out` from a value such as `1, 2`. False unless it has just that many whole numbers.
[[nodiscard]] bool parse_atlas_numbers(std::string_view value, std::span<int> out);

}  // namespace kineo::detail
