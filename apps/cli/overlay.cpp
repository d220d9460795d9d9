#include "overlay.hpp"

#include <cmath>
#include <numbers>

#include "image_asset.hpp"

namespace kineo::cli {
namespace {

/// One white texel, centred on the origin.
Pose white_dot() {
    const Texture texel{"<overlay>", {1, 1}, std::make_shared<const Image>(Size{1, 1}, white)};
    return {image_asset(texel, Affine::translation({-0.5F, -0.5F})), ClipId{0}, 0};
}

}  // namespace

Overlay::Overlay(float pixel) : dot_{white_dot()}, pixel_{pixel} {}

void Overlay::draw(const Pose& pose, const Placement& placement, DrawList& list) const {
    const PlacedPose placed{pose, placement};
    if (const Rect box = placed.bounds(); !box.empty()) {
        outline(PlacedShape::rectangle({box.x, box.y, box.width - pixel_, box.height - pixel_}), {40, 120, 255}, list);
    }
    for (const PlacedShape& shape : placed.shapes()) outline(shape, {0, 220, 60}, list);
    for (const Point& point : pose.points())
        cross(placed.matrix() * Vec2{point.matrix.tx, point.matrix.ty}, {255, 210, 0}, list);
    cross(placement.position + placement.properties.position, {255, 0, 60}, list);
}

void Overlay::line(Vec2 from, Vec2 to, Color color, DrawList& list) const {
    // Half a pixel puts a line at a whole coordinate on one row of pixels, not between two.
    const Vec2 middle = (from + to + Vec2{pixel_, pixel_}) * 0.5F;
    const Vec2 along = to - from;
    if (along.x == 0) return list.add(dot_, {middle, 0, {pixel_, std::abs(along.y) + pixel_}, false, false, color});
    const Vec2 size{std::hypot(along.x, along.y) + pixel_, pixel_};
    list.add(dot_, {middle, std::atan(along.y / along.x), size, false, false, color});
}

void Overlay::outline(const PlacedShape& shape, Color color, DrawList& list) const {
    constexpr int round_corners = 48;
    std::vector<Vec2> corners = shape.vertices;
    for (int i = 0; shape.vertices.empty() && i < round_corners; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / round_corners;
        corners.push_back(shape.center + Affine::rotation(angle) * Vec2{shape.radius, 0});
    }
    for (std::size_t i = 0; i < corners.size(); ++i) line(corners[i], corners[(i + 1) % corners.size()], color, list);
}

void Overlay::cross(Vec2 at, Color color, DrawList& list) const {
    for (const Vec2 arm : {Vec2{5 * pixel_, 0}, Vec2{0, 5 * pixel_}}) line(at - arm, at + arm, color, list);
}

}  // namespace kineo::cli
