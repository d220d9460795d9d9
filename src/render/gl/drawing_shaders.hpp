#pragma once

#include "render/gl/program.hpp"

// The shaders that draw on a surface. Colour is premultiplied throughout.
namespace kineo::detail::opengl::shaders {

inline constexpr std::string_view on_surface = R"(
uniform vec2 corner;
uniform float down;
uniform int blend;
out vec4 result;

const float half_a_byte = 0.5 / 255.0;

// The pixel's centre, from the top-left of what is drawn.
vec2 place() { return (gl_FragCoord.xy - corner) * vec2(1.0, down); }

// Clear pixels stay clear.
vec4 transformed(vec4 c, vec4 mul, vec4 add) {
    if (mul == vec4(1.0) && add == vec4(0.0)) return c;
    if (c.a < half_a_byte) return vec4(0.0);
    vec4 straight = clamp(vec4(c.rgb / c.a, c.a) * mul + add, 0.0, 1.0);
    return vec4(straight.rgb * straight.a, straight.a);
}
)";

// These two pieces each define `draw`.
inline constexpr std::string_view built_in_blending = R"(
void draw(vec4 s) { result = blend == blend_alpha && s.a < half_a_byte ? vec4(1.0) : s; }
)";

inline constexpr std::string_view shader_blending = R"(
uniform sampler2D under;

vec3 hard_light(vec4 s, vec4 d, vec4 decider) {
    vec3 screened = s.a * d.a - 2.0 * (d.a - d.rgb) * (s.a - s.rgb);
    return mix(screened, 2.0 * s.rgb * d.rgb, lessThanEqual(2.0 * decider.rgb, decider.aaa));
}

// The colour where source and destination overlap.
vec3 overlap(vec4 s, vec4 d) {
    if (blend == blend_multiply) return s.rgb * d.rgb;
    if (blend == blend_darken) return min(s.rgb * d.a, d.rgb * s.a);
    if (blend == blend_lighten) return max(s.rgb * d.a, d.rgb * s.a);
    if (blend == blend_difference) return abs(s.rgb * d.a - d.rgb * s.a);
    if (blend == blend_invert) return s.a * (d.a - d.rgb);
    if (blend == blend_overlay) return hard_light(s, d, d);
    if (blend == blend_hardlight) return hard_light(s, d, s);
    return s.rgb * d.a;
}

vec4 blended(vec4 s) {
    vec4 d = texelFetch(under, ivec2(gl_FragCoord.xy), 0);
    float alpha = s.a + d.a - s.a * d.a;
    if (blend == blend_erase) return d * (1.0 - s.a);
    if (blend == blend_alpha) return s.a < half_a_byte ? d : d * s.a;
    if (blend == blend_add) return vec4(d.rgb + s.rgb, alpha);
    if (blend == blend_subtract) return vec4(d.rgb - s.rgb, alpha);
    if (blend == blend_screen) return s + d - s * d;
    return vec4(s.rgb * (1.0 - d.a) + d.rgb * (1.0 - s.a) + overlap(s, d), alpha);
}

void draw(vec4 s) {
    if (s == vec4(0.0)) discard;
    vec4 c = blended(s);
    result = clamp(c, 0.0, c.a);
}
)";

inline constexpr std::string_view sampling = R"(
uniform sampler2D source;
uniform bool is_straight;
uniform bool bilinear;

// Only texels of the region are ever fetched, so its neighbours cannot bleed in, however a GPU rounds.
vec4 texel(vec2 at, vec4 region) {
    vec4 c = texelFetch(source, ivec2(region.xy + clamp(at, vec2(0.0), region.zw)), 0);
    return is_straight ? vec4(c.rgb * c.a, c.a) : c;
}

// `region` holds its first texel, from which `at` counts, and how far it is to the last.
vec4 sampled(vec2 at, vec4 region) {
    if (!bilinear) return texel(floor(at), region);
    vec2 first = floor(at - 0.5);
    vec2 past = at - 0.5 - first;
    return mix(mix(texel(first, region), texel(first + vec2(1.0, 0.0), region), past.x),
               mix(texel(first + vec2(0.0, 1.0), region), texel(first + 1.0, region), past.x), past.y);
}
)";

