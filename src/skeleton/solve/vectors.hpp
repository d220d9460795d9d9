#pragma once

#include <cmath>

#include "kineo/model/geometry.hpp"
#include "model/portable_math.hpp"

// The vector arithmetic of bones. A rotation is passed as its cosine and sine.
namespace kineo::detail::solving {

using portable::angle_of;
using portable::direction;
using portable::full_turn;
using portable::half_turn;
using portable::quarter_turn;
using portable::wrap_angle;

[[nodiscard]] inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] inline float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
[[nodiscard]] inline Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
[[nodiscard]] inline Vec2 rotated(Vec2 v, Vec2 rotation) { return v * rotation.x + perpendicular(v) * rotation.y; }
[[nodiscard]] inline float mix(float from, float to, float weight) { return from + (to - from) * weight; }

/// The rotation that points +X along `v`; none for the zero vector.
[[nodiscard]] inline Vec2 unit(Vec2 v) {
    const float size = length(v);
    return size > 0 ? v * (1 / size) : Vec2{1, 0};
}

/// Adds at most one turn to bring an angle towards -π..π.
[[nodiscard]] inline float fold_angle(float radians) {
    if (radians > half_turn) return radians - full_turn;
    return radians < -half_turn ? radians + full_turn : radians;
}

[[nodiscard]] inline Vec2 x_axis(const Affine& m) { return {m.a, m.b}; }
[[nodiscard]] inline Vec2 y_axis(const Affine& m) { return {m.c, m.d}; }
[[nodiscard]] inline Vec2 origin(const Affine& m) { return {m.tx, m.ty}; }
[[nodiscard]] inline float determinant(const Affine& m) { return m.a * m.d - m.b * m.c; }
[[nodiscard]] inline Affine from_axes(Vec2 x, Vec2 y, Vec2 at = {}) { return {x.x, x.y, y.x, y.y, at.x, at.y}; }

/// `v` through the matrix, without its translation.
[[nodiscard]] inline Vec2 along_axes(const Affine& m, Vec2 v) { return x_axis(m) * v.x + y_axis(m) * v.y; }
/// The inverse of `along_axes`. The matrix must not be singular.
[[nodiscard]] inline Vec2 in_axes(const Affine& m, Vec2 v) {
    return Vec2{cross(v, y_axis(m)), cross(x_axis(m), v)} * (1 / determinant(m));
}
[[nodiscard]] inline bool singular(const Affine& m) { return !std::isnormal(determinant(m)); }

inline void set_x_axis(Affine& m, Vec2 axis) { m = from_axes(axis, y_axis(m), origin(m)); }
inline void set_y_axis(Affine& m, Vec2 axis) { m = from_axes(x_axis(m), axis, origin(m)); }
inline void set_origin(Affine& m, Vec2 at) { m = from_axes(x_axis(m), y_axis(m), at); }

/// Rotates both axes about the matrix's own origin.
inline void turn(Affine& m, float radians) {
    const Vec2 rotation = direction(radians);
    m = from_axes(rotated(x_axis(m), rotation), rotated(y_axis(m), rotation), origin(m));
}

}  // namespace kineo::detail::solving
