#include "sdf.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace samples {
namespace {

constexpr float max_distance = std::numeric_limits<float>::max();

float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

/// How far from `a` (0) to `b` (1) the point nearest to `p` lies.
float along(Vec2 a, Vec2 b, Vec2 p) { return std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.F, 1.F); }

}  // namespace

float length(Vec2 v) { return std::sqrt(dot(v, v)); }

float radians(float degrees) { return degrees * std::numbers::pi_v<float> / 180; }
float sine(float degrees) { return std::sin(radians(degrees)); }
float cosine(float degrees) { return std::cos(radians(degrees)); }

Sdf ellipse(Vec2 center, Vec2 radii) {
    return [=](Vec2 p) {
        return (length({(p.x - center.x) / radii.x, (p.y - center.y) / radii.y}) - 1) * std::min(radii.x, radii.y);
    };
}

Sdf circle(Vec2 center, float radius) { return ellipse(center, {radius, radius}); }

Sdf box(Vec2 top_left, Vec2 bottom_right) {
    return [=](Vec2 p) {
        return std::max({top_left.x - p.x, top_left.y - p.y, p.x - bottom_right.x, p.y - bottom_right.y});
    };
}

Sdf polygon(std::vector<Vec2> corners) {
    return [corners = std::move(corners)](Vec2 p) {
        float distance = max_distance;
        bool inside = false;
        Vec2 a = corners.back();
        for (const Vec2 b : corners) {
            distance = std::min(distance, length(p - a - (b - a) * along(a, b, p)));
            if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)) inside = !inside;
            a = b;
        }
        return inside ? -distance : distance;
    };
}

Sdf stroke(std::vector<StrokePoint> points) {
    return [points = std::move(points)](Vec2 p) {
        float distance = max_distance;
        for (std::size_t i = 1; i < points.size(); ++i) {
            const auto& [a, a_radius] = points[i - 1];
            const auto& [b, b_radius] = points[i];
            const float t = along(a, b, p);
            distance = std::min(distance, length(p - a - (b - a) * t) - std::lerp(a_radius, b_radius, t));
        }
        return distance;
    };
}

Sdf operator|(Sdf a, Sdf b) {
    return [a = std::move(a), b = std::move(b)](Vec2 p) { return std::min(a(p), b(p)); };
}

Sdf operator&(Sdf a, Sdf b) {
    return [a = std::move(a), b = std::move(b)](Vec2 p) { return std::max(a(p), b(p)); };
}

Sdf operator-(Sdf a, Sdf b) {
    return [a = std::move(a), b = std::move(b)](Vec2 p) { return std::max(a(p), -b(p)); };
}

}  // namespace samples
