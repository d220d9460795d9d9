#include "ui/pane.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace kineo::viewer {

Pane::Pane(Camera& camera, Vec2 size, bool light, bool left_is_taken)
    : corner_{vec(ImGui::GetCursorScreenPos())},
      size_{std::max(std::floor(size.x), 1.F), std::max(std::floor(size.y), 1.F)} {
    ImGui::InvisibleButton("pane", im(size_), ImGuiButtonFlags_MouseButtonMask_);
    camera.resize(size_);
    handle_mouse(camera, left_is_taken);
    to_window_ = Affine::translation(corner_) * camera.matrix();
    canvas_.PushClipRect(im(corner_), im(corner_ + size_), true);
    draw_checkerboard(light);
}

void Pane::outline(std::span<const Vec2> corners, ImU32 color, std::uint8_t fill) const {
    std::vector<ImVec2> points;
    points.reserve(corners.size());
    for (const Vec2 corner : corners) points.push_back(im(on_pixel(corner)));
    const auto count = static_cast<int>(points.size());
    if (fill > 0 && count == 4) canvas_.AddConvexPolyFilled(points.data(), count, faded(color, fill));
    canvas_.AddPolyline(points.data(), count, color, ImDrawFlags_Closed, 1);
}

void Pane::circle(Vec2 center, float radius, ImU32 color) const {
    canvas_.AddCircle(im(on_pixel(center)), radius * to_window_.a, color, 64);
}

void Pane::cross(Vec2 at, float arm, ImU32 color) const {
    const Vec2 middle = on_pixel(at) - Vec2{0.5F, 0.5F};
    for (const Vec2 reach : {Vec2{arm, 0}, Vec2{0, arm}})
        canvas_.AddRectFilled(im(middle - reach), im(middle + reach + Vec2{1, 1}), color);
}

void Pane::line(Vec2 from, Vec2 to, ImU32 color) const {
    canvas_.AddLine(im(to_window(from)), im(to_window(to)), color, 2);
}

void Pane::handle(Vec2 at) const {
    const Vec2 middle = on_pixel(at);
    const Vec2 half{em(0.2F) + 0.5F, em(0.2F) + 0.5F};
    canvas_.AddRectFilled(im(middle - half - Vec2{1, 1}), im(middle + half + Vec2{1, 1}), theme::backdrop);
    canvas_.AddRectFilled(im(middle - half), im(middle + half), theme::handle);
}

void Pane::dim_outside(const Rect& rect) const {
    const Vec2 low = to_window({rect.x, rect.y});
    const Vec2 high = to_window({rect.right(), rect.bottom()});
    const Vec2 end = corner_ + size_;
    const ImU32 shade = faded(theme::backdrop, 215);
    canvas_.AddRectFilled(im(corner_), {end.x, low.y}, shade);
    canvas_.AddRectFilled({corner_.x, high.y}, im(end), shade);
    canvas_.AddRectFilled({corner_.x, low.y}, {low.x, high.y}, shade);
    canvas_.AddRectFilled({high.x, low.y}, {end.x, high.y}, shade);
}

bool Pane::is_under_mouse(Vec2 at) const {
    const Vec2 away = to_window(at) - vec(ImGui::GetIO().MousePos);
    return std::hypot(away.x, away.y) < em(0.8F);
}

Vec2 Pane::on_pixel(Vec2 point) const {
    const Vec2 exact = to_window(point);
    return {std::floor(exact.x) + 0.5F, std::floor(exact.y) + 0.5F};
}

void Pane::handle_mouse(Camera& camera, bool left_is_taken) const {
    const ImGuiIO& io = ImGui::GetIO();
    if (left_is_taken && ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && vec(io.MouseDelta) != Vec2{})
        camera.pan(vec(io.MouseDelta));
    if (!ImGui::IsItemHovered()) return;
    camera.zoom_by(static_cast<int>(io.MouseWheel), vec(io.MousePos) - corner_);
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) camera.fit();
}

/// Its squares move with the camera, but keep their size.
void Pane::draw_checkerboard(bool light) const {
    canvas_.AddRectFilled(im(corner_), im(corner_ + size_),
                          light ? IM_COL32(232, 232, 236, 255) : IM_COL32(42, 44, 53, 255));
    const ImU32 other = light ? IM_COL32(212, 212, 218, 255) : IM_COL32(50, 52, 62, 255);
    const float side = em(1);
    const Vec2 shift{std::fmod(to_window_.tx - corner_.x, 2 * side), std::fmod(to_window_.ty - corner_.y, 2 * side)};
    const Size squares{static_cast<int>(size_.x / side), static_cast<int>(size_.y / side)};
    for (int row = -2; row <= squares.height + 2; ++row) {
        for (int column = (row & 1) - 2; column <= squares.width + 2; column += 2) {
            const Vec2 at = corner_ + shift + Vec2{static_cast<float>(column), static_cast<float>(row)} * side;
            canvas_.AddRectFilled(im(at), im(at + Vec2{side, side}), other);
        }
    }
}

}  // namespace kineo::viewer
