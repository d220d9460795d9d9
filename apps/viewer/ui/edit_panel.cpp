// The inspector's panel for editing the sidecar.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "ui/widgets.hpp"
#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

/// The width of each of `count` controls that share the rest of a line.
float share_of_line(int count) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    return std::floor((ImGui::GetContentRegionAvail().x + spacing) / static_cast<float>(count)) - spacing;
}

bool button_if(bool enabled, const char* text, float width = 0) {
    ImGui::BeginDisabled(!enabled);
    const bool clicked = ImGui::Button(text, {width, 0});
    ImGui::EndDisabled();
    return clicked;
}

void draw_history(Workspace& work, Editor& editor) {
    heading("Sidecar");
    align_right(2 * em(3.5F) + ImGui::GetStyle().ItemSpacing.x);
    if (button_if(editor.file().can_undo(), "Undo", em(3.5F))) editor.undo();
    ImGui::SameLine();
    if (button_if(editor.file().can_redo(), "Redo", em(3.5F))) editor.redo();
    const std::string path = editor.file().sidecar().path;
    label(work.shown(path.substr(path.rfind('/') + 1)) + (editor.file().unsaved() ? ", not saved" : ""), theme::dim);
    tooltip(work.shown(path));
    if (!editor.file().conflict()) return;

    paragraph("The file has changed on disk.", theme::warning);
    const float width = share_of_line(2);
    if (toggle("Overwrite it", false, "Save what is shown here; what is on disk is lost", width))
        save_edits(work, true);
    ImGui::SameLine();
    if (toggle("Load it", false, "Undo brings your edits back", width))
        work.action_diagnostics = editor.revert().diagnostics();
}

void draw_scope_and_tools(Editor& editor) {
    constexpr std::array scopes{std::pair{Scope::frame, "Frame"}, std::pair{Scope::clip, "Clip"},
                                std::pair{Scope::all, "All"}};
    section("Shapes and points");
    caption("Change", em(4.5F));
    for (const float width = share_of_line(3); const auto& [scope, name] : scopes) {
        if (toggle(name, editor.scope == scope, "Whether an edit is for this frame, this clip or all clips", width))
            editor.scope = scope;
        if (scope != Scope::all) ImGui::SameLine();
    }
    constexpr std::array kinds{std::pair{ShapeKind::rectangle, "+Box"}, std::pair{ShapeKind::circle, "+Circle"},
                               std::pair{ShapeKind::polygon, "+Poly"}};
    const float width = share_of_line(4);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (const auto& [kind, name] : kinds) {
        if (ImGui::Button(name, {width, 0})) editor.add_shape(kind);
        ImGui::SameLine();
    }
    if (ImGui::Button("+Point", {width, 0})) editor.add_point();
    ImGui::PopStyleVar();
}

void list_frame_items(Workspace& work, Editor& editor) {
    for (int id = 0; const Item& item : editor.items()) {
        const char* kind = item.kind == Item::Kind::shape ? "shape" : "point";
        const bool is_origin = item == Item{};
        if (list_row(id++, is_origin ? "Origin" : work.shown(item.name), is_origin ? "" : kind,
                     editor.selection == item))
            editor.selection = item;
    }
}

void draw_origin(Editor& editor) {
    caption("At", em(4));
    label(fmt::format("{:g}, {:g}", editor.origin().x, editor.origin().y));
    const float width = share_of_line(3);
    if (toggle("Centre", false, "Of the first clip's box", width)) editor.set_origin(Origin::fraction(0.5F, 0.5F));
    ImGui::SameLine();
    if (toggle("Feet", false, "The bottom centre", width)) editor.set_origin(Origin::fraction(0.5F, 1));
    ImGui::SameLine();
    if (toggle("Reset", false, "As the art has it", width)) editor.set_origin(std::nullopt);
}

void draw_name(Workspace& work, Editor& editor, const std::string& current) {
    if (!editor.owns_selection())
        return paragraph("This is the art's own. It can be moved, but not renamed or removed.");
    caption("Name", em(4));
    std::string name = work.typed_name.value_or(current);
    ImGui::SetNextItemWidth(-em(5));
    text_field("##name", "", name, work.window);
    if (ImGui::IsItemActive() || work.typed_name) work.typed_name = name;
    if (!ImGui::IsItemActive()) finish_typing(work);
    ImGui::SameLine();
    if (ImGui::Button("Remove", {-1, 0})) editor.remove();
}

