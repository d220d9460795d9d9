#pragma once

#include "render/gl/filter_shaders.hpp"

// The shaders of the effects. They must match src/render/cpu/effects.
namespace kineo::detail::opengl::shaders {

inline constexpr Shader adjust = pass_shader("adjust", R"(
uniform float exponent;
uniform float saturation;
uniform float contrast;
uniform vec4 tint;

vec4 shade(vec4 c, vec2 at) {
    vec3 straight = saturate(c.rgb / max(c.a, 1e-6));
    vec3 color = mix(vec3(0.0), pow(straight, vec3(exponent)), greaterThan(straight, vec3(0.0))) * c.a;
    vec3 luma = vec3(dot(color, vec3(0.2125, 0.7154, 0.0721)));
    return vec4(mix(vec3(c.a / 2.0), mix(luma, color, saturation), contrast) * tint.rgb, c.a);
}
)");

inline constexpr Shader weighted_reads = pass_shader("weighted reads", R"(
uniform vec4 reads[11];  // An offset and a weight each.
uniform int read_count;

vec4 shade(vec4 c, vec2 at) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < read_count; ++i) sum += reads[i].z * read(source, at + reads[i].xy);
    return sum;
}
)");

inline constexpr Shader bevel = pass_shader("bevel", R"(
uniform vec2 depth;
uniform float strength;
uniform vec4 light;

// `other` has the outline.
vec4 shade(vec4 c, vec2 at) {
    float rim = saturate((c.a - read(other, at - depth).a) * strength);
    return vec4(mix(c.rgb, vec3(1.0), rim * light.rgb), c.a);
}
)");

/// The brightness across the rays, as a one-dimensional table wrapped into rows. The hash and the constants match
/// WebGAL's periodic Perlin noise.
inline constexpr Shader ray_table = pass_shader("ray table", R"(
uniform float spacing;

// A point on an octahedron, in integer fourteenths so that the test of `z` has no rounding.
vec3 gradient(ivec3 corner) {
    corner %= ivec3(480, 320, 480);
    int hash = 0;
    for (int axis = 0; axis < 3; ++axis) hash = (34 * (hash + corner[axis]) + 1) * (hash + corner[axis]) % 289;
    ivec3 g = ivec3(hash % 7 * 2, hash / 7 % 7 * 2 - 7, 0);
    g.z = 7 - g.x - abs(g.y);
    if (g.z <= 0) g.xy += ivec2(-7, g.y < 0 ? 7 : -7);
    vec3 slope = vec3(g) / 14.0;
    return slope * (1.792843 - 0.853735 * dot(slope, slope));
}

float perlin(vec3 point) {
    vec3 f = fract(point);
    vec3 fade = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = ivec3(corner, corner >> 1, corner >> 2) & 1;
        vec3 weights = mix(1.0 - fade, fade, vec3(side));
        sum += weights.x * weights.y * weights.z * dot(gradient(ivec3(point) + side), f - vec3(side));
    }
    return 2.2 * sum;
}

vec4 shade(vec4 c, vec2 at) {
    float across = (floor(at.y) * size.x + floor(at.x)) * spacing;
    vec3 point = vec3(across, across, 3.105);
    float sum = 0.0;
    for (float weight = 1.0; weight > 1.0 / 64.0; weight /= 2.0) {
        sum += weight * perlin(point);
        point *= 2.5;
    }
    return vec4(sum / 8.0 + 0.5);
}
)");

inline constexpr Shader godray_film = pass_shader("godray film", R"(
uniform vec2 entries_per_pixel;
uniform int table_width;

// `other` is the table.
float ray(int entry) {
    return (float(texelFetch(other, ivec2(entry % table_width, entry / table_width), 0).r) / 65535.0 - 0.5) * 8.0;
}

vec4 shade(vec4 c, vec2 at) {
    float entry = dot(at, entries_per_pixel);
    float light = abs(mix(ray(int(entry)), ray(int(entry) + 1), fract(entry)));
    return vec4(c.rgb + light * 0.7 * (1.0 - at.y / size.y), 1.0);
}
)");

inline constexpr Shader highlights = pass_shader("highlights", R"(
uniform float threshold;

vec4 shade(vec4 c, vec2 at) {
    float lightness = (max(max(c.r, c.g), c.b) + min(min(c.r, c.g), c.b)) / 2.0;
    return lightness > threshold ? c : vec4(0.0);
}
)");

inline constexpr Shader bloom = pass_shader("bloom", R"(
uniform float brightness;
uniform float gain;

// `other` is the glow.
vec4 shade(vec4 c, vec2 at) { return vec4(c.rgb * brightness + fetch(other, at).rgb * gain, c.a); }
)");

