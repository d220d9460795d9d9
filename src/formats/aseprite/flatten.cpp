#include <zlib.h>

#include <algorithm>
#include <bit>
#include <tuple>

#include "formats/aseprite/document.hpp"
#include "image/image_format.hpp"
#include "model/sort.hpp"

namespace kineo::detail::aseprite {
namespace {

// In multiples of `Limits::image_pixels`.
constexpr std::uint64_t max_frame_pixels = 4;
constexpr std::uint64_t max_layer_pixels = 32;

constexpr std::size_t bytes_per_tile = 4;

std::uint64_t area(Size size) {
    return static_cast<std::uint64_t>(size.width) * static_cast<std::uint64_t>(size.height);
}

/// Blends `source(x, y)`, for those of its `width` × `height` pixels that land on the canvas.
template <class Source>
void paint(Image& canvas, const Cel& cel, const Layer& layer, std::int64_t width, std::int64_t height, Source source) {
    const int opacity = multiply_255(cel.opacity, layer.opacity);
    const auto right = std::min<std::int64_t>(canvas.width(), cel.x + width);
    const auto bottom = std::min<std::int64_t>(canvas.height(), cel.y + height);
    for (int y = std::max(cel.y, 0); y < bottom; ++y) {
        for (int x = std::max(cel.x, 0); x < right; ++x) {
            canvas.at(x, y) = blend(canvas.at(x, y), source(x - cel.x, y - cel.y), opacity, layer.mode);
        }
    }
}

std::size_t offset(Size size, int x, int y) { return static_cast<std::size_t>(area({size.width, y}) + x); }

/// Which pixel of the tileset shows at (u, v) of a map's entry, if any.
std::optional<std::size_t> tile_pixel(std::uint32_t entry, int u, int v, const TileMasks& masks,
                                      const Tileset& tileset) {
    const std::uint32_t id = masks.id == 0 ? 0 : (entry & masks.id) >> std::countr_zero(masks.id);
    const bool empty = tileset.first_is_empty ? id == 0 : entry == 0xFFFF'FFFF;
    if (empty || id >= tileset.count) return std::nullopt;

    const Size tile = tileset.tile;
    if ((entry & masks.flip_x) != 0) u = tile.width - 1 - u;
    if ((entry & masks.flip_y) != 0) v = tile.height - 1 - v;
    if ((entry & masks.flip_diagonal) != 0) std::swap(u, v);
    if (u >= tile.width || v >= tile.height) return std::nullopt;
    return id * area(tile) + offset(tile, u, v);
}

/// A cel, or without one an isolated group.
struct Item {
    std::size_t layer = 0;
    const Cel* cel = nullptr;
};
/// By the isolated group that they are in.
using Items = std::map<std::optional<std::size_t>, std::vector<Item>>;

/// Draws a document's frames. It inflates only what shows. Every call may throw `ParseError`.
class Flattener {
public:
    Flattener(const Document& document, const std::vector<bool>& shown, const Limits& limits)
        : document_{document}, shown_{shown}, limits_{limits} {
        const std::string canvas = concat(document.size.width, "x", document.size.height);
        if (area(document.size) > limits.image_pixels) {
            throw ParseError{concat("a canvas of ", canvas, " passes the limit image_pixels=", limits.image_pixels),
                             Cause::over_limit};
        }
        if (area(document.size) * document.frames.size() / max_frame_pixels > limits.image_pixels) {
            throw ParseError{concat(document.frames.size(), " frames of ", canvas, " pass ", max_frame_pixels,
                                    " times the limit image_pixels=", limits.image_pixels),
                             Cause::over_limit};
        }
        std::uint64_t pixels = 0;
        for (const Frame& frame : document.frames) {
            pixels += pixels_to_draw(frame);
            if (pixels / max_layer_pixels <= limits.image_pixels) continue;
            throw ParseError{concat("the layers of all frames pass ", max_layer_pixels,
                                    " times the limit image_pixels=", limits.image_pixels),
                             Cause::over_limit};
        }
    }

    [[nodiscard]] Image flatten(std::size_t frame) {
        frame_ = frame;
        Items items = items_of(document_.frames[frame]);
        return draw_group(items, std::nullopt);
    }

private:
    [[nodiscard]] Items items_of(const Frame& frame) const {
        Items items;
        for (const auto& [layer, cel] : frame.cels) {
            if (!shown_[layer] || cel.raster.size.empty()) continue;
            // A group is added to its parent when its first cel is.
            for (Item item{layer, &cel};;) {
                const auto group = document_.isolates_groups ? document_.layers[item.layer].parent : std::nullopt;
                std::vector<Item>& siblings = items[group];
                siblings.push_back(item);
                if (!group || siblings.size() > 1) break;
                item = {*group};
            }
        }
        return items;
    }

    [[nodiscard]] std::uint64_t pixels_to_draw(const Frame& frame) const {
        std::uint64_t pixels = 0;
        for (const auto& [group, items] : items_of(frame)) {
            pixels += area(document_.size);
            for (const auto [layer, cel] : items) {
                if (cel == nullptr) continue;
                // A cel that is over the limit by itself gets its own error when it is drawn.
                pixels += std::min<std::uint64_t>(area(cel->raster.size), limits_.image_pixels);
                const auto tileset = document_.tilesets.find(document_.layers[layer].tileset);
                if (!cel->raster.masks || tileset == document_.tilesets.end()) continue;
                pixels += std::min(area(cel->raster.size) * area(tileset->second.tile), area(document_.size));
            }
        }
        return pixels;
    }

