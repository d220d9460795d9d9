// The two panes that zoom and pan: the stage and the sheet.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "image_asset.hpp"
#include "ui/widgets.hpp"
#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

/// A checkerboard area with a camera that the mouse pans and zooms. While it exists, ImGui's drawing is clipped to it.
class Pane {
public:
    Pane(Camera& camera, Vec2 size, bool light)
        : corner_{vec(ImGui::GetCursorScreenPos())},
          size_{std::max(std::floor(size.x), 1.F), std::max(std::floor(size.y), 1.F)} {
        ImGui::InvisibleButton("pane", im(size_), ImGuiButtonFlags_MouseButtonMask_);
        camera.resize(size_);
        handle_mouse(camera);
        to_window_ = Affine::translation(corner_) * camera.matrix();
        canvas_.PushClipRect(im(corner_), im(corner_ + size_), true);
        draw_checkerboard(light);
    }
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;
    ~Pane() { canvas_.PopClipRect(); }

    [[nodiscard]] Rect area() const { return {corner_.x, corner_.y, size_.x, size_.y}; }
    [[nodiscard]] Vec2 corner() const { return corner_; }
    [[nodiscard]] Vec2 to_window(Vec2 point) const { return to_window_ * point; }

    // These take the camera's space.

    void outline(std::span<const Vec2> corners, ImU32 color, std::uint8_t fill = 0) const {
        std::vector<ImVec2> points;
        points.reserve(corners.size());
        for (const Vec2 corner : corners) points.push_back(im(on_pixel(corner)));
        const auto count = static_cast<int>(points.size());
        if (fill > 0 && count == 4) canvas_.AddConvexPolyFilled(points.data(), count, faded(color, fill));
        canvas_.AddPolyline(points.data(), count, color, ImDrawFlags_Closed, 1);
    }

    void outline(const Rect& rect, ImU32 color, std::uint8_t fill = 0) const { outline(Affine{} * rect, color, fill); }

    void circle(Vec2 center, float radius, ImU32 color) const {
        canvas_.AddCircle(im(on_pixel(center)), radius * to_window_.a, color, 64);
    }

    void cross(Vec2 at, float arm, ImU32 color) const {
        const Vec2 middle = on_pixel(at) - Vec2{0.5F, 0.5F};
        for (const Vec2 reach : {Vec2{arm, 0}, Vec2{0, arm}})
            canvas_.AddRectFilled(im(middle - reach), im(middle + reach + Vec2{1, 1}), color);
    }

    void dim_outside(const Rect& rect) const {
        const Vec2 low = to_window({rect.x, rect.y});
        const Vec2 high = to_window({rect.right(), rect.bottom()});
        const Vec2 end = corner_ + size_;
        const ImU32 shade = faded(theme::backdrop, 215);
        canvas_.AddRectFilled(im(corner_), {end.x, low.y}, shade);
        canvas_.AddRectFilled({corner_.x, high.y}, im(end), shade);
        canvas_.AddRectFilled({corner_.x, low.y}, {low.x, high.y}, shade);
        canvas_.AddRectFilled({high.x, low.y}, {end.x, high.y}, shade);
    }

private:
    [[nodiscard]] Vec2 on_pixel(Vec2 point) const {
        const Vec2 exact = to_window(point);
        return {std::floor(exact.x) + 0.5F, std::floor(exact.y) + 0.5F};
    }

    void handle_mouse(Camera& camera) const {
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && vec(io.MouseDelta) != Vec2{})
            camera.pan(vec(io.MouseDelta));
        if (!ImGui::IsItemHovered()) return;
        camera.zoom_by(static_cast<int>(io.MouseWheel), vec(io.MousePos) - corner_);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) camera.fit();
    }

    /// Its squares move with the camera, but keep their size.
    void draw_checkerboard(bool light) const {
        canvas_.AddRectFilled(im(corner_), im(corner_ + size_),
                              light ? IM_COL32(232, 232, 236, 255) : IM_COL32(42, 44, 53, 255));
        const ImU32 other = light ? IM_COL32(212, 212, 218, 255) : IM_COL32(50, 52, 62, 255);
        const float side = em(1);
        const Vec2 shift{std::fmod(to_window_.tx - corner_.x, 2 * side),
                         std::fmod(to_window_.ty - corner_.y, 2 * side)};
        const Size squares{static_cast<int>(size_.x / side), static_cast<int>(size_.y / side)};
        for (int row = -2; row <= squares.height + 2; ++row) {
            for (int column = (row & 1) - 2; column <= squares.width + 2; column += 2) {
                const Vec2 at = corner_ + shift + Vec2{static_cast<float>(column), static_cast<float>(row)} * side;
                canvas_.AddRectFilled(im(at), im(at + Vec2{side, side}), other);
            }
        }
    }

    ImDrawList& canvas_ = *ImGui::GetWindowDrawList();
    Vec2 corner_;
    Vec2 size_;
    Affine to_window_;
};

