#pragma once

#include "kineo/draw/draw_list.hpp"
#include "kineo/draw/shapes.hpp"

namespace kineo::cli {

/// The overlay of `--debug`: bounds in blue, shapes in green, points in yellow, the origin in red.
class Overlay {
public:
    /// Lines are one `pixel` wide.
    explicit Overlay(float pixel);

    void draw(const Pose& pose, const Placement& placement, DrawList& list) const;

private:
    void line(Vec2 from, Vec2 to, Color color, DrawList& list) const;
    void outline(const PlacedShape& shape, Color color, DrawList& list) const;
    void cross(Vec2 at, Color color, DrawList& list) const;

    Pose dot_;
    float pixel_;
};

}  // namespace kineo::cli
