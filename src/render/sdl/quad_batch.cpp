#include "render/sdl/quad_batch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "draw/colors.hpp"
#include "draw/triangles.hpp"
#include "render/pixel_space.hpp"

namespace kineo::detail::sdl {
namespace {

constexpr int batch_quads = 512;
constexpr int max_quads_per_sprite = 9;

/// GPUs place vertices and samples to this fraction of a pixel or a texel.
constexpr float gpu_precision = 1.0F / 256;

constexpr Vec2 multiplied(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
/// Exact at both ends, so that neighbouring quads still meet.
constexpr Vec2 lerp(Vec2 from, Vec2 to, float fraction) { return from * (1 - fraction) + to * fraction; }

bool is_near(float a, float b) { return std::abs(a - b) < gpu_precision; }
bool is_whole(Vec2 point) { return is_near(point.x, std::rint(point.x)) && is_near(point.y, std::rint(point.y)); }

/// Whether a strip may contain a pixel centre. One side runs `along` from `corner`, and the other is `width` away. Only
/// an axis-aligned strip can be ruled out.
bool may_hold_centres(Vec2 corner, Vec2 along, Vec2 width) {
    const auto holds = [](float side, float length) {
        const float middle = side + length / 2 - 0.5F;
        return std::abs(middle - std::rint(middle)) <= std::abs(length) / 2 + 2 * gpu_precision;
    };
    if (along.x == 0) return holds(corner.x, width.x);
    return along.y != 0 || holds(corner.y, width.y);
}

/// A line at which a quad is split.
struct GridLine {
    float fraction = 0;  ///< Of the quad.
    float uv = 0;
};

/// Along one axis: the region's start, where clamping ends, where it begins again, and the region's end. Takes texels,
/// and leaves out what is outside the texture.
std::array<GridLine, 4> grid_lines(float from, float to, float texture_length, float margin, bool clamp_low,
                                   bool clamp_high) {
    const float low = std::max(from, 0.0F);
    const float high = std::min(to, texture_length);
    const float first = std::floor(low + gpu_precision) + (clamp_low ? margin : -margin);
    const float last = std::ceil(high - gpu_precision) - (clamp_high ? margin : -margin);
    if (low >= high || first > last) return {};
    const auto cut = [&](float texels) {
        const float inside = std::clamp(texels, low, high);
        return GridLine{(inside - from) / (to - from), std::clamp(inside, first, last) / texture_length};
    };
    return {cut(low), cut(first), cut(last), cut(high)};
}

bool is_finite(std::span<const Vertex, 4> quad) {
    const Vec2 sum = quad[0].position + quad[1].position + quad[2].position + quad[3].position;
    return std::isfinite(sum.x + sum.y);
}

Color tint_for(const GpuTexture& texture, Color tint) {
    return tint.a == 255 || texture.alpha == Alpha::straight ? tint : modulate(tint, {tint.a, tint.a, tint.a, 255});
}

/// Turns the list's UVs into SDL's.
Vec2 uv_scale(const Material& material) {
    const Vec2 size = to_vec2(material.texture.size);
    return {material.texels_per_uv.x / size.x, material.texels_per_uv.y / size.y};
}

}  // namespace

bool is_on_texture(const DrawList& list, const Run& triangles, const Material& material) {
    constexpr float rounding = 1e-6F;
    const Vec2 scale = uv_scale(material);
    return std::ranges::all_of(list.mesh_indices(triangles), [&](std::uint32_t index) {
        const Vec2 uv = multiplied(list.mesh_vertices()[index].uv, scale);
        return std::abs(uv.x - 0.5F) <= 0.5F + rounding && std::abs(uv.y - 0.5F) <= 0.5F + rounding;
    });
}

/// The sides of a region where samples must be clamped. Each gets a border quad with constant UVs.
struct QuadBatch::ClampedSides {
    bool left = true;
    bool right = true;
    bool top = true;
    bool bottom = true;

    [[nodiscard]] bool any() const { return left || right || top || bottom; }
};

/// The values that all quads of one `draw` share.
struct QuadBatch::UvMapping {
    const GpuTexture& gpu;
    Vec2 texture_size;
    Vec2 texels_per_uv;  ///< For the list's UVs.
    Vec2 texel;          ///< In SDL's UVs.
    Vec2 scale;
    Vec2 nudge;
    float margin;  ///< How many texels a sample must keep from its region's edge.

    [[nodiscard]] Vec2 texels(const Vertex& vertex) const { return multiplied(vertex.uv, texels_per_uv); }

    [[nodiscard]] Color color(QuadView quad) const { return tint_for(gpu, quad[0].color); }

