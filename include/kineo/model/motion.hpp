#pragma once

#include <cstdint>
#include <vector>

#include "kineo/model/color.hpp"
#include "kineo/model/geometry.hpp"
#include "kineo/model/keyframe_curve.hpp"

namespace kineo {

/// The curves of one of a frame's shapes.
struct ShapeMotion {
    std::uint32_t shape = 0;        ///< Its index among the frame's shapes.
    KeyframeCurve<Vec2> offset{};   ///< Added to its centre.
    KeyframeCurve<Vec2> outline{};  ///< A channel for each vertex of a polygon, or one for another shape's half size.
};

/// What changes smoothly while a frame shows. An empty curve changes nothing.
struct Motion {
    Flicks start{};  ///< The time on the curves when the frame starts.
    Flicks end{};    ///< The time on the curves when it ends. Less than `start` if it plays them backwards.
    KeyframeCurve<Vec2> offset{};           ///< Added to every part's position.
    KeyframeCurve<ColorTransform> color{};  ///< Replaces every part's colour, rounded to steps of 1/255.
    std::vector<ShapeMotion> shapes{};
};

}  // namespace kineo
