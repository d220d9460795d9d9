#pragma once

#include <cstdint>
#include <span>

#include "model/camera.hpp"
#include "ui/widgets.hpp"

namespace kineo::viewer {

/// A checkerboard area with a camera that the mouse pans and zooms. While it exists, ImGui's drawing is clipped to it.
class Pane {
public:
    /// If `left_is_taken`, the left button leaves the camera alone.
    Pane(Camera& camera, Vec2 size, bool light, bool left_is_taken = false);
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;
    ~Pane() { canvas_.PopClipRect(); }

    [[nodiscard]] Rect area() const { return {corner_.x, corner_.y, size_.x, size_.y}; }
    [[nodiscard]] Vec2 corner() const { return corner_; }
    /// From the camera's space to the window's.
    [[nodiscard]] const Affine& matrix() const { return to_window_; }
    [[nodiscard]] Vec2 to_window(Vec2 point) const { return to_window_ * point; }

    // These take the camera's space.
    void outline(std::span<const Vec2> corners, ImU32 color, std::uint8_t fill = 0) const;
    void outline(const Rect& rect, ImU32 color, std::uint8_t fill = 0) const { outline(Affine{} * rect, color, fill); }
    void circle(Vec2 center, float radius, ImU32 color) const;
    void cross(Vec2 at, float arm, ImU32 color) const;
    void line(Vec2 from, Vec2 to, ImU32 color) const;
    /// A small square that can be dragged.
    void handle(Vec2 at) const;
    void dim_outside(const Rect& rect) const;
    [[nodiscard]] bool is_under_mouse(Vec2 at) const;

private:
    [[nodiscard]] Vec2 on_pixel(Vec2 point) const;
    void handle_mouse(Camera& camera, bool left_is_taken) const;
    void draw_checkerboard(bool light) const;

    ImDrawList& canvas_ = *ImGui::GetWindowDrawList();
    Vec2 corner_;
    Vec2 size_;
    Affine to_window_;
};

}  // namespace kineo::viewer
