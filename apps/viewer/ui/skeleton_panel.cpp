// A skeleton's overlays, and its panel of skins and fades.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "console.hpp"
#include "kineo/model/skeleton.hpp"
#include "ui/pane.hpp"
#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

void draw_bones(Workspace& work, const Pane& pane, const Affine& matrix, const SkeletonPose& pose,
                const Skeleton& skeleton) {
    const float pixel = 1 / pane.matrix().a;
    std::string names;
    for (std::size_t i = 0; i < skeleton.bones.size(); ++i) {
        if (pose.world[i] == Affine{0, 0, 0, 0}) continue;  // No skin that is worn has it.
        const Affine placed = matrix * pose.world[i];
        const Vec2 root = placed * Vec2{};
        const Vec2 along = placed * Vec2{skeleton.bones[i].length, 0} - root;
        if (const float length = std::hypot(along.x, along.y); length > 4 * pixel) {
            const Vec2 step = along * (std::min(length / 6, em(0.3F) * pixel) / length);
            const Vec2 side{-step.y, step.x};
            pane.outline(Quad{root, root + step - side, root + along, root + step + side}, theme::bone, 90);
        }
        pane.circle(root, em(0.2F) * pixel, theme::bone);
        if (pane.is_under_mouse(root))
            names += fmt::format("{}{}", names.empty() ? "" : ", ", work.shown(skeleton.name(skeleton.bones[i])));
    }
    draw_tag(vec(ImGui::GetIO().MousePos) + Vec2{em(1), 0}, names, theme::bone);
}

void draw_boxes_and_points(Workspace& work, const Pane& pane, const Affine& matrix, const SkeletonPose& pose,
                           const Skeleton& skeleton) {
    for (std::uint32_t i = 0; i < skeleton.slots.size(); ++i) {
        const AttachmentId id = pose.attachment(SlotId{i});
        if (id == AttachmentId::none) continue;
        const bool is_box = skeleton[id].kind == AttachmentKind::box;
        if (!is_box && skeleton[id].kind != AttachmentKind::point) continue;
        std::vector<Vec2> corners = pose.vertices(SlotId{i});
        if (corners.empty()) continue;
        for (Vec2& corner : corners) corner = matrix * corner;
        is_box ? pane.outline(corners, theme::shape) : pane.cross(corners[0], em(0.4F), theme::point);
        const Vec2 top = std::ranges::min(corners, {}, &Vec2::y);
        draw_tag(pane.to_window(top) + Vec2{em(0.3F), -em(1.3F)}, work.shown(skeleton.name(id)),
                 is_box ? theme::shape : theme::point);
    }
}

void choose_fade(Workspace& work, SkeletonOptions& options) {
    const Playback& playback = work.session.playback;
    const Asset& asset = playback.player().asset();
    const bool fades = !options.fade_from.empty() && asset.find(options.fade_from) != ClipId::none;
    ImGui::BeginDisabled(playback.follows_graph());
    caption("Fade from", em(5.6F));
    ImGui::SetNextItemWidth(-1);
    if (ImGui::BeginCombo("##from", fades ? work.shown(options.fade_from).c_str() : "No clip")) {
        if (choice(0, "No clip", !fades)) options.fade_from.clear();
        for (int id = 1; const Clip& clip : asset.clips()) {
            if (choice(id++, work.shown(clip.name), clip.name == options.fade_from)) options.fade_from = clip.name;
        }
        ImGui::EndCombo();
    }
    if (fades) {
        caption("Over", em(5.6F));
        ImGui::SetNextItemWidth(-1);
        if (auto seconds = static_cast<float>(to_seconds(options.fade));
            ImGui::SliderFloat("##fade", &seconds, 0, 2, "%.2f s", ImGuiSliderFlags_AlwaysClamp))
            options.fade = from_seconds(seconds);
    }
    ImGui::EndDisabled();
}

void choose_skins(Workspace& work, const Skeleton& skeleton, std::vector<std::string>& worn) {
    if (skeleton.sets.size() <= (skeleton.default_set == AttachmentSetId::none ? 0U : 1U)) return;
    section("Skins");
    ImGui::SameLine();
    label("Ctrl+click to combine", theme::dim);
    if (list_row(-1, "Default only", "", worn.empty())) worn.clear();
    for (std::uint32_t i = 0; i < skeleton.sets.size(); ++i) {
        if (AttachmentSetId{i} == skeleton.default_set) continue;
        const std::string name{skeleton.name(AttachmentSetId{i})};
        const auto place = std::ranges::find(worn, name);
        const bool is_worn = place != worn.end();
        const std::string order = is_worn && worn.size() > 1 ? std::to_string(place - worn.begin() + 1) : "";
        if (!list_row(static_cast<int>(i), work.shown(name), order, is_worn)) continue;
        if (!ImGui::GetIO().KeyCtrl)
            worn = {name};
        else if (std::erase(worn, name) == 0)
            worn.push_back(name);
    }
}

}  // namespace

void draw_skeleton_overlays(Workspace& work, const Pane& pane, const Affine& matrix) {
    const Playback& playback = work.session.playback;
    const Skeleton& skeleton = *playback.player().asset().skeleton();
    const SkeletonPose pose = playback.skeleton_pose();
    if (work.view.bounds) pane.outline(work.frame.bounds(), theme::bounds);
    if (work.view.bones) draw_bones(work, pane, matrix, pose, skeleton);
    if (work.view.shapes) draw_boxes_and_points(work, pane, matrix, pose, skeleton);
}

void draw_skeleton_panel(Workspace& work, const Skeleton& skeleton) {
    Playback& playback = work.session.playback;
    SkeletonOptions options = playback.skeleton_options();
    section("Skeleton");
    ImGui::SameLine();
    label(
        fmt::format("{}, {}", cli::counted(skeleton.bones.size(), "bone"), cli::counted(skeleton.slots.size(), "slot")),
        theme::dim);
    ImGui::PushID("skeleton");
    choose_fade(work, options);
    choose_skins(work, skeleton, options.skins);
    ImGui::PopID();
    if (options != playback.skeleton_options()) work.session.set_skeleton_options(std::move(options));
}

}  // namespace kineo::viewer