    [[nodiscard]] bool is_on_texture(QuadView quad) const {
        const Vec2 to = texels(quad[2]);
        return quad[0].uv.x >= 0 && quad[0].uv.y >= 0 && to.x <= texture_size.x && to.y <= texture_size.y;
    }

    /// Whether each pixel lies exactly on one texel, so that no filter reaches further.
    [[nodiscard]] bool is_copy(QuadView quad) const {
        if (!is_whole(multiplied(quad[0].position, scale)) || quad[0].position.y != quad[1].position.y ||
            quad[0].position.x != quad[3].position.x) {
            return false;
        }
        const Vec2 drawn = multiplied(quad[2].position - quad[0].position, scale);
        const Vec2 region = texels(quad[2]) - texels(quad[0]);
        return is_near(std::abs(drawn.x), region.x) && is_near(std::abs(drawn.y), region.y) &&
               is_whole(texels(quad[0]));
    }

    /// For bilinear sampling of a quad that is inside the texture. A side needs no clamping if the texels just outside
    /// it equal those just inside, or if no pixel samples there.
    [[nodiscard]] ClampedSides clamped_sides(QuadView quad) const {
        const Vec2 from = texels(quad[0]);
        const Vec2 to = texels(quad[2]);
        const int left = static_cast<int>(from.x + gpu_precision);
        const int top = static_cast<int>(from.y + gpu_precision);
        const int right = static_cast<int>(std::ceil(to.x - gpu_precision));
        const int bottom = static_cast<int>(std::ceil(to.y - gpu_precision));

        const Vec2 start = multiplied(quad[0].position + nudge, scale);
        const Vec2 end = multiplied(quad[2].position + nudge, scale);
        const Vec2 across = multiplied(quad[1].position - quad[0].position, scale) * (margin / (to.x - from.x));
        const Vec2 down = multiplied(quad[3].position - quad[0].position, scale) * (margin / (to.y - from.y));
        return {.left = may_hold_centres(start, down, across) && gpu.edges_x.any(left, top - 1, bottom),
                .right = may_hold_centres(end, down, -across) && gpu.edges_x.any(right, top - 1, bottom),
                .top = may_hold_centres(start, across, down) && gpu.edges_y.any(top, left - 1, right),
                .bottom = may_hold_centres(end, across, -down) && gpu.edges_y.any(bottom, left - 1, right)};
    }
};

QuadBatch::QuadBatch(SDL_Renderer* renderer) : renderer_{renderer}, vertices_(std::size_t{4} * batch_quads) {
    for (int quad = 0; quad < batch_quads; ++quad) {
        for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(4 * quad + corner);
    }
}

bool QuadBatch::draw(std::span<const Vertex> vertices, const Material& material, Vec2 scale) {
    const bool bilinear = material.sampling == Sampling::bilinear;
    const Vec2 size = to_vec2(material.texture.size);
    // Quads move up and left a little, so that a pixel centre that is exactly on an edge, of a quad or a texel, belongs
    // to what lies right of it or below, as in the CPU renderer. For nearest sampling that has to outweigh the inset.
    const float nudge = bilinear ? gpu_precision : 2 * gpu_precision;
    const UvMapping mapping{.gpu = material.texture,
                            .texture_size = size,
                            .texels_per_uv = material.texels_per_uv,
                            .texel = {1 / size.x, 1 / size.y},
                            .scale = scale,
                            .nudge = {-nudge / scale.x, -nudge / scale.y},
                            .margin = bilinear ? 0.5F : gpu_precision};

    for (std::size_t i = 0; i < vertices.size(); i += 4) {
        if (quads_ + max_quads_per_sprite > batch_quads && !submit(material)) return false;
        const QuadView quad = vertices.subspan(i).first<4>();
        if (!is_finite(quad)) continue;
        if (!mapping.is_on_texture(quad)) {
            add_clamped(quad, mapping, {});
        } else if (!bilinear) {
            add_inset(quad, mapping, mapping.margin, mapping.nudge);
        } else if (mapping.is_copy(quad)) {
            add_inset(quad, mapping, 0, {});
        } else if (const ClampedSides sides = mapping.clamped_sides(quad); sides.any()) {
            add_clamped(quad, mapping, sides);
        } else {
            add_inset(quad, mapping, 0, mapping.nudge);
        }
    }
    return submit(material);
}

bool QuadBatch::draw_triangles(const DrawList& list, Range triangles, const Material& material, Vec2 scale,
                               const Affine& matrix, std::optional<Color> color) {
    // As for quads, this gives a pixel centre that is on an edge to the right or lower side.
    const Affine placed = Affine::translation({-gpu_precision / scale.x, -gpu_precision / scale.y}) * matrix;
    const Vec2 to_uv = uv_scale(material);
    int count = 0;
    for (std::size_t i = triangles.first; i < triangles.end(); ++i) {
        if (count + 3 > 4 * batch_quads && !submit(material, std::exchange(count, 0), {})) return false;
        const Triangle triangle = triangle_at(list, i);
        const Vec2 sum = triangle[0].position + triangle[1].position + triangle[2].position;
        if (!std::isfinite(sum.x + sum.y)) continue;
        for (const Vertex& vertex : triangle) {
            const Vec2 at = placed * vertex.position;
            const Vec2 uv = multiplied(vertex.uv, to_uv);
            const Color tint = color ? modulate(*color, {255, 255, 255, vertex.color.a}) : vertex.color;
            vertices_[count++] = {{at.x, at.y},
                                  vertex_color(tint_for(material.texture, tint)),
                                  {std::clamp(uv.x, 0.0F, 1.0F), std::clamp(uv.y, 0.0F, 1.0F)}};
        }
    }
    return submit(material, count, {});
}

/// Adds one quad, with its UVs moved inwards by `inset` texels.
inline void QuadBatch::add_inset(QuadView quad, const UvMapping& mapping, float inset, Vec2 nudge) {
    const Vec2 from = mapping.texels(quad[0]);
    const Vec2 to = mapping.texels(quad[2]);
    const Vec2 step{std::min(inset, (to.x - from.x) / 2), std::min(inset, (to.y - from.y) / 2)};
    add({quad[0].position + nudge, quad[1].position + nudge, quad[2].position + nudge, quad[3].position + nudge},
        mapping.color(quad), multiplied(from + step, mapping.texel), multiplied(to - step, mapping.texel));
}

/// Splits the quad into up to nine: a middle, and borders with constant UVs. They sample exactly as a clamping shader
/// would.
void QuadBatch::add_clamped(QuadView quad, const UvMapping& mapping, const ClampedSides& sides) {
    const Vec2 from = mapping.texels(quad[0]);
    const Vec2 to = mapping.texels(quad[2]);
    const std::array columns =
        grid_lines(from.x, to.x, mapping.texture_size.x, mapping.margin, sides.left, sides.right);
    const std::array rows = grid_lines(from.y, to.y, mapping.texture_size.y, mapping.margin, sides.top, sides.bottom);

    std::array<std::array<Vec2, 4>, 4> grid;
    for (std::size_t y = 0; y < 4; ++y) {
        const Vec2 left = lerp(quad[0].position, quad[3].position, rows[y].fraction);
        const Vec2 right = lerp(quad[1].position, quad[2].position, rows[y].fraction);
        for (std::size_t x = 0; x < 4; ++x) grid[y][x] = lerp(left, right, columns[x].fraction) + mapping.nudge;
    }
    for (std::size_t y = 0; y < 3; ++y) {
        for (std::size_t x = 0; x < 3; ++x) {
            if (columns[x].fraction == columns[x + 1].fraction || rows[y].fraction == rows[y + 1].fraction) continue;
            add({grid[y][x], grid[y][x + 1], grid[y + 1][x + 1], grid[y + 1][x]}, mapping.color(quad),
                {columns[x].uv, rows[y].uv}, {columns[x + 1].uv, rows[y + 1].uv});
        }
    }
}

inline void QuadBatch::add(const Quad& corners, Color color, Vec2 uv_from, Vec2 uv_to) {
    const auto tint = vertex_color(color);
    SDL_Vertex* out = &vertices_[4 * quads_++];
    out[0] = {{corners[0].x, corners[0].y}, tint, {uv_from.x, uv_from.y}};
    out[1] = {{corners[1].x, corners[1].y}, tint, {uv_to.x, uv_from.y}};
    out[2] = {{corners[2].x, corners[2].y}, tint, {uv_to.x, uv_to.y}};
    out[3] = {{corners[3].x, corners[3].y}, tint, {uv_from.x, uv_to.y}};
}

bool QuadBatch::submit(const Material& material) {
    const std::size_t quads = std::exchange(quads_, 0);
    return submit(material, static_cast<int>(4 * quads), std::span{indices_}.first(6 * quads));
}

bool QuadBatch::submit(const Material& material, int vertices, std::span<const int> indices) {
    if (vertices == 0) return true;
    SDL_Texture* texture = material.texture.handle;
    std::optional<BorrowedTexture> borrowed;
    if (material.texture.is_borrowed()) borrowed.emplace(renderer_, texture);
    SDL_SetTextureBlendMode(texture, material.blend_mode);
    set_scale_mode(renderer_, texture, scale_mode(material.sampling));
    return succeeded(SDL_RenderGeometry(renderer_, texture, vertices_.data(), vertices, indices.data(),
                                        static_cast<int>(indices.size())));
}

}  // namespace kineo::detail::sdl
