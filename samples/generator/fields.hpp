#pragma once

#include <functional>
#include <vector>

#include "kineo/model/geometry.hpp"

namespace samples {

using kineo::Affine;
using kineo::Vec2;

/// A shape, as roughly the distance to its edge: negative inside.
using Field = std::function<float(Vec2)>;

[[nodiscard]] float length(Vec2 v);
[[nodiscard]] float radians(float degrees);
[[nodiscard]] float sine(float degrees);
[[nodiscard]] float cosine(float degrees);

[[nodiscard]] Field ellipse(Vec2 center, Vec2 radii);
[[nodiscard]] Field circle(Vec2 center, float radius);
[[nodiscard]] Field box(Vec2 top_left, Vec2 bottom_right);
[[nodiscard]] Field polygon(std::vector<Vec2> corners);

struct Knot {
    Vec2 at{};
    float radius = 0;
};
/// A brush stroke whose width changes from knot to knot.
[[nodiscard]] Field stroke(std::vector<Knot> knots);

[[nodiscard]] Field operator|(Field a, Field b);
[[nodiscard]] Field operator&(Field a, Field b);
[[nodiscard]] Field operator-(Field a, Field b);

}  // namespace samples
