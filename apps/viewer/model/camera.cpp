#include "model/camera.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace kineo::viewer {
namespace {

constexpr std::array<float, 23> zoom_levels{1 / 64.F, 1 / 32.F, 1 / 16.F, 1 / 8.F, 1 / 6.F, 1 / 4.F, 1 / 3.F, 1 / 2.F,
                                            2 / 3.F,  1,        2,        3,       4,       5,       6,       8,
                                            10,       12,       16,       24,      32,      48,      64};

float zoom_to_fit(const Framing& framing, Vec2 pane) {
    if (framing.area.empty()) return 1;
    const float room = framing.fill * std::min(pane.x / framing.area.width, pane.y / framing.area.height);
    if (framing.pixel_art && room >= 1) return std::min(std::floor(room), 16.F);
    return std::clamp(room, zoom_levels.front(), 2.F);  // Smooth art only blurs beyond that.
}

}  // namespace

void Camera::set_framing(const Framing& framing) {
    framing_ = framing;
    if (!moved_) fit();
}

void Camera::resize(Vec2 pane) {
    pane_ = pane;
    if (!moved_) fit();
}

void Camera::fit() {
    center_ = framing_.area.center();
    zoom_ = zoom_to_fit(framing_, pane_);
    moved_ = false;
}

void Camera::follow(Vec2 moved) {
    center_ = center_ + moved;
    framing_.area.x += moved.x;
    framing_.area.y += moved.y;
}

void Camera::pan(Vec2 by) {
    center_ = center_ - by * (1 / zoom_);
    moved_ = true;
}

void Camera::zoom_to(float zoom, Vec2 pivot) {
    center_ = center_ + (pivot - middle()) * (1 / zoom_ - 1 / zoom);
    zoom_ = zoom;
    moved_ = true;
}

void Camera::zoom_by(int steps, Vec2 pivot) {
    if (steps == 0) return;
    const auto [same, above] = std::ranges::equal_range(zoom_levels, zoom_);
    const std::ptrdiff_t stop =
        steps > 0 ? above - zoom_levels.begin() - 1 + steps : same - zoom_levels.begin() + steps;
    zoom_to(zoom_levels[std::clamp<std::ptrdiff_t>(stop, 0, std::ssize(zoom_levels) - 1)], pivot);
}

Affine Camera::matrix() const {
    const Vec2 origin = middle() - center_ * zoom_;
    return {zoom_, 0, 0, zoom_, std::round(origin.x), std::round(origin.y)};
}

}  // namespace kineo::viewer
