#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/draw/placement.hpp"
#include "kineo/draw/view.hpp"
#include "kineo/model/pose.hpp"

namespace kineo {

struct SkeletonPose;

/// A circle or a polygon in the game's space. Edges count as inside, and polygons may be concave.
struct PlacedShape {
    std::string name{};
    Vec2 center{};
    float radius = 0;
    /// Empty for a circle. A rectangle is its four corners, and a circle that is scaled unevenly has 32.
    std::vector<Vec2> vertices{};

    [[nodiscard]] static PlacedShape circle(Vec2 center, float radius) { return {{}, center, radius}; }
    [[nodiscard]] static PlacedShape rectangle(const Rect& rect);

    [[nodiscard]] bool contains(Vec2 point) const;
    [[nodiscard]] bool overlaps(const PlacedShape& other) const;
    [[nodiscard]] Rect bounds() const;
};

/// Whether any frame of any clip has a shape of that name, or the skeleton such a box.
[[nodiscard]] bool has_shape(const Asset& asset, std::string_view name);

/// A pose where it stands in the game's space: moved, turned, scaled and flipped just as it is drawn.
/// Where a query takes a name, none means every shape.
///
/// A skeleton's shapes are the boxes that it shows. Its points are those that it shows, and its bones.
class PlacedPose {
public:
    using Name = std::optional<std::string_view>;

    PlacedPose() = default;
    PlacedPose(Pose pose, const Placement& placement, YAxis y_axis = YAxis::down);
    /// `outer` goes from the sprite's own space, with Y down, to the game's.
    PlacedPose(Pose pose, const Affine& outer, const Layout& layout = {});
    /// The same for a solved skeleton, which must not change while the result is in use. The shapes and points of
    /// `frame`, such as a sidecar gives, count as well as its own.
    [[nodiscard]] static PlacedPose of(std::shared_ptr<const SkeletonPose> skeleton, const Affine& outer,
                                       const Layout& layout = {}, Pose frame = {});

    /// It has no parts if this is a skeleton.
    [[nodiscard]] const Pose& pose() const { return pose_; }
    /// Null if this is a frame.
    [[nodiscard]] const SkeletonPose* skeleton() const { return skeleton_.get(); }
    /// From the clip's space to the game's. A nine-slice counts as a plain stretch of its frame.
    [[nodiscard]] const Affine& matrix() const { return matrix_; }

    [[nodiscard]] std::vector<PlacedShape> shapes(Name name = {}) const;
    /// From the point's own space to the game's; (tx, ty) is where it is. Nothing if this frame has no such point.
    [[nodiscard]] std::optional<Affine> point(std::string_view name) const;

    // These three allocate nothing, unless one of a pose's polygons has more than 128 vertices.
    [[nodiscard]] bool contains(Vec2 point, Name name = {}) const;
    [[nodiscard]] bool overlaps(const PlacedShape& shape, Name name = {}) const;
    [[nodiscard]] bool overlaps(const PlacedPose& other, Name name = {}, Name other_name = {}) const;

    /// Of this frame's parts, or the skeleton's pictures.
    [[nodiscard]] Rect bounds() const;
    /// Holds every frame of the clip. For a skeleton, it holds only this pose and the box of its `Layout`.
    [[nodiscard]] Rect clip_bounds() const;

private:
    Pose pose_;
    Affine outer_;
    Layout layout_;
    Affine matrix_;
    std::shared_ptr<const SkeletonPose> skeleton_;
};

}  // namespace kineo
