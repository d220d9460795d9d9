#include "render/cpu/quad_setup.hpp"

namespace kineo::detail {
namespace {

/// Rounds away the float error of a UV that lies on a texel's edge.
double in_texels(float uv, float scale) {
    const double texels = static_cast<double>(uv) * scale;
    return std::abs(texels - std::round(texels)) < 1.0 / 256 ? std::round(texels) : texels;
}

/// Limits the quad to where the axis is between `from` and `to`, and on the texture. False if nothing is left.
bool clip_to_axis(TexelAxis& axis, double from, double to, int texture_length, EdgePair& edges, Interval& rows) {
    const double low = std::max(std::min(from, to), 0.0);
    const double high = std::min<double>(std::max(from, to), texture_length);
    const bool is_drawn = low < high && std::abs(axis.per_x) + std::abs(axis.per_y) < max_texels_per_pixel;
    if (!is_drawn) return false;
    axis.texels = {static_cast<int>(std::floor(low)), static_cast<int>(std::ceil(high))};

    const double start = axis.at(tie_break, tie_break);
    const double rate = axis.per_x == 0 ? axis.per_y : axis.per_x;
    const auto [nearer, farther] = std::minmax({(low - start) / rate, (high - start) / rate});
    if (axis.per_x == 0) {
        rows = rows.within(nearer, farther);
    } else {
        const double per_y = -axis.per_y / rate;
        edges = {nearer, farther, per_y, per_y};
    }
    return rows.size() > 0;
}

}  // namespace

bool QuadSetup::is_copy() const {
    const auto on_a_centre = [](double texels) { return texels - std::floor(texels) == 0.5; };
    return u.per_x == 1 && u.per_y == 0 && v.per_x == 0 && v.per_y == 1 && on_a_centre(u.at_origin) &&
           on_a_centre(v.at_origin) && !is_triangle;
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

    QuadSetup setup{.rows = Interval{0, target.height}.within(box.y - 1.0, box.bottom()),
                    .columns = Interval{0, target.width}.within(box.x - 1.0, box.right())};
    if (setup.rows.size() <= 0 || setup.columns.size() <= 0) return std::nullopt;

    // `normal` is across the edges where the coordinate is `from` and `to`.
    const auto axis = [&](double from, double to, Vec2 normal) {
        TexelAxis made{{.per_x = normal.x * (to - from) / area, .per_y = normal.y * (to - from) / area}};
        made.at_origin = from + made.per_x * (0.5 - corners[0].x) + made.per_y * (0.5 - corners[0].y);
        return made;
    };
    const double left = in_texels(quad[0].uv.x, texel_scale.x);
    const double right = in_texels(quad[2].uv.x, texel_scale.x);
    const double top = in_texels(quad[0].uv.y, texel_scale.y);
    const double bottom = in_texels(quad[2].uv.y, texel_scale.y);
    setup.u = axis(left, right, {down.y, -down.x});
    setup.v = axis(top, bottom, {-across.y, across.x});
    if (!clip_to_axis(setup.u, left, right, texture_size.width, setup.edges[0], setup.rows) ||
        !clip_to_axis(setup.v, top, bottom, texture_size.height, setup.edges[1], setup.rows)) {
        return std::nullopt;
    }
    return setup;
}

}  // namespace kineo::detail
