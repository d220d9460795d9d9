#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "kineo/model/color.hpp"
#include "kineo/model/ease.hpp"
#include "kineo/model/geometry.hpp"

namespace kineo {

/// One frame's stretch of a smooth move, which may span several frames.
template <class T>
struct Glide {
    T from{};
    T to{};
    Ease ease{};
    float start = 0;  ///< How much of the move's time is gone when the frame starts, in 0..1.
    float end = 1;    ///< And when it ends.

    /// How far it has got from `from` to `to` when `phase` of the frame is gone.
    [[nodiscard]] float progress(float phase) const { return static_cast<float>(ease(start + (end - start) * phase)); }
};

struct ShapeMotion {
    std::uint32_t shape = 0;                            ///< Among the frame's.
    std::optional<Glide<Vec2>> offset{};                ///< Added to its centre.
    std::optional<Glide<std::vector<Vec2>>> outline{};  ///< Replaces a polygon's vertices, or is the one half size.
};

/// What changes smoothly while a frame shows.
struct Motion {
    std::optional<Glide<Vec2>> offset{};           ///< Added to every part.
    std::optional<Glide<ColorTransform>> color{};  ///< Replaces every part's, in steps of 1/255.
    std::vector<ShapeMotion> shapes{};
};

}  // namespace kineo
