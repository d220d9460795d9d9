#include "kineo/model/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace kineo {

Affine Affine::rotation(float radians) {
    const float cos = std::cos(radians);
    const float sin = std::sin(radians);
    return {cos, sin, -sin, cos, 0, 0};
}

std::optional<Affine> Affine::inverse() const {
    const float determinant = a * d - b * c;
    if (!std::isnormal(determinant)) return std::nullopt;
    const Affine linear{d / determinant, -b / determinant, -c / determinant, a / determinant, 0, 0};
    return linear * translation({-tx, -ty});
}

Rect bounds(const Quad& quad) {
    if (!std::ranges::all_of(quad, [](Vec2 p) { return std::isfinite(p.x) && std::isfinite(p.y); })) return {};
    const auto [left, right] = std::minmax({quad[0].x, quad[1].x, quad[2].x, quad[3].x});
    const auto [top, bottom] = std::minmax({quad[0].y, quad[1].y, quad[2].y, quad[3].y});
    return {left, top, right - left, bottom - top};
}

Rect unite(const Rect& a, const Rect& b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    const float left = std::min(a.x, b.x);
    const float top = std::min(a.y, b.y);
    return {left, top, std::max(a.right(), b.right()) - left, std::max(a.bottom(), b.bottom()) - top};
}

Rect intersect(const Rect& a, const Rect& b) {
    const float left = std::max(a.x, b.x);
    const float top = std::max(a.y, b.y);
    const Rect both{left, top, std::min(a.right(), b.right()) - left, std::min(a.bottom(), b.bottom()) - top};
    return both.empty() ? Rect{} : both;
}

}  // namespace kineo
