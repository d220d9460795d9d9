#pragma once

#include "kineo/model/geometry.hpp"

// How every renderer maps the draw list to pixels and texels.
namespace kineo::detail {

/// Pixel centres are shifted by this much, so that one exactly on the edge of a quad or a texel belongs to the right or
/// lower side.
inline constexpr double tie_break = 1.0 / 512;

[[nodiscard]] constexpr Vec2 to_vec2(Size size) {
    return {static_cast<float>(size.width), static_cast<float>(size.height)};
}

/// Turns a run's UVs into texels of the loaded texture. If the asset did not know its size, UVs are texels already.
[[nodiscard]] constexpr Vec2 texels_per_uv(Size authored, Size loaded) {
    return authored.empty() ? Vec2{1, 1} : to_vec2(loaded);
}

}  // namespace kineo::detail
