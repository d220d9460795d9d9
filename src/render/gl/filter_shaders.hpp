#pragma once

#include "render/gl/program.hpp"

// The shaders of the filters, and what those of the effects share with them.
namespace kineo::detail::opengl::shaders {

inline constexpr Shader to_rgba16{"to rgba16", {R"(
uniform sampler2D source;
out uvec4 result;

void main() {
    vec4 c = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    result = uvec4(min(c, c.a) * 65535.0 + 0.5);
}
)"}};

inline constexpr Shader to_rgba8{"to rgba8", {R"(
uniform usampler2D source;
out vec4 result;

void main() { result = vec4(texelFetch(source, ivec2(gl_FragCoord.xy), 0)) / 65535.0; }
)"}};

/// The start of a pass between 16-bit textures. The next piece defines `shade`, which gets a pixel of `source` and its
/// centre.
inline constexpr std::string_view rgba16_pass = R"(
uniform usampler2D source;
uniform usampler2D other;
uniform vec2 size;
out uvec4 result;

#define saturate(value) clamp(value, 0.0, 1.0)

// Clamps to the edges.
vec4 fetch(usampler2D image, vec2 at) {
    return vec4(texelFetch(image, ivec2(clamp(at, vec2(0.0), size - 1.0)), 0)) / 65535.0;
}

vec4 read(usampler2D image, vec2 at) {
    vec2 first = floor(at - 0.5);
    vec2 past = at - 0.5 - first;
    vec4 upper = mix(fetch(image, first), fetch(image, first + vec2(1.0, 0.0)), past.x);
    if (past.y == 0.0) return upper;
    return mix(upper, mix(fetch(image, first + vec2(0.0, 1.0)), fetch(image, first + 1.0), past.x), past.y);
}

bool is_inside(vec2 at) { return all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, size)); }

vec4 shade(vec4 c, vec2 at);

void main() { result = uvec4(saturate(shade(fetch(source, gl_FragCoord.xy), gl_FragCoord.xy)) * 65535.0 + 0.5); }
)";

constexpr Shader pass_shader(std::string_view name, std::string_view shade) { return {name, {rgba16_pass, shade}}; }

inline constexpr Shader box = pass_shader("box", R"(
uniform vec2 axis;
uniform vec2 range;          // The first and last pixels that count in full, from this one.
uniform float edge_weight;   // Of the pixel beyond each of those.
uniform float divisor;
uniform float block_length;  // Each pixel of `other` is the mean of this many of `source`, from itself on.

vec4 or_clear(vec2 at) { return is_inside(at) ? fetch(source, at) : vec4(0.0); }

vec4 shade(vec4 c, vec2 at) {
    float here = dot(floor(at), axis);
    float next = max(range.x, -here);
    float end = min(range.y + 1.0, dot(size, axis) - here);
    vec4 sum = edge_weight * (or_clear(at + axis * (range.x - 1.0)) + or_clear(at + axis * (range.y + 1.0)));
    for (; next + block_length <= end; next += block_length) sum += block_length * fetch(other, at + axis * next);
    for (; next < end; next += 1.0) sum += fetch(source, at + axis * next);
    return sum / divisor;
}
)");

inline constexpr Shader shadow = pass_shader("shadow", R"(
uniform vec2 offset;
uniform vec4 color;
uniform float strength;
uniform bool inner;
uniform bool knockout;
uniform bool hide_object;

// `other` is the picture, blurred.
vec4 shade(vec4 c, vec2 at) {
    float outline = is_inside(at - offset) ? fetch(other, at - offset).a : 0.0;
    float density = color.a * saturate(strength * (inner ? 1.0 - outline : outline));
    float around = hide_object && !knockout ? 1.0 : 1.0 - c.a;
    float kept = knockout || hide_object ? 0.0 : inner ? 1.0 - density : 1.0;
    return c * kept + vec4(color.rgb, 1.0) * density * (inner ? c.a : around);
}
)");

inline constexpr Shader color_matrix = pass_shader("colour matrix", R"(
uniform vec4 rows[3];

// For premultiplied colour, the matrix's constant term is multiplied by alpha.
vec4 shade(vec4 c, vec2 at) { return clamp(vec4(dot(rows[0], c), dot(rows[1], c), dot(rows[2], c), c.a), 0.0, c.a); }
)");

inline constexpr std::array for_filters{&to_rgba16, &to_rgba8, &box, &shadow, &color_matrix};

}  // namespace kineo::detail::opengl::shaders
