#pragma once

#include "kineo/model/geometry.hpp"

namespace kineo::viewer {

/// What the camera fits into view.
struct Framing {
    Rect area{};
    bool pixel_art = false;  ///< It is enlarged by whole numbers only.
    float fill = 0.8F;       ///< How much of the pane it may cover.
};

/// Zoom and pan within a pane. Points are in the pane's pixels. It keeps fitting its framing until the user moves it.
class Camera {
public:
    void set_framing(const Framing& framing);
    void resize(Vec2 pane);
    /// Goes back to keeping the framing in view.
    void fit();

    /// For when all that it shows has moved by this much in the clip's space: the view stays as it was.
    void follow(Vec2 moved);

    void pan(Vec2 by);
    // What is at `pivot` stays there.
    void zoom_to(float zoom, Vec2 pivot);
    /// Steps through round factors; a negative count zooms out.
    void zoom_by(int steps, Vec2 pivot);

    [[nodiscard]] const Framing& framing() const { return framing_; }
    [[nodiscard]] float zoom() const { return zoom_; }
    [[nodiscard]] Vec2 middle() const { return pane_ * 0.5F; }
    /// From the clip's space to the pane's, with the origin on a whole pixel.
    [[nodiscard]] Affine matrix() const;

private:
    Framing framing_;
    Vec2 pane_;
    Vec2 center_;
    float zoom_ = 1;
    bool moved_ = false;
};

}  // namespace kineo::viewer