Sampling sampling_for(const Camera& camera, bool smooth) {
    return smooth || camera.zoom() < 1 ? Sampling::bilinear : Sampling::nearest;
}

void draw_stage_tools(Workspace& work) {
    ViewOptions& view = work.view;
    const auto flag = [](const char* text, bool& on, const char* tip) {
        on ^= toggle(text, on, tip);
        ImGui::SameLine();
    };
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.45F), ImGui::GetStyle().FramePadding.y});
    ImGui::BeginDisabled(work.session.playback.scene() != nullptr);
    flag("Onion", view.onion_skin, "Earlier frames in red, later ones in blue (O)");
    flag("Origin", view.origin, "The clip's origin (X)");
    flag("Bounds", view.bounds, "The bounds of the frame and of the clip (B)");
    flag("Shapes", view.shapes, "Hit boxes and points (S)");
    ImGui::EndDisabled();
    flag("Parts", view.parts, "Each quad (P)");
    flag("Light", view.light, "A light checkerboard (C)");
    if (toggle("Smooth", work.smooth(), "Filter the art when it is enlarged (N)")) view.smooth = !work.smooth();
    align_right(em(3.8F));
    const std::string zoom = fmt::format("{:.0f}%###zoom", work.session.camera.zoom() * 100);
    if (ImGui::Button(zoom.c_str(), {em(3.8F), 0})) work.session.fit();
    tooltip("Click to fit (F). The wheel zooms, and dragging pans");
    ImGui::PopStyleVar();
}

void add_onion_skin(const Playback& playback, DrawList& list) {
    for (const int steps : {-2, 2, -1, 1}) {
        Playback ghost = playback;
        ghost.step(steps);
        const ColorTransform tint{.mul = {0.3F, 0.3F, 0.3F, std::abs(steps) == 1 ? 0.45F : 0.2F},
                                  .add = {steps < 0 ? 0.7F : 0.05F, 0.25F, steps < 0 ? 0.15F : 0.7F, 0}};
        list.begin_layer({.paint = {tint}});
        ghost.draw(list);
        list.end_layer();
    }
}

/// Draws a name on a dark background, so that it is readable over any art.
void draw_tag(Vec2 at, const std::string& name, ImU32 color) {
    if (name.empty()) return;
    const Vec2 size{width_of(name) + em(0.5F), em(1.1F)};
    ImGui::GetWindowDrawList()->AddRectFilled(im(at), im(at + size), faded(theme::backdrop, 210), em(0.2F));
    draw_text(at + Vec2{em(0.25F), em(0.05F)}, name, color);
}

void draw_shapes(Workspace& work, const Pane& pane, const PlacedPose& placed) {
    for (const PlacedShape& shape : placed.shapes()) {
        if (shape.vertices.empty())
            pane.circle(shape.center, shape.radius, theme::shape);
        else
            pane.outline(shape.vertices, theme::shape, 36);
        const Rect box = shape.bounds();
        draw_tag(pane.to_window({box.x, box.y}) - Vec2{0, em(1.2F)}, work.shown(shape.name), theme::shape);
    }
    for (const Point& point : placed.pose().points()) {
        const Vec2 at = placed.matrix() * Vec2{point.matrix.tx, point.matrix.ty};
        pane.cross(at, em(0.4F), theme::point);
        // Many names would hide the art, so then only the one under the mouse is written.
        const Vec2 away = pane.to_window(at) - vec(ImGui::GetIO().MousePos);
        if (placed.pose().points().size() <= 3 || std::hypot(away.x, away.y) < em(1))
            draw_tag(pane.to_window(at) + Vec2{em(0.4F), em(0.1F)}, work.shown(point.name), theme::point);
    }
}

void draw_overlays(Workspace& work, const Pane& pane) {
    const Playback& playback = work.session.playback;
    const std::span<const Vertex> v = work.frame.vertices();
    for (std::size_t i = 0; work.view.parts && i < v.size(); i += 4)
        pane.outline(Quad{v[i].position, v[i + 1].position, v[i + 2].position, v[i + 3].position}, theme::part);
    if (playback.scene() != nullptr) return pane.dim_outside(stage_area);

    const Placement placement = playback.placement();
    const PlacedPose placed{playback.player().pose(), placement};
    if (work.view.bounds) {
        pane.outline(placed.clip_bounds(), faded(theme::bounds, 110));
        pane.outline(placed.bounds(), theme::bounds);
    }
    if (work.view.shapes) draw_shapes(work, pane, placed);
    if (work.view.origin) pane.cross(placement.properties.position, em(0.7F), theme::origin);
}

