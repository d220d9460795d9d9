#include "raster/quad_setup.hpp"

namespace kineo::detail {
namespace {

/// UVs are floats, so a whole texel may come back from one a little off.
double in_texels(float uv, float scale) {
    const double texels = static_cast<double>(uv) * scale;
    return std::abs(texels - std::round(texels)) < 1.0 / 256 ? std::round(texels) : texels;
}

/// `per_x` and `per_y` are how fast the target's pixels cross the quad on this axis, as fractions of it.
TexelAxis make_axis(double from, double to, double per_x, double per_y, Vec2 corner, int texture_length) {
    TexelAxis axis{.per_x = per_x * (to - from), .per_y = per_y * (to - from)};
    axis.at_origin = from + axis.per_x * (0.5 - corner.x) + axis.per_y * (0.5 - corner.y);
    axis.low = std::clamp<double>(std::min(from, to), 0, texture_length);
    axis.high = std::clamp<double>(std::max(from, to), 0, texture_length);
    axis.texels = {static_cast<int>(std::floor(axis.low)), static_cast<int>(std::ceil(axis.high))};
    return axis;
}

}  // namespace

bool QuadSetup::is_copy() const {
    const auto on_a_centre = [](double texels) { return texels - std::floor(texels) == 0.5; };
    return u.per_x == 1 && u.per_y == 0 && v.per_x == 0 && v.per_y == 1 && on_a_centre(u.at_origin) &&
           on_a_centre(v.at_origin);
}

std::optional<QuadSetup> set_up_quad(std::span<const Vertex, 4> quad, Vec2 texel_scale, Size texture_size, Vec2 origin,
                                     Size target) {
    const Quad corners{quad[0].position - origin, quad[1].position - origin, quad[2].position - origin,
                       quad[3].position - origin};
    const Vec2 across = corners[1] - corners[0];
    const Vec2 down = corners[3] - corners[0];
    const double area = static_cast<double>(across.x) * down.y - static_cast<double>(across.y) * down.x;
    const Rect box = bounds(corners);
    if (!std::isnormal(area) || !std::isfinite(corners[2].x + corners[2].y + box.right() + box.bottom()))
        return std::nullopt;

    const Vec2 first = quad[0].uv;
    const Vec2 last = quad[2].uv;
    const QuadSetup setup{make_axis(in_texels(first.x, texel_scale.x), in_texels(last.x, texel_scale.x), down.y / area,
                                    -down.x / area, corners[0], texture_size.width),
                          make_axis(in_texels(first.y, texel_scale.y), in_texels(last.y, texel_scale.y),
                                    -across.y / area, across.x / area, corners[0], texture_size.height),
                          Interval{0, target.height}.within(box.y - 1.0, box.bottom()),
                          Interval{0, target.width}.within(box.x - 1.0, box.right())};
    if (setup.rows.size() <= 0 || setup.columns.size() <= 0 || setup.u.low >= setup.u.high ||
        setup.v.low >= setup.v.high) {
        return std::nullopt;
    }
    return setup;
}

}  // namespace kineo::detail