inline constexpr std::string_view quad_corners = R"(
layout(location = 0) in vec2 top_left;
layout(location = 1) in vec2 top_right;
layout(location = 2) in vec2 bottom_right;
layout(location = 3) in vec2 bottom_left;
layout(location = 4) in vec2 first_uv;
layout(location = 5) in vec2 last_uv;
layout(location = 6) in vec4 color;
layout(location = 7) in vec4 color_mul;
layout(location = 8) in vec4 color_add;

uniform vec4 area;  // The surface's area, in the list's space.
uniform float down;
uniform vec2 texture_size;
uniform vec2 texels_per_uv;
uniform bool has_colors;

// Interpolated UVs would carry the rounding of the corners, so each pixel works out its own.
flat out vec4 anchor;  // A position, and its texel coordinates in the region.
flat out vec4 slope;   // Texels for each pixel: a 2x2 matrix.
flat out vec4 region;  // Its first texel, and how far it is to the last.
flat out vec4 tint;
flat out vec4 mul;
flat out vec4 add;

// Rounds away the float error of a UV that lies on a texel's edge.
vec2 in_texels(vec2 uv) {
    vec2 texels = uv * texels_per_uv;
    return mix(texels, round(texels), lessThan(abs(texels - round(texels)), vec2(1.0 / 256.0)));
}

// GPUs differ on who owns a pixel whose centre is on an edge, so vertices are moved off pixel centres.
vec2 off_pixel_centers(vec2 position) {
    vec2 centre = floor(position) + 0.5;
    return mix(position, centre - 2.0 * tie_break, lessThanEqual(abs(position - centre), vec2(tie_break)));
}

void main() {
    vec2 from = in_texels(first_uv);
    vec2 to = in_texels(last_uv);
    vec2 low = clamp(min(from, to), vec2(0.0), texture_size);
    vec2 high = clamp(max(from, to), vec2(0.0), texture_size);
    vec2 across = top_right - top_left;
    vec2 along = bottom_left - top_left;
    float covered = across.x * along.y - across.y * along.x;

    region = vec4(floor(low), ceil(high) - floor(low) - 1.0);
    anchor = vec4(top_left - area.xy, from - region.xy);
    slope = vec4(along.y, -across.y, -along.x, across.x) * (to - from).xyxy / covered;
    tint = vec4(color.rgb * color.a, color.a);
    mul = has_colors ? color_mul : vec4(1.0);
    add = has_colors ? color_add : vec4(0.0);

    // Clips the quad to the texture. An unclipped quad keeps its exact corners, so no seam opens.
    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 texel = mix(from, to, bvec2(side));
    vec2 cut = (clamp(texel, vec2(0.0), texture_size) - texel) / (to - from);
    vec2 position = side.y == 0.0 ? (side.x == 0.0 ? top_left : top_right)
                                  : (side.x == 0.0 ? bottom_left : bottom_right);
    position = off_pixel_centers(position - area.xy + cut.x * across + cut.y * along);

    bool shows = abs(covered) > 0.0 && !isinf(covered) && all(lessThan(low, high)) && color.a > 0.0;
    gl_Position = vec4(shows ? (position / area.zw * 2.0 - 1.0) * vec2(1.0, down) : vec2(2.0), 0.0, 1.0);
}
)";

inline constexpr std::string_view quad_pixels = R"(
flat in vec4 anchor;
flat in vec4 slope;
flat in vec4 region;
flat in vec4 tint;
flat in vec4 mul;
flat in vec4 add;

void main() {
    vec2 at = anchor.zw + mat2(slope) * (place() + (bilinear ? 0.0 : tie_break) - anchor.xy);
    draw(transformed(sampled(at, region), mul, add) * tint);
}
)";

inline constexpr std::string_view mesh_corners = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;

uniform vec4 area;
uniform float down;
uniform vec2 texels_per_uv;

out vec2 texels;
out vec4 tint;

void main() {
    texels = uv * texels_per_uv;
    tint = vec4(color.rgb * color.a, color.a);
    // The least move that a GPU can make, which gives a centre on an edge to the right or lower side.
    vec2 moved = position - area.xy - 2.0 * tie_break;
    gl_Position = vec4((moved / area.zw * 2.0 - 1.0) * vec2(1.0, down), 0.0, 1.0);
}
)";

