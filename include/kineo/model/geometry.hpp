#pragma once

#include <array>
#include <optional>

#include "kineo/model/always_inline.hpp"

// Space is pixels with Y down. Angles are radians, and a positive one turns +x towards +y.
namespace kineo {

/// A point, offset or size in pixels.
struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
    friend constexpr Vec2 operator*(Vec2 v, float factor) { return {v.x * factor, v.y * factor}; }
};

/// A size in whole pixels.
struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
    friend constexpr bool operator==(Size, Size) = default;
};

/// An axis-aligned rectangle, given by its top-left corner and its size.
struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    [[nodiscard]] constexpr float right() const { return x + width; }
    [[nodiscard]] constexpr float bottom() const { return y + height; }
    [[nodiscard]] constexpr Vec2 center() const { return {x + width / 2, y + height / 2}; }
    // NOLINTNEXTLINE(readability-simplify-boolean-expr): written so that NaN is empty.
    [[nodiscard]] constexpr bool empty() const { return !(width > 0 && height > 0); }
    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// Where a rectangle's top-left, top-right, bottom-right and bottom-left corners land.
using Quad = std::array<Vec2, 4>;

/// A 2×3 matrix: x' = a·x + c·y + tx, y' = b·x + d·y + ty. In a product the right factor acts first.
struct Affine {
    float a = 1;
    float b = 0;
    float c = 0;
    float d = 1;
    float tx = 0;
    float ty = 0;

    [[nodiscard]] static constexpr Affine translation(Vec2 offset) { return {1, 0, 0, 1, offset.x, offset.y}; }
    [[nodiscard]] static constexpr Affine scaling(Vec2 factor) { return {factor.x, 0, 0, factor.y, 0, 0}; }
    [[nodiscard]] static Affine rotation(float radians);

    /// The inverse matrix; nothing if this one is singular.
    [[nodiscard]] std::optional<Affine> inverse() const;

    friend constexpr bool operator==(const Affine&, const Affine&) = default;

    friend constexpr Vec2 operator*(const Affine& m, Vec2 p) {
        return {m.a * p.x + m.c * p.y + m.tx, m.b * p.x + m.d * p.y + m.ty};
    }
    friend constexpr Quad operator*(const Affine& m, const Rect& r) {
        return {m * Vec2{r.x, r.y}, m * Vec2{r.right(), r.y}, m * Vec2{r.right(), r.bottom()},
                m * Vec2{r.x, r.bottom()}};
    }
    friend constexpr Affine operator*(const Affine& m, const Affine& n) {
        const Vec2 origin = m * Vec2{n.tx, n.ty};
        return {m.a * n.a + m.c * n.b,
                m.b * n.a + m.d * n.b,
                m.a * n.c + m.c * n.d,
                m.b * n.c + m.d * n.d,
                origin.x,
                origin.y};
    }
};

/// A scale, then a rotation in radians, then a translation.
struct Transform {
    Vec2 position{};
    float rotation = 0;
    Vec2 scale{1, 1};

    [[nodiscard]] KINEO_ALWAYS_INLINE Affine matrix() const {
        if (rotation == 0) return {scale.x, 0, 0, scale.y, position.x, position.y};
        const Affine turn = Affine::rotation(rotation);
        return {turn.a * scale.x, turn.b * scale.x, turn.c * scale.y, turn.d * scale.y, position.x, position.y};
    }
};

/// The smallest rectangle that holds the quad. Empty if a corner is not finite.
[[nodiscard]] Rect bounds(const Quad& quad);
/// The smallest rectangle that holds both. An empty one adds nothing.
[[nodiscard]] Rect unite(const Rect& a, const Rect& b);
/// The area that both cover; an empty rectangle if there is none.
[[nodiscard]] Rect intersect(const Rect& a, const Rect& b);

}  // namespace kineo
