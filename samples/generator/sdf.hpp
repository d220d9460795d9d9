#pragma once

#include <functional>
#include <vector>

#include "kineo/model/geometry.hpp"

namespace samples {

using kineo::Affine;
using kineo::Vec2;

/// A shape, as an approximate signed distance function: negative inside.
using Sdf = std::function<float(Vec2)>;

[[nodiscard]] float length(Vec2 v);
[[nodiscard]] float radians(float degrees);
[[nodiscard]] float sine(float degrees);
[[nodiscard]] float cosine(float degrees);

[[nodiscard]] Sdf ellipse(Vec2 center, Vec2 radii);
[[nodiscard]] Sdf circle(Vec2 center, float radius);
[[nodiscard]] Sdf box(Vec2 top_left, Vec2 bottom_right);
[[nodiscard]] Sdf polygon(std::vector<Vec2> corners);

struct StrokePoint {
    Vec2 at{};
    float radius = 0;
};
/// A polyline whose radius changes from point to point.
[[nodiscard]] Sdf stroke(std::vector<StrokePoint> points);

[[nodiscard]] Sdf operator|(Sdf a, Sdf b);
[[nodiscard]] Sdf operator&(Sdf a, Sdf b);
[[nodiscard]] Sdf operator-(Sdf a, Sdf b);

}  // namespace samples