    [[nodiscard]] Image draw_group(Items& items, std::optional<std::size_t> group) {
        sort_range(items[group], {}, [&](const Item& item) {
            const Layer& layer = document_.layers[item.layer];
            const std::size_t index = document_.isolates_groups ? layer.sibling_index : item.layer;
            const int z_index = item.cel != nullptr ? item.cel->z_index : 0;
            return std::tuple{!layer.background, static_cast<std::int64_t>(index) + z_index, z_index};
        });
        Image canvas{document_.size};
        for (const auto [index, cel] : items[group]) {
            const Layer& layer = document_.layers[index];
            if (cel == nullptr) {
                const Image inner = draw_group(items, index);
                paint(canvas, {}, layer, inner.width(), inner.height(), [&](int x, int y) { return inner.at(x, y); });
            } else if (const std::optional<TileMasks>& masks = cel->raster.masks) {
                draw_tiles(*cel, *masks, layer, canvas);
            } else {
                draw_pixels(*cel, layer, canvas);
            }
        }
        return canvas;
    }

    void draw_pixels(const Cel& cel, const Layer& layer, Image& canvas) const {
        const Size size = cel.raster.size;
        const std::string pixels = unpack(cel.raster.bytes, cel.raster.compressed, area(size),
                                          static_cast<std::size_t>(document_.depth), layer);
        paint(canvas, cel, layer, size.width, size.height,
              [&](int x, int y) { return color_at(pixels, offset(size, x, y), layer); });
    }

    void draw_tiles(const Cel& cel, const TileMasks& masks, const Layer& layer, Image& canvas) {
        const auto found = document_.tilesets.find(layer.tileset);
        if (found == document_.tilesets.end()) fail(layer, concat("there is no tileset ", layer.tileset));
        const Tileset& tileset = found->second;
        const Size tile = tileset.tile;
        const Size size = cel.raster.size;
        const std::string& pixels = tiles_of(tileset, layer);
        const std::string map = unpack(cel.raster.bytes, true, area(size), bytes_per_tile, layer);
        paint(canvas, cel, layer, std::int64_t{size.width} * tile.width, std::int64_t{size.height} * tile.height,
              [&](int x, int y) {
                  const std::size_t at = offset(size, x / tile.width, y / tile.height) * bytes_per_tile;
                  const std::uint32_t entry = little_endian(map, at, bytes_per_tile);
                  const auto pixel = tile_pixel(entry, x % tile.width, y % tile.height, masks, tileset);
                  return pixel ? color_at(pixels, *pixel, layer) : transparent;
              });
    }

    [[nodiscard]] std::string unpack(std::string_view bytes, bool compressed, std::uint64_t count,
                                     std::size_t bytes_each, const Layer& layer) const {
        if (count > limits_.image_pixels) {
            fail(layer, concat("the cel passes the limit image_pixels=", limits_.image_pixels), Cause::over_limit);
        }
        constexpr std::size_t best_deflate_ratio = 1032;
        const std::size_t size = static_cast<std::size_t>(count) * bytes_each;
        if (size / (compressed ? best_deflate_ratio : 1) > bytes.size()) fail(layer, "its pixels are cut short");
        if (!compressed) return std::string{bytes.substr(0, size)};

        std::string pixels(size, '\0');
        auto length = static_cast<uLongf>(size);
        const int status = uncompress(reinterpret_cast<Bytef*>(pixels.data()), &length,
                                      reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
        // Z_BUF_ERROR only means that the stream has more data.
        if (length != size || (status != Z_OK && status != Z_BUF_ERROR))
            fail(layer, "its compressed pixels are damaged");
        return pixels;
    }

    [[nodiscard]] const std::string& tiles_of(const Tileset& tileset, const Layer& layer) {
        const auto [entry, is_new] = tiles_.try_emplace(layer.tileset);
        const std::uint64_t count = area(tileset.tile) * tileset.count;
        if (is_new && count > 0) {
            if (count > limits_.image_pixels - tile_pixels_) {
                fail(layer, concat("the tilesets pass the limit image_pixels=", limits_.image_pixels),
                     Cause::over_limit);
            }
            tile_pixels_ += count;
            entry->second = unpack(tileset.compressed, true, count, static_cast<std::size_t>(document_.depth), layer);
        }
        return entry->second;
    }

    [[nodiscard]] Color color_at(std::string_view pixels, std::size_t index, const Layer& layer) const {
        const auto byte = [&](std::size_t i) {
            return static_cast<std::uint8_t>(pixels[index * static_cast<std::size_t>(document_.depth) + i]);
        };
        if (document_.depth == Depth::rgba) return {byte(0), byte(1), byte(2), byte(3)};
        if (document_.depth == Depth::gray) return {byte(0), byte(0), byte(0), byte(1)};
        if (byte(0) == document_.transparent_index && !layer.background) return transparent;
        return document_.palettes[document_.frames[frame_].palette][byte(0)];
    }

    [[noreturn]] void fail(const Layer& layer, std::string_view problem, Cause cause = Cause::bad_data) const {
        throw ParseError{concat("frame ", frame_, ", layer ", quote(layer.name), ": ", problem), cause};
    }

    const Document& document_;
    const std::vector<bool>& shown_;
    const Limits& limits_;
    std::size_t frame_ = 0;
    std::uint64_t tile_pixels_ = 0;
    std::map<std::uint32_t, std::string> tiles_;
};

}  // namespace

Result<Packing> draw_sheets(const Document& document, const std::vector<bool>& shown, const Limits& limits) {
    Flattener flattener{document, shown, limits};
    Packer packer;
    for (std::size_t i = 0; i < document.frames.size(); ++i) packer.add(flattener.flatten(i));
    const Size default_size = PackOptions{}.max_size;
    return packer.pack(
        {{std::max(default_size.width, document.size.width), std::max(default_size.height, document.size.height)}});
}

}  // namespace kineo::detail::aseprite
