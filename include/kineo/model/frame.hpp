#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kineo/model/geometry.hpp"
#include "kineo/model/image.hpp"
#include "kineo/model/time.hpp"

// What a frame is made of. Ids and ranges index the arrays of the frame's `Asset`, which resolves them.
namespace kineo {

/// A texture's index in its asset.
enum class TextureId : std::uint32_t {};
/// A region's index in its asset.
enum class RegionId : std::uint32_t {};
/// A paint's index in its asset. `plain` changes nothing.
enum class PaintId : std::uint32_t { plain };

/// Consecutive elements of an array.
struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] constexpr std::uint32_t end() const { return first + count; }
    friend constexpr bool operator==(Range, Range) = default;
};

/// Whether the colours of a picture have already been multiplied by its alpha.
enum class Premultiplied : std::uint8_t {
    no,
    yes,
    detect,  ///< Yes, unless a pixel has a colour channel above its alpha.
};

/// How a texture is filtered when it is scaled, rotated or drawn between pixels.
enum class Sampling : std::uint8_t {
    nearest,   ///< The nearest texel: sharp, for pixel art.
    bilinear,  ///< A mix of the four nearest texels: smooth.
};

struct TextureSource;
namespace detail {
struct MovedPicture;
}

/// A picture that regions are cut from.
struct Texture {
    std::string path{};                     ///< Resolved, with `/` between folders. It is the texture's identity.
    Size size{};                            ///< As authored. Empty if the picture could not be found.
    std::shared_ptr<const Image> pixels{};  ///< Set when a reader made the picture and no file holds it.
    Premultiplied premultiplied = Premultiplied::no;
    /// Rectangles whose edge pixels are repeated one pixel outwards when the picture is loaded, so that a mesh over one
    /// samples nothing else. A pixel that is next to two of them, or in another, stays as it is.
    std::shared_ptr<const std::vector<Rect>> extruded{};
    std::optional<Sampling> sampling{};  ///< If set, it is used in place of a renderer's default.
    /// The bytes of its PNG file, if a pack holds them. No file is then at `path`.
    std::shared_ptr<const std::span<const std::byte>> embedded{};
    /// Set if it is a pack's sheet. An asset lists a sheet once for each texture that had regions moved onto it.
    std::shared_ptr<const TextureSource> source{};
    /// Where the regions of `source` lie, so that it can be a skin's replacement. Its asset works that out.
    std::shared_ptr<const detail::MovedPicture> packed{};
};

/// What a texture was before its regions were moved onto a pack's sheet.
struct TextureSource {
    std::string path{};  ///< Relative to the content folder. Only a `Skin` uses it, to know the texture by.
    Size size{};
    Premultiplied premultiplied = Premultiplied::no;

    friend bool operator==(const TextureSource&, const TextureSource&) = default;
};

/// A rectangle of a texture, in the texture's pixels as authored. What lies outside the texture draws nothing.
struct Region {
    TextureId texture{};
    Rect rect{};
};

/// What a region was before it was moved onto a pack's sheet. Skins, nine-slices and meshes are worked out from it.
struct RegionSource {
    Rect rect{};  ///< In the `TextureSource`, untrimmed.
    /// The part of the `TextureSource` that the region now shows, at any scale. Smaller than `rect` if it was trimmed,
    /// and larger if a mesh reaches past it.
    Rect kept{};

    friend constexpr bool operator==(const RegionSource&, const RegionSource&) = default;
};

/// One textured quad.
struct Part {
    Affine matrix{};  ///< From the region's own pixels, (0, 0) at its top-left, to the clip's space.
    RegionId region{};
    PaintId paint{};

    friend constexpr bool operator==(const Part&, const Part&) = default;
};

/// Parts, back to front, and the groups that some of them form.
struct Drawing {
    Range parts{};
    Range groups{};  ///< Sorted by first part; a group comes before those inside it.

    friend constexpr bool operator==(Drawing, Drawing) = default;
};

/// Consecutive parts that are drawn as one.
///
/// A group with a mask shows its parts only where the mask's are; they still blend with what is under the group.
/// Any other group is isolated: its parts go on a clear picture, which is filtered and then drawn with `paint`.
struct Group {
    Range parts{};  ///< Counted from the first part of the drawing.
    Drawing mask{};
    Range filters{};
    PaintId paint{};

    [[nodiscard]] constexpr bool isolated() const { return mask.parts.count == 0; }
    friend constexpr bool operator==(const Group&, const Group&) = default;
};

/// An event that fires when its frame is entered.
struct FrameEvent {
    std::string name{};
    std::string payload{};  ///< Text as authored; JSON where the format holds structured data.

    friend bool operator==(const FrameEvent&, const FrameEvent&) = default;
};

/// Which members of a `Shape` apply.
enum class ShapeKind : std::uint8_t { rectangle, circle, polygon };

/// A hit box or the like, in the clip's space. Never drawn.
struct Shape {
    std::string name{};
    ShapeKind kind = ShapeKind::rectangle;
    Vec2 center{};
    Vec2 half_size{};              ///< A rectangle's; a circle has its radius in both.
    std::vector<Vec2> vertices{};  ///< A polygon's, measured from `center`.

    friend bool operator==(const Shape&, const Shape&) = default;
};

/// An attachment point, such as a hand.
struct Point {
    std::string name{};
    Affine matrix{};      ///< From the point's own space to the clip's; (tx, ty) is where it is.
    bool behind = false;  ///< What is attached here is drawn just behind the sprite.

    friend bool operator==(const Point&, const Point&) = default;
};

/// The fixed edges of a nine-slice, in the pixels of the part's region as it is stored.
struct Borders {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    friend constexpr bool operator==(const Borders&, const Borders&) = default;
};

/// Sets the sprite's colour, which then lasts across loops and clips until another frame sets it.
struct ColorChange {
    std::optional<Color> rgb{};  ///< Its alpha is ignored.
    std::optional<std::uint8_t> alpha{};

    [[nodiscard]] constexpr Color applied_to(Color color) const {
        const Color base = rgb.value_or(color);
        return {base.r, base.g, base.b, alpha.value_or(color.a)};
    }
    friend constexpr bool operator==(const ColorChange&, const ColorChange&) = default;
};

/// One frame of a clip. Its `Asset` gives its parts, events, shapes and points.
struct alignas(8) Frame {
    Flicks start{};  ///< From the start of the clip, before speed.
    Flicks duration{};
    Range parts{};
    std::uint32_t extras = 0;  ///< The index of its other data in the asset; 0 if it has none.

    [[nodiscard]] constexpr Flicks end() const { return start + duration; }
};

}  // namespace kineo
