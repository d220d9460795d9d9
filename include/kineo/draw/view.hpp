#pragma once

#include <limits>

#include "kineo/model/geometry.hpp"

namespace kineo {

enum class YAxis : bool { down, up };

/// How the game's space maps to the vertices of a draw list.
struct View {
    Affine camera{};  ///< From the game's space to the target's.
    /// Which way the game's Y points. With `up`, art still stands upright and positive angles turn anticlockwise.
    YAxis y_axis = YAxis::down;
    /// Puts sprites on whole units of the target, which keeps pixel art crisp. A rig, or a parent with its children,
    /// moves as one piece. Tiles stay joined at any zoom, if they share a parent or have no parent and no children.
    bool snap = false;

    /// Fills a picture of `target` pixels, whose rows go downwards, with `area` of the game's space.
    [[nodiscard]] static View showing(const Rect& area, Size target, YAxis y_axis = YAxis::down);

    /// From a point of the target, such as the mouse, to the game's space. NaN, which hits nothing, at a zoom of 0.
    [[nodiscard]] Vec2 to_world(Vec2 on_screen) const {
        constexpr float nan = std::numeric_limits<float>::quiet_NaN();
        return camera.inverse().value_or(Affine::translation({nan, nan})) * on_screen;
    }
};

}  // namespace kineo
