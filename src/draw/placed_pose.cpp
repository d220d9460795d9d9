#include <algorithm>
#include <array>

#include "draw/nine_slice.hpp"
#include "draw/outline.hpp"
#include "draw/skeleton_shapes.hpp"
#include "draw/sprite_core.hpp"
#include "kineo/draw/shapes.hpp"

namespace kineo {
namespace {

/// Whether `test(name, outline)` is true of any shape of that name. Only a very large polygon goes on the heap.
template <class Test>
bool any_outline(const PlacedPose& placed, PlacedPose::Name name, Test test) {
    std::array<Vec2, 128> few;
    std::vector<Vec2> many;
    const auto make_room = [&](std::size_t count) {
        if (count <= few.size()) return std::span{few}.first(count);
        many.resize(count);
        return std::span{many};
    };
    const SkeletonPose* skeleton = placed.skeleton();
    if (skeleton != nullptr && detail::any_box(*skeleton, placed.matrix(), name, make_room, test)) return true;
    const std::span<const Shape> shapes = placed.pose().shapes();
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (detail::has_name(shapes[i], name) && test(shapes[i].name, detail::place(placed, i, make_room))) return true;
    }
    return false;
}

bool any_overlaps(const PlacedPose& placed, PlacedPose::Name name, const detail::Outline& other) {
    return any_outline(placed, name,
                       [&](std::string_view, const detail::Outline& own) { return detail::overlaps(own, other); });
}

/// From the clip's space to the sprite's own.
Affine layout_matrix(const Pose& pose, const Layout& layout) {
    if (!detail::is_sliced(pose, layout) || pose.bounds().empty())
        return layout.matrix(detail::box_of(detail::AssetData::of(pose.asset()), pose.clip()));
    const Rect area = detail::sliced_area(pose, layout);
    return Affine::translation({area.x, area.y}) * Layout{anchors::top_left, layout.size}.matrix(pose.bounds());
}

}  // namespace

bool has_shape(const Asset& asset, std::string_view name) {
    return detail::has_box(asset, name) || std::ranges::any_of(detail::AssetData::of(asset).shapes,
                                                               [&](const Shape& shape) { return shape.name == name; });
}

PlacedPose::PlacedPose(Pose pose, const Placement& placement, YAxis y_axis)
    : PlacedPose{std::move(pose), detail::for_y_axis(detail::matrix_of(placement), y_axis), placement.layout} {}

PlacedPose::PlacedPose(Pose pose, const Affine& outer, const Layout& layout)
    : pose_{std::move(pose)},
      outer_{detail::flipped(outer, pose_.mirrored(), false)},
      layout_{layout},
      matrix_{outer_ * layout_matrix(pose_, layout)} {}

PlacedPose PlacedPose::of(std::shared_ptr<const SkeletonPose> skeleton, const Affine& outer, const Layout& layout,
                          Pose frame) {
    PlacedPose placed;
    if (!skeleton) return placed;
    placed.matrix_ =
        detail::flipped(outer, skeleton->mirrored, false) * layout.matrix(detail::skeleton_box(skeleton->local.asset));
    placed.pose_ = std::move(frame);
    placed.skeleton_ = std::move(skeleton);
    return placed;
}

std::vector<PlacedShape> PlacedPose::shapes(Name name) const {
    std::vector<PlacedShape> found;
    any_outline(*this, name, [&](std::string_view own_name, const detail::Outline& own) {
        found.push_back({std::string{own_name}, own.center, own.radius, {own.vertices.begin(), own.vertices.end()}});
        return false;
    });
    return found;
}

std::optional<Affine> PlacedPose::point(std::string_view name) const {
    if (skeleton_) {
        const std::optional<Affine> within = detail::skeleton_point(*skeleton_, detail::text_hash(name));
        if (within) return matrix_ * *within;
    }
    const Point* point = pose_.find_point(name);
    if (point == nullptr) return std::nullopt;
    return matrix_ * point->matrix;
}

bool PlacedPose::contains(Vec2 point, Name name) const { return any_overlaps(*this, name, {point}); }

bool PlacedPose::overlaps(const PlacedShape& shape, Name name) const {
    return any_overlaps(*this, name, detail::Outline::of(shape));
}

bool PlacedPose::overlaps(const PlacedPose& other, Name name, Name other_name) const {
    return any_outline(*this, name, [&](std::string_view, const detail::Outline& own) {
        return any_overlaps(other, other_name, own);
    });
}

Rect PlacedPose::bounds() const {
    if (skeleton_) return detail::picture_bounds(*skeleton_, matrix_);
    const Affine matrix = matrix_ * Affine::translation(pose_.offset());
    Rect all;
    for (const Part& part : pose_.parts()) {
        Quad quad = detail::authored_quad(detail::AssetData::of(pose_.asset()), part);
        for (Vec2& corner : quad) corner = matrix * corner;
        all = unite(all, kineo::bounds(quad));
    }
    return all;
}

Rect PlacedPose::clip_bounds() const {
    if (skeleton_) return unite(bounds(), kineo::bounds(matrix_ * detail::skeleton_box(skeleton_->local.asset)));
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