/// Follows the frame from texture to texture, unless the user has picked one.
void choose_sheet(Workspace& work) {
    Sheet& sheet = work.sheet;
    const std::span<const Run> runs = work.frame.runs();
    const Pictures& pictures = work.session.pictures();
    if (!pictures.contains(sheet.path)) {
        sheet.path = pictures.begin()->first;
        sheet.pinned = false;
        sheet.camera.fit();
    }
    const auto is_shown = [&](const Run& run) { return run.texture->path == sheet.path; };
    if (!sheet.pinned && !runs.empty() && std::ranges::none_of(runs, is_shown) &&
        pictures.contains(runs.back().texture->path))
        sheet.path = runs.back().texture->path;

    const auto name_of = [&](const std::string& path) { return work.shown(path.substr(path.rfind('/') + 1)); };
    ImGui::SameLine();
    if (pictures.size() == 1) return label(name_of(sheet.path), theme::dim);
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##sheet", name_of(sheet.path).c_str())) return;
    bool picked = list_row(0, "Follow the frame", "", !sheet.pinned);
    if (picked) sheet.pinned = false;
    for (int id = 1; const auto& [path, picture] : pictures) {
        if (!list_row(id++, name_of(path), "", sheet.pinned && path == sheet.path)) continue;
        sheet.path = path;
        sheet.pinned = picked = true;
    }
    if (picked) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
}

}  // namespace

void draw_stage(Workspace& work) {
    draw_stage_tools(work);
    const Playback& playback = work.session.playback;
    Camera& camera = work.session.camera;
    const Pane pane{camera, vec(ImGui::GetContentRegionAvail()), work.view.light};

    work.frame.clear();
    playback.draw(work.frame);
    work.stage.clear();
    work.stage.set_view({camera.matrix()});
    if (work.view.onion_skin && playback.scene() == nullptr) add_onion_skin(playback, work.stage);
    playback.draw(work.stage);
    work.list_renderer.draw(work.stage, pane.area(), sampling_for(camera, work.smooth()));
    draw_overlays(work, pane);
    if (work.session.content() == nullptr)
        draw_text(pane.corner() + Vec2{em(0.8F), em(0.6F)}, "Drop an animation here to try this file on it",
                  theme::dim);
}

void draw_sheet(Workspace& work) {
    if (work.session.pictures().empty()) return;
    heading("Sheet");
    choose_sheet(work);
    Sheet& sheet = work.sheet;
    const std::shared_ptr<const Image>& picture = work.session.pictures().at(sheet.path);
    if (!picture) return paragraph("This picture cannot be read.");

    const Vec2 size{static_cast<float>(picture->width()), static_cast<float>(picture->height())};
    const float width = ImGui::GetContentRegionAvail().x;
    // With several pictures it keeps one height, so that what is below stays put.
    const float wanted = work.session.pictures().size() > 1 ? width : std::clamp(size.y / size.x, 0.4F, 1.F) * width;
    const float height = std::min(wanted, ImGui::GetWindowHeight() * 0.34F);
    sheet.camera.set_framing({.area = {0, 0, size.x, size.y}, .pixel_art = !work.smooth(), .fill = 0.96F});

    const Pane pane{sheet.camera, {width, height}, work.view.light};
    sheet.list.clear();
    sheet.list.set_view({sheet.camera.matrix()});
    sheet.list.add({cli::image_asset({sheet.path, picture->size()}), ClipId{0}, 0});
    work.list_renderer.draw(sheet.list, pane.area(), sampling_for(sheet.camera, work.smooth()));
    pane.dim_outside(sheet.camera.framing().area);
    for (const Run& run : work.frame.runs()) {
        for (std::size_t quad = run.quads.first; run.texture->path == sheet.path && quad < run.quads.end(); ++quad) {
            const Vec2 from = Affine::scaling(size) * work.frame.vertices()[4 * quad].uv;
            const Vec2 to = Affine::scaling(size) * work.frame.vertices()[4 * quad + 2].uv;
            pane.outline(Rect{from.x, from.y, to.x - from.x, to.y - from.y}, theme::accent, 24);
        }
    }
}

}  // namespace kineo::viewer
