// The two panes that zoom and pan: the stage and the sheet.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "image_asset.hpp"
#include "ui/pane.hpp"
#include "ui/widgets.hpp"
#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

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
    if (work.session.playback.is_skeleton()) flag("Bones", view.bones, "Point at a bone for its name (K)");
    flag(work.session.playback.is_skeleton() ? "Meshes" : "Parts", view.parts, "Each quad or triangle (P)");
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
        if (placed.pose().points().size() <= 3 || pane.is_under_mouse(at))
            draw_tag(pane.to_window(at) + Vec2{em(0.4F), em(0.1F)}, work.shown(point.name), theme::point);
    }
}

void draw_overlays(Workspace& work, const Pane& pane) {
    const Playback& playback = work.session.playback;
    const std::span<const Vertex> v = work.frame.vertices();
    for (std::size_t i = 0; work.view.parts && i < v.size(); i += 4)
        pane.outline(Quad{v[i].position, v[i + 1].position, v[i + 2].position, v[i + 3].position}, theme::part);
    const std::span<const std::uint32_t> indices = work.frame.mesh_indices();
    const auto corner = [&](std::size_t i) { return work.frame.mesh_vertices()[indices[i]].position; };
    for (std::size_t i = 0; work.view.parts && i < indices.size(); i += 3)
        pane.outline(std::array{corner(i), corner(i + 1), corner(i + 2)}, theme::part);
    if (playback.scene() != nullptr) return pane.dim_outside(stage_area);

    const PlacedPose placed{playback.is_skeleton() ? Pose{} : playback.player().pose(), playback.placement()};
    if (playback.is_skeleton()) {
        draw_skeleton_overlays(work, pane, placed.matrix());
    } else if (work.view.bounds) {
        pane.outline(placed.clip_bounds(), faded(theme::bounds, 110));
        pane.outline(placed.bounds(), theme::bounds);
    }
    if (work.view.shapes || work.editing) draw_shapes(work, pane, placed);
    if (work.view.origin || work.editing) pane.cross(placed.matrix() * Vec2{}, em(0.7F), theme::origin);
    if (work.editor() != nullptr && !playback.is_skeleton()) edit_on_stage(work, pane, placed.matrix());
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
    if (choice(0, "Follow the frame", !sheet.pinned)) sheet.pinned = false;
    for (int id = 1; const auto& [path, picture] : pictures) {
        if (!choice(id++, name_of(path), sheet.pinned && path == sheet.path)) continue;
        sheet.path = path;
        sheet.pinned = true;
    }
    ImGui::EndCombo();
}

}  // namespace

void draw_stage(Workspace& work) {
    draw_stage_tools(work);
    const Playback& playback = work.session.playback;
    Camera& camera = work.session.camera;
    const Editor* editor = work.editor();
    const Pane pane{camera, vec(ImGui::GetContentRegionAvail()), work.view.light,
                    editor != nullptr && editor->selection};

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
