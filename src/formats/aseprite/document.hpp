#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/aseprite/blend.hpp"
#include "formats/common/sheet_timeline.hpp"
#include "kineo/image/pack.hpp"

// A file's contents, with its pixels still as they are stored.
namespace kineo::detail::aseprite {

/// Thrown when reading cannot continue. `read` catches it.
struct ParseError {
    std::string message{};
    Cause cause = Cause::bad_data;
};

/// The value is the bytes in a pixel.
enum class Depth : std::uint8_t { indexed = 1, gray = 2, rgba = 4 };

enum class LayerKind : std::uint8_t { image, group, tilemap };

struct Layer {
    std::string name{};
    LayerKind kind = LayerKind::image;
    std::optional<std::size_t> parent{};  ///< Always an earlier layer.
    bool visible = true;                  ///< False for a reference layer too.
    bool background = false;
    BlendMode mode = BlendMode::normal;
    int opacity = 255;
    std::uint32_t tileset = 0;
    std::size_t sibling_index = 0;  ///< Among the layers of its group.
};

/// What the bits of a tilemap's entry mean.
struct TileMasks {
    std::uint32_t id = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t flip_diagonal = 0;
};

/// Pixels, or with masks 32-bit tiles, row by row.
struct Raster {
    Size size{};
    std::string_view bytes{};
    bool compressed = true;
    std::optional<TileMasks> masks{};
};

struct Cel {
    int x = 0;
    int y = 0;
    int opacity = 255;
    int z_index = 0;
    Raster raster{};                    ///< A linked cel has a copy of the other's.
    std::optional<std::size_t> link{};  ///< The frame that it links to.
    std::string text{};                 ///< Its user data.
};

struct Tileset {
    Size tile{};
    std::uint32_t count = 0;
    bool first_is_empty = true;
    std::string_view compressed{};  ///< The tiles, one below another.
};

using Palette = std::array<Color, 256>;

struct Frame {
    Flicks duration{};
    std::map<std::size_t, Cel> cels{};  ///< By layer.
    std::size_t palette = 0;
};

struct Document {
    Size size{};
    Depth depth = Depth::rgba;
    std::uint8_t transparent_index = 0;
    bool isolates_groups = false;
    std::vector<Layer> layers{};  ///< Bottom first.
    std::vector<Frame> frames{};
    std::vector<Palette> palettes{};
    std::map<std::uint32_t, Tileset> tilesets{};
    std::vector<sheets::Tag> tags{};
    std::vector<sheets::Slice> slices{};
};

/// The result refers to the input's bytes. Throws `ParseError`.
[[nodiscard]] Document parse(ReadContext& context);

/// Flattens each frame, and packs them. `shown` has a flag for each layer. Throws `ParseError`.
[[nodiscard]] Result<Packing> draw_sheets(const Document& document, const std::vector<bool>& shown,
                                          const Limits& limits);

inline constexpr std::uint32_t file_magic = 0xA5E0;

}  // namespace kineo::detail::aseprite
