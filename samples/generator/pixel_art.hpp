#pragma once

#include <vector>

#include "kineo/model/image.hpp"
#include "palette.hpp"
#include "sdf.hpp"

namespace samples {

inline constexpr Vec2 to_light{0.5F, -0.87F};

/// An area of another material. It shows only on its piece, and shares the piece's light.
struct Marking {
    Sdf area{};
    Ramp ramp{};
};

/// A body part with one outline. Its joint is at the origin.
struct Piece {
    Sdf shape{};
    Ramp ramp{};
    std::vector<Marking> markings{};  ///< Later ones cover earlier ones.
    float roundness = 2;              ///< How far the shadow reaches in from the edge, in pixels.
    Color outline = ink;              ///< Against the background.
};

/// A picture with an origin. Every pixel is either clear or opaque.
class Canvas {
public:
    Canvas(kineo::Size size, Vec2 origin) : image_{size}, origin_{origin} {}

    /// Light comes from the upper right, however the piece is placed.
    void draw(const Piece& piece, const Affine& placement = {});

    [[nodiscard]] const kineo::Image& image() const { return image_; }
    [[nodiscard]] Vec2 origin() const { return origin_; }

private:
    kineo::Image image_;
    Vec2 origin_;
};

/// Turns by `degrees`, then moves to the whole pixel nearest `position`, so that details do not crawl between frames.
[[nodiscard]] Affine place(Vec2 position, float degrees = 0);

}  // namespace samples
