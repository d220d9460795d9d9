#pragma once

#include "formats/aseprite/document.hpp"

namespace kineo::aseprite {

/// Draws a document's frames. It inflates only what shows. Every call may throw `ParseError`.
class Flattener {
public:
    /// `shown` has a flag for each layer. All three must outlive it.
    Flattener(const Document& document, const std::vector<bool>& shown, const Limits& limits);

    [[nodiscard]] Image flatten(std::size_t frame);

private:
    /// A cel, or without one an isolated group.
    struct Item {
        std::size_t layer = 0;
        const Cel* cel = nullptr;
    };
    /// By the isolated group that they are in.
    using Items = std::map<std::optional<std::size_t>, std::vector<Item>>;

    [[nodiscard]] Items items_of(const Frame& frame) const;
    [[nodiscard]] std::uint64_t pixels_to_draw(const Frame& frame) const;
    [[nodiscard]] Image draw_group(Items& items, std::optional<std::size_t> group);
    void draw_pixels(const Cel& cel, const Layer& layer, Image& canvas) const;
    void draw_tiles(const Cel& cel, const TileMasks& masks, const Layer& layer, Image& canvas);

    [[nodiscard]] std::string unpack(std::string_view bytes, bool compressed, std::uint64_t count,
                                     std::size_t bytes_each, const Layer& layer) const;
    [[nodiscard]] const std::string& tiles_of(const Tileset& tileset, const Layer& layer);
    [[nodiscard]] Color color_at(std::string_view pixels, std::size_t index, const Layer& layer) const;
    [[noreturn]] void fail(const Layer& layer, std::string_view problem, Cause cause = Cause::bad_data) const;

    const Document& document_;
    const std::vector<bool>& shown_;
    const Limits& limits_;
    std::size_t frame_ = 0;
    std::uint64_t tile_pixels_ = 0;
    std::map<std::uint32_t, std::string> tiles_;
};

}  // namespace kineo::aseprite
