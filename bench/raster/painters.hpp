#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "kineo/model/asset_builder.hpp"
#include "kineo/render/renderer.hpp"

// The scene of the raster benchmarks, drawn by kineo and by its peers.
namespace kineo::bench {

inline constexpr Size full_hd{1920, 1080};
inline constexpr Color background{20, 24, 40};

struct Ball {
    Vec2 center{};
    float angle = 0;
};

/// Round 64 × 64 sprites with soft edges, all over a full-HD picture. Unless `turned`, they lie on whole pixels.
[[nodiscard]] std::vector<Ball> random_balls(std::size_t count, bool turned);

/// One clip of one frame, which shows all of `image` with its middle at the origin.
[[nodiscard]] AssetBuilder centered(const Image& image);

/// Clears a canvas to `background` and draws the balls on it. Textures and other set-up are made beforehand.
using Painter = std::function<void(const std::vector<Ball>&)>;

[[nodiscard]] Painter kineo_painter(Canvas& canvas, const RendererOptions& options = {});
[[nodiscard]] Painter pixman_painter(Canvas& canvas);
/// SDL's software renderer, which samples the nearest texel when it turns a picture.
[[nodiscard]] Painter sdl_painter(Canvas& canvas);

}  // namespace kineo::bench