void draw_shape_details(const Shape& shape, Vec2 origin) {
    const Vec2 center = shape.center + origin;
    const Vec2 half = shape.half_size;
    caption("At", em(4));
    if (shape.kind == ShapeKind::rectangle)
        label(
            fmt::format("{:g}, {:g}, size {:g} × {:g}", center.x - half.x, center.y - half.y, 2 * half.x, 2 * half.y));
    else if (shape.kind == ShapeKind::circle)
        label(fmt::format("{:g}, {:g}, radius {:g}", center.x, center.y, half.x));
    else
        label(fmt::format("{} corners", shape.vertices.size()));
}

void draw_point_details(Editor& editor, const Affine& matrix, bool behind) {
    caption("At", em(4));
    label(fmt::format("{:g}, {:g}", matrix.tx + editor.origin().x, matrix.ty + editor.origin().y));
    const auto before = static_cast<int>(std::lround(std::atan2(matrix.b, matrix.a) * 180 / std::numbers::pi_v<float>));
    caption("Angle", em(4));
    ImGui::SetNextItemWidth(em(7));
    if (int degrees = before; ImGui::InputInt("##angle", &degrees, 15, 1, ImGuiInputTextFlags_EnterReturnsTrue))
        editor.turn(static_cast<float>(degrees % 360 - before));
    ImGui::SameLine();
    if (ImGui::Checkbox("Behind", &behind)) editor.set_behind(behind);
    tooltip("What is attached here is drawn behind the sprite");
}

void draw_selected(Workspace& work, Editor& editor) {
    ImGui::Separator();
    if (editor.selection == Item{}) return draw_origin(editor);
    if (!editor.selection || (editor.selected_shape() == nullptr && editor.selected_point() == nullptr))
        return paragraph("Click one on the stage, and drag it.");
    draw_name(work, editor, std::string{editor.selection->name});
    if (const Shape* shape = editor.selected_shape()) draw_shape_details(*shape, editor.origin());
    if (const Point* point = editor.selected_point()) draw_point_details(editor, point->matrix, point->behind);
}

void draw_events(Workspace& work, Editor& editor, const Pose& pose) {
    section(fmt::format("Events of frame {}", pose.frame()));
    const float side = ImGui::GetFrameHeight();
    for (int id = 0; const FrameEvent& event : pose.asset().events(pose.frame_data())) {
        ImGui::PushID(id++);
        if (button_if(editor.owns_event(event.name), "×", side)) editor.remove_event(event);
        ImGui::PopID();
        ImGui::SameLine();
        label(work.shown(event.name), theme::event);
        ImGui::SameLine();
        label(work.shown(event.payload), theme::dim);
    }
    bool add = button_if(!work.new_event.name.empty(), "+", side);
    ImGui::SameLine();
    ImGui::PushItemWidth(share_of_line(2));
    add |= text_field("##event", "Name", work.new_event.name, work.window);
    ImGui::SameLine();
    add |= text_field("##payload", "Payload", work.new_event.payload, work.window);
    ImGui::PopItemWidth();
    if (add) editor.add_event(std::exchange(work.new_event, {}));
}

void draw_ending(Workspace& work, Editor& editor, const Asset& asset, const Clip& clip) {
    section("At the clip's end");
    if (bool loop = clip.loop; ImGui::Checkbox("Loop", &loop)) editor.set_loop(loop);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    const Clip* next = clip.loop || clip.next == ClipId::none ? nullptr : &asset.clip(clip.next);
    const std::string text = next != nullptr ? "Then " + work.shown(next->name) : "No next clip";
    if (!ImGui::BeginCombo("##next", text.c_str(), ImGuiComboFlags_HeightLarge)) return;
    if (choice(0, "No next clip", next == nullptr)) editor.set_next("");
    for (int id = 1; const Clip& other : asset.clips()) {
        if (choice(id++, work.shown(other.name), &other == next)) editor.set_next(other.name);
    }
    ImGui::EndCombo();
}

}  // namespace

void draw_edit_panel(Workspace& work, Editor& editor) {
    const Pose pose = work.session.playback.player().pose();
    draw_history(work, editor);
    if (pose.clip() == ClipId::none) return;
    if (pose.asset().skeleton() == nullptr) {
        draw_scope_and_tools(editor);
        list_frame_items(work, editor);
        draw_selected(work, editor);
        draw_events(work, editor, pose);
    }
    draw_ending(work, editor, pose.asset(), pose.asset().clip(pose.clip()));
}

}  // namespace kineo::viewer