inline constexpr Shader old_film = pass_shader("old film", R"(
uniform float scale;

vec4 shade(vec4 c, vec2 at) {
    float exposure = saturate((0.7 - length(at - size / 2.0) / size.x) / 0.3);
    // A scratch thinner than a pixel is drawn one pixel wide, and fainter.
    bool scratched = abs(at.x - size.x / 6.0) < 0.375 * max(scale, 1.0) && length(at / size) < 0.4;
    if (scratched) exposure *= 1.0 + 0.6 * min(scale, 1.0);
    vec3 sepia = vec3(112.0, 66.0, 20.0) / 255.0;
    float grey = (c.r + c.g + c.b) / 3.0;
    vec3 overlay = grey <= 0.5 ? 2.0 * sepia * grey : 1.0 - 2.0 * (1.0 - grey) * (1.0 - sepia);
    return vec4(mix(vec3(grey), overlay, 0.3) * exposure - 0.15, c.a);
}
)");

inline constexpr Shader glitch_film = pass_shader("glitch film", R"(
uniform vec4 bands[5];  // Where each ends, and its shift.

vec4 shade(vec4 c, vec2 at) {
    for (int i = 0; i < 5; ++i) {
        vec2 from = at + vec2(bands[i].y, 0.0);
        if (at.y < bands[i].x) return is_inside(from) ? read(source, from) : vec4(0.0);
    }
    return c;
}
)");

inline constexpr Shader dot_film = pass_shader("dot film", R"(
uniform float scale;
uniform int samples;  // On each axis.

vec4 shade(vec4 c, vec2 at) {
    const mat2 screen = mat2(cos(5.0), sin(5.0), -sin(5.0), cos(5.0));
    float tone = 10.0 * (c.r + c.g + c.b) / 3.0 - 5.0;
    float sum = 0.0;
    for (int i = 0; i < samples * samples; ++i) {
        vec2 point = (floor(at) + (vec2(i % samples, i / samples) + 0.5) / float(samples)) / scale;
        // A GPU's sine is accurate only near 0.
        vec2 waves = sin(mod(screen * point, radians(360.0)));
        sum += saturate(tone + 4.0 * waves.x * waves.y);
    }
    return vec4(vec3(sum / float(samples * samples)), c.a);
}
)");

inline constexpr Shader rgb_film = pass_shader("rgb film", R"(
uniform float scale;

vec4 shade(vec4 c, vec2 at) {
    return vec4(read(source, at - vec2(10.0 * scale, 0.0)).r, read(source, at + vec2(0.0, 10.0 * scale)).g, c.ba);
}
)");

inline constexpr Shader shockwave = pass_shader("shockwave", R"(
uniform float scale;
uniform float progress;

vec4 shade(vec4 c, vec2 at) {
    vec2 outwards = at - vec2(1280.0, 720.0) * scale;  // Always the centre of WebGAL's stage, not of the image.
    float away = length(outwards);
    float e = (away - 500.0 * progress * scale) / (80.0 * scale);
    if (abs(e) > 1.0 || away == 0.0) return c;
    return read(source, at + outwards / away * 37.5 * scale * sin(radians(180.0) * e) * (1.0 - e * e));
}
)");

inline constexpr Shader radius_alpha = pass_shader("radius alpha", R"(
uniform float radius;

vec4 shade(vec4 c, vec2 at) {
    const vec2 aspect = vec2(16.0 / 9.0, 1.0);  // Always that of WebGAL's stage, not of the image.
    return c * (1.0 - smoothstep(0.0, 0.05, length((at / size - 0.5) * aspect) - radius));
}
)");

inline constexpr Shader reflection_film = pass_shader("reflection film", R"(
uniform float scale;

vec4 shade(vec4 c, vec2 at) {
    if (at.y < size.y / 2.0) return c;
    float mirrored = size.y - at.y;
    float depth = (at.y / size.y - 0.5) / 0.5001;
    float phase = mod(6.28 * mirrored / ((30.0 + 70.0 * depth) * scale), radians(360.0));
    return read(source, vec2(at.x + 20.0 * depth * scale * cos(phase), mirrored));
}
)");

inline constexpr std::array for_effects{&adjust,     &weighted_reads, &bevel,        &ray_table,      &godray_film,
                                        &highlights, &bloom,          &old_film,     &glitch_film,    &dot_film,
                                        &rgb_film,   &shockwave,      &radius_alpha, &reflection_film};

}  // namespace kineo::detail::opengl::shaders
