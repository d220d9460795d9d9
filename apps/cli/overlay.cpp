#include <cmath>
#include <numbers>

#include "image_asset.hpp"
#include "kineo/draw/shapes.hpp"
#include "render_plan.hpp"

namespace kineo::cli {
namespace {

/// One white texel, centred on the origin.
const Pose& white_dot() {
    static const Texture texel{"<overlay>", {1, 1}, std::make_shared<const Image>(Size{1, 1}, white)};
    static const Pose dot{image_asset(texel, Affine::translation({-0.5F, -0.5F})), ClipId{0}, 0};
    return dot;
}

class Overlay {
public:
    Overlay(float pixel, DrawList& list) : pixel_{pixel}, list_{list} {}

    void draw(const Pose& pose, const Placement& placement) const {
        const PlacedPose placed{pose, placement};
        if (const Rect box = placed.bounds(); !box.empty()) {
            outline(PlacedShape::rectangle({box.x, box.y, box.width - pixel_, box.height - pixel_}), {40, 120, 255});
        }
        for (const PlacedShape& shape : placed.shapes()) outline(shape, {0, 220, 60});
        for (const Point& point : pose.points())
            cross(placed.matrix() * Vec2{point.matrix.tx, point.matrix.ty}, {255, 210, 0});
        cross(placement.position + placement.properties.position, {255, 0, 60});
    }

    void draw(const SkeletonPose& pose, const Placement& placement) const {
        const Asset& asset = pose.local.asset;
        const Skeleton& skeleton = *asset.skeleton();
        const Affine placed = PlacedPose{Pose{asset, ClipId{0}, 0}, placement}.matrix();
        for (std::size_t i = 0; i < skeleton.bones.size(); ++i) {
            const Affine bone = placed * pose.world[i];
            if (pose.world[i] != Affine{0, 0, 0, 0, 0, 0})
                line(bone * Vec2{}, bone * Vec2{skeleton.bones[i].length, 0}, white);
        }
        for (const SlotId slot : pose.shown().draw_order) {
            if (const std::optional<Transform> point = pose.point(slot)) cross(placed * point->position, {255, 210, 0});
            const AttachmentId shown = pose.attachment(slot);
            if (shown == AttachmentId::none || skeleton[shown].kind != AttachmentKind::box) continue;
            PlacedShape box;
            for (const Vec2 vertex : pose.vertices(slot)) box.vertices.push_back(placed * vertex);
            outline(box, {0, 220, 60});
        }
        cross(placement.position + placement.properties.position, {255, 0, 60});
    }

private:
    void line(Vec2 from, Vec2 to, Color color) const {
        // Half a pixel puts a line at a whole coordinate on one row of pixels, not between two.
        const Vec2 middle = (from + to + Vec2{pixel_, pixel_}) * 0.5F;
        const Vec2 along = to - from;
        if (along.x == 0)
            return list_.add(white_dot(), {middle, 0, {pixel_, std::abs(along.y) + pixel_}, false, false, color});
        const Vec2 size{std::hypot(along.x, along.y) + pixel_, pixel_};
        list_.add(white_dot(), {middle, std::atan(along.y / along.x), size, false, false, color});
    }

    void outline(const PlacedShape& shape, Color color) const {
        constexpr int round_corners = 48;
        std::vector<Vec2> corners = shape.vertices;
        for (int i = 0; shape.vertices.empty() && i < round_corners; ++i) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / round_corners;
            corners.push_back(shape.center + Affine::rotation(angle) * Vec2{shape.radius, 0});
        }
        for (std::size_t i = 0; i < corners.size(); ++i) line(corners[i], corners[(i + 1) % corners.size()], color);
    }

    void cross(Vec2 at, Color color) const {
        for (const Vec2 arm : {Vec2{5 * pixel_, 0}, Vec2{0, 5 * pixel_}}) line(at - arm, at + arm, color);
    }

    float pixel_;
    DrawList& list_;
};

}  // namespace

void draw_overlay(const Pose& pose, const Placement& placement, float pixel, DrawList& list) {
    Overlay{pixel, list}.draw(pose, placement);
}

void draw_overlay(const SkeletonPose& pose, const Placement& placement, float pixel, DrawList& list) {
    Overlay{pixel, list}.draw(pose, placement);
}

}  // namespace kineo::cli
