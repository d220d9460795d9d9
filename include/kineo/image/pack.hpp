#pragma once

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/image.hpp"

namespace kineo {

struct PackOptions {
    Size max_size{4096, 4096};  ///< Of a sheet. Sides beyond 32,767 count as that.
    int padding = 1;            ///< Clear pixels between images. There are none at a sheet's edge.
};

/// Where one image went. All its numbers are whole.
struct PackedImage {
    std::size_t sheet = 0;
    Rect rect{};    ///< In the sheet. Equal images share one.
    Vec2 offset{};  ///< Where the rectangle's top-left was in the image, before it was trimmed.

    friend bool operator==(const PackedImage&, const PackedImage&) = default;
};

struct Packing {
    std::vector<Image> sheets{};
    /// In the order that they were added. Nothing for one that is wholly clear.
    std::vector<std::optional<PackedImage>> images{};
};

struct TrimmedImage {
    Image image{};  ///< Empty if every pixel was clear.
    Vec2 offset{};  ///< Where its top-left was.
};

/// Without its clear edges. The colour of a clear pixel is not kept.
[[nodiscard]] TrimmedImage trimmed(const Image& image);

/// Makes sprite sheets. It keeps only the trimmed pixels, and those once, so add each image as soon as it is drawn.
class Packer {
public:
    /// Trims it, and returns its position in `Packing::images`.
    std::size_t add(const Image& image);
    /// The same, keeping every pixel, even if all are clear.
    std::size_t add_untrimmed(Image image);

    /// Fills sheets one by one, and makes each no larger than it needs to be. Nothing is turned.
    /// An error, with `Cause::over_limit`, for each image that is larger than a sheet even when trimmed.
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
};

}  // namespace kineo
