#pragma once

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/image.hpp"

namespace kineo {

/// Settings for `Packer::pack`.
struct PackOptions {
    Size max_size{4096, 4096};  ///< The largest sheet. Each side is clamped to 32,767.
    int padding = 1;            ///< Transparent pixels between images. There are none at a sheet's edge.
    int extrude = 0;            ///< How far each image's edge is repeated outwards. The padding is outside that.
    bool power_of_two = false;  ///< Each side of a sheet is rounded up to a power of two.
    bool allow_larger = false;  ///< An image that fits no sheet gets one of its own, and is not an error.

    /// `max_size`, clamped, and rounded down if sides must be powers of two.
    [[nodiscard]] Size largest_sheet() const;
};

/// Where one image was placed, in whole pixels.
struct PackedImage {
    std::size_t sheet = 0;
    Rect rect{};    ///< In the sheet. Equal images share one.
    Vec2 offset{};  ///< Where the rectangle's top-left was in the image, before it was trimmed.

    friend bool operator==(const PackedImage&, const PackedImage&) = default;
};

/// The result of `Packer::pack`.
struct Packing {
    std::vector<Image> sheets{};
    /// In the order that they were added. Empty for a fully transparent image.
    std::vector<std::optional<PackedImage>> images{};
};

/// The result of `trimmed`.
struct TrimmedImage {
    Image image{};  ///< Empty if every pixel was transparent.
    Vec2 offset{};  ///< Its top-left in the original image.
};

/// Crops away transparent edges. The colour of transparent pixels is not kept.
[[nodiscard]] TrimmedImage trimmed(const Image& image);

/// Packs images into sprite sheets. It stores only trimmed pixels, and equal images once, so add each image as soon as
/// it is drawn.
class Packer {
public:
    /// Trims and adds an image. Returns its index in `Packing::images`.
    std::size_t add(const Image& image);
    /// The same without trimming, even if the image is fully transparent.
    std::size_t add_untrimmed(Image image);
    /// The images that are added from now until the next call stay on one sheet if they fit one, but for those that
    /// equal an earlier image.
    void start_set();

    /// Fills sheets one by one, each cropped to its content. Images are not rotated. Each image that is larger than a
    /// sheet gives an error with `Cause::over_limit`.
    [[nodiscard]] Result<Packing> pack(const PackOptions& options = {}) const;

private:
    struct Use {
        std::size_t piece = 0;
        Vec2 offset{};
    };

    [[nodiscard]] std::size_t keep(Image piece);

    std::vector<Image> pieces_;
    std::unordered_multimap<std::size_t, std::size_t> pieces_by_hash_;
    std::vector<std::optional<Use>> uses_;
    std::vector<std::size_t> set_starts_;  ///< In `pieces_`.
};

}  // namespace kineo
