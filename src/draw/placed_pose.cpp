#include <algorithm>
#include <cmath>
#include <numbers>

#include "draw/nine_slice.hpp"
#include "draw/sprite_core.hpp"
#include "kineo/draw/shapes.hpp"

namespace kineo {
namespace {

bool keeps_circles_round(const Affine& m) {
    const float across = m.a * m.a + m.b * m.b;
    const float down = m.c * m.c + m.d * m.d;
    return std::abs(across - down) + std::abs(m.a * m.c + m.b * m.d) <= 1e-5F * across;
}

PlacedShape placed(Shape shape, const Affine& matrix) {
    const Vec2 half = shape.half_size;
    PlacedShape result{std::move(shape.name), matrix * shape.center, 0, std::move(shape.vertices)};
    if (shape.kind == ShapeKind::rectangle) {
        result.vertices = {-half, {half.x, -half.y}, half, {-half.x, half.y}};
    } else if (shape.kind == ShapeKind::circle && keeps_circles_round(matrix)) {
        result.vertices.clear();
        result.radius = half.x * std::hypot(matrix.a, matrix.b);
    } else if (shape.kind == ShapeKind::circle) {
        constexpr int corners = 32;
        result.vertices.resize(corners);
        for (int i = 0; i < corners; ++i) {
            result.vertices[i] =
                Affine::rotation(2 * std::numbers::pi_v<float> * static_cast<float>(i) / corners) * Vec2{half.x, 0};
        }
    }
    for (Vec2& vertex : result.vertices) vertex = matrix * (shape.center + vertex);
    return result;
}

/// From the clip's space to the sprite's own.
Affine layout_matrix(const Pose& pose, const Layout& layout) {
    if (!detail::is_sliced(pose, layout) || pose.bounds().empty())
        return layout.matrix(detail::box_of(detail::AssetData::of(pose.asset()), pose.clip()));
    const Rect area = detail::sliced_area(pose, layout);
    return Affine::translation({area.x, area.y}) * Layout{anchors::top_left, layout.size}.matrix(pose.bounds());
}

}  // namespace

PlacedPose::PlacedPose(Pose pose, const Placement& placement, YAxis y_axis)
    : PlacedPose{std::move(pose), detail::for_y_axis(detail::matrix_of(placement), y_axis), placement.layout} {}

PlacedPose::PlacedPose(Pose pose, const Affine& outer, const Layout& layout)
    : pose_{std::move(pose)},
      outer_{detail::flipped(outer, pose_.mirrored(), false)},
      layout_{layout},
      matrix_{outer_ * layout_matrix(pose_, layout)} {}

std::vector<PlacedShape> PlacedPose::shapes(Name name) const {
    std::vector<PlacedShape> found;
    for (std::size_t i = 0; i < pose_.shapes().size(); ++i) {
        if (!name || pose_.shapes()[i].name == *name) found.push_back(placed(pose_.shape(i), matrix_));
    }
    return found;
}

std::optional<Affine> PlacedPose::point(std::string_view name) const {
    const Point* point = pose_.find_point(name);
    if (point == nullptr) return std::nullopt;
    return matrix_ * point->matrix;
}

bool PlacedPose::contains(Vec2 point, Name name) const { return overlaps(PlacedShape::circle(point, 0), name); }

bool PlacedPose::overlaps(const PlacedShape& shape, Name name) const {
    return std::ranges::any_of(shapes(name), [&](const PlacedShape& own) { return own.overlaps(shape); });
}

bool PlacedPose::overlaps(const PlacedPose& other, Name name, Name other_name) const {
    return std::ranges::any_of(shapes(name), [&](const PlacedShape& own) { return other.overlaps(own, other_name); });
}

Rect PlacedPose::bounds() const {
    const Affine matrix = matrix_ * Affine::translation(pose_.offset());
    Rect all;
    for (const Part& part : pose_.parts()) {
        Quad quad = pose_.asset().quad(part);
        for (Vec2& corner : quad) corner = matrix * corner;
        all = unite(all, kineo::bounds(quad));
    }
    return all;
}

Rect PlacedPose::clip_bounds() const {
    if (pose_.clip() == ClipId::none) return {};
    const Clip& clip = pose_.asset().clip(pose_.clip());
    if (!layout_.nine_slice) return kineo::bounds(matrix_ * pose_.asset().bounds(clip));
    Rect all = bounds();
    for (std::uint32_t frame = 0; frame < clip.frames.count; ++frame) {
        all = unite(all, PlacedPose{{pose_.asset(), pose_.clip(), frame}, outer_, layout_}.bounds());
    }
    return all;
}

}  // namespace kineo