inline constexpr std::string_view mesh_pixels = R"(
uniform vec2 texture_size;
uniform vec4 mul;
uniform vec4 add;

in vec2 texels;
in vec4 tint;

void main() {
    // Undoes the move of the corners: all of it, or for nearest sampling all but the tie break.
    vec2 at = texels - (dFdx(texels) + dFdy(texels) * down) * (bilinear ? 2.0 : 1.0) * tie_break;
    vec4 c = sampled(at, vec4(0.0, 0.0, texture_size - 1.0));
    draw(transformed(c, mul, add) * clamp(tint, 0.0, 1.0));
}
)";

inline constexpr std::string_view layer_pixels = R"(
uniform sampler2D source;
uniform vec4 mul;
uniform vec4 add;

void main() {
    vec4 c = texelFetch(source, ivec2(place()), 0);
    // Fixed-function additive blending can leave colour above alpha.
    draw(transformed(min(c, c.a), mul, add));
}
)";

/// A shader for each way to blend.
struct BlendingShaders {
    Shader built_in;
    Shader in_shader;
};

inline constexpr BlendingShaders quads{
    {"quads", {on_surface, built_in_blending, sampling, quad_pixels}, quad_corners},
    {"blended quads", {on_surface, shader_blending, sampling, quad_pixels}, quad_corners}};
inline constexpr BlendingShaders meshes{
    {"meshes", {on_surface, built_in_blending, sampling, mesh_pixels}, mesh_corners},
    {"blended meshes", {on_surface, shader_blending, sampling, mesh_pixels}, mesh_corners}};
inline constexpr BlendingShaders layer{{"layer", {on_surface, built_in_blending, layer_pixels}},
                                       {"blended layer", {on_surface, shader_blending, layer_pixels}}};

inline constexpr std::string_view masked_pixels = R"(
uniform sampler2D source;
uniform sampler2D other;  // The mask.
uniform sampler2D under;

void main() {
    float shown = texelFetch(other, ivec2(place()), 0).a;
    if (shown == 0.0) discard;
    result = mix(texelFetch(under, ivec2(gl_FragCoord.xy), 0), texelFetch(source, ivec2(place()), 0), shown);
}
)";
inline constexpr Shader masked_layer{"masked layer", {on_surface, masked_pixels}};

/// Draws the 16-bit result of effects. Its colour may exceed its alpha, and the excess is added to the target.
inline constexpr std::string_view effects_layer_pixels = R"(
uniform usampler2D source;
uniform vec4 mul;
uniform vec4 add;

// Colour above the alpha cannot be un-premultiplied, so that part is only multiplied.
vec4 recolored(vec4 c) {
    vec3 paint = min(c.rgb, c.a);
    float alpha = clamp(c.a * mul.a + (c.a < half_a_byte ? 0.0 : add.a), 0.0, 1.0);
    vec3 straight = clamp(paint / max(c.a, 1e-6) * mul.rgb + add.rgb, 0.0, 1.0);
    vec4 dimming = clamp(mul, 0.0, 1.0);
    return vec4(min(straight * alpha + (c.rgb - paint) * dimming.rgb * dimming.a, 1.0), alpha);
}

void main() {
    vec4 s = recolored(vec4(texelFetch(source, ivec2(place()), 0)) / 65535.0);
    if (s == vec4(0.0)) discard;
    // Where the blended colour exceeds the alpha, the alpha is raised to the brightest channel.
    vec4 c = clamp(blended(s), 0.0, 1.0);
    result = vec4(c.rgb, max(max(c.r, c.g), max(c.b, c.a)));
}
)";
inline constexpr Shader effects_layer{"layer with effects", {on_surface, shader_blending, effects_layer_pixels}};

inline constexpr std::array for_drawing{&quads.built_in, &quads.in_shader, &meshes.built_in, &meshes.in_shader,
                                        &layer.built_in, &layer.in_shader, &masked_layer,    &effects_layer};

}  // namespace kineo::detail::opengl::shaders
