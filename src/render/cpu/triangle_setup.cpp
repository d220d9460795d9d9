#include "render/cpu/triangle_setup.hpp"

#include <utility>

#include "render/cpu/pixel.hpp"

namespace kineo::detail {
namespace {

/// Where in a pixel coverage is tested. No float is there, so no corner is, where rounding could upset the order of
/// the edges that meet.
constexpr double sample_offset = 0.5 + tie_break + 0x1p-30;

using CornerValues = std::array<double, 3>;

LinearValue interpolated(const Triangle& triangle, const CornerValues& values, Vec2 origin) {
    const auto [a, b, c] = std::array{triangle[0].position, triangle[1].position, triangle[2].position};
    const double area = signed_area(a, b, c);
    const double to_b = (values[1] - values[0]) / area;
    const double to_c = (values[2] - values[0]) / area;
    LinearValue value{.per_x = to_b * (double{c.y} - a.y) - to_c * (double{b.y} - a.y),
                      .per_y = to_c * (double{b.x} - a.x) - to_b * (double{c.x} - a.x)};
    value.at_origin = values[0] + value.per_x * (0.5 + origin.x - a.x) + value.per_y * (0.5 + origin.y - a.y);
    return value;
}

/// Nothing if a value is not finite, or changes too fast.
std::optional<TexelAxis> texel_axis(const Triangle& triangle, const CornerValues& texels, int length, Vec2 origin) {
    const LinearValue value = interpolated(triangle, texels, origin);
    const bool is_drawn = std::abs(value.per_x) + std::abs(value.per_y) < max_texels_per_pixel;
    if (!is_drawn || length <= 0) return std::nullopt;
    // Starting near the triangle keeps precision on a large texture.
    const double first = std::clamp(std::ranges::min(texels) - 1, 0.0, length - 1.0);
    return TexelAxis{value, {static_cast<int>(first), length}};
}

/// Limits the setup to one side of an edge. The line depends only on the edge's ends, so a neighbour gets the same one.
void add_edge(QuadSetup& setup, std::size_t pair, bool is_left, Vec2 top, Vec2 bottom, Vec2 origin) {
    if (top.y == bottom.y) return;
    const double per_y = (double{bottom.x} - top.x) / (double{bottom.y} - top.y);
    const double column = top.x + per_y * (sample_offset + origin.y - top.y) - (sample_offset + origin.x);
    EdgePair& edges = setup.edges[pair];
    (is_left ? edges.left : edges.right) = column;
    (is_left ? edges.left_per_y : edges.right_per_y) = per_y;
}

}  // namespace

std::optional<QuadSetup> set_up_triangle(const Triangle& triangle, Vec2 texel_scale, Size texture_size, Vec2 origin,
                                         Size target) {
    auto [top, middle, bottom] = std::array{triangle[0].position, triangle[1].position, triangle[2].position};
    if (middle.y < top.y) std::swap(top, middle);
    if (bottom.y < middle.y) std::swap(middle, bottom);
    if (middle.y < top.y) std::swap(top, middle);
    const double area = signed_area(top, middle, bottom);
    if (!std::isnormal(area)) return std::nullopt;

    const auto pixels = [](int count, float start, double low, double high) {
        return Interval{0, count}.within(low - (sample_offset + start), high - (sample_offset + start));
    };
    const auto [left, right] = std::minmax({top.x, middle.x, bottom.x});
    QuadSetup setup{.rows = pixels(target.height, origin.y, top.y, bottom.y),
                    .columns = pixels(target.width, origin.x, left, right),
                    .is_triangle = true};
    if (setup.rows.size() <= 0 || setup.columns.size() <= 0) return std::nullopt;

    const auto axis = [&](float Vec2::* along, int length) {
        const auto texels = [&](std::size_t corner) {
            return double{triangle[corner].uv.*along} * (texel_scale.*along);
        };
        return texel_axis(triangle, {texels(0), texels(1), texels(2)}, length, origin);
    };
    const std::optional<TexelAxis> u = axis(&Vec2::x, texture_size.width);
    const std::optional<TexelAxis> v = axis(&Vec2::y, texture_size.height);
    if (!u || !v) return std::nullopt;
    setup.u = *u;
    setup.v = *v;

    const bool middle_is_left = area < 0;
    add_edge(setup, 0, !middle_is_left, top, bottom, origin);
    add_edge(setup, 0, middle_is_left, top, middle, origin);
    add_edge(setup, 1, middle_is_left, middle, bottom, origin);
    return setup;
}

Gradient gradient_of(const Triangle& triangle, Vec2 origin) {
    Gradient gradient;
    for (int which = 0; which < 4; ++which) {
        const auto unit = [&](std::size_t corner) {
            return channel(premultiplied(triangle[corner].color), which) / 255.0;
        };
        gradient[which] = interpolated(triangle, {unit(0), unit(1), unit(2)}, origin);
    }
    return gradient;
}

}  // namespace kineo::detail
