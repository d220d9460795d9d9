// Editing with the mouse on the stage, saving, and the question about unsaved edits.
#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "model/handles.hpp"
#include "ui/pane.hpp"
#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

void draw_selection(const Editor& editor, const Pane& pane, const Affine& matrix) {
    if (const Shape* shape = editor.selected_shape()) {
        for (const Vec2 handle : handles_of(*shape)) pane.handle(matrix * handle);
    } else if (const Point* point = editor.selected_point()) {
        const Affine placed = matrix * point->matrix;
        pane.line(placed * Vec2{}, placed * Vec2{em(2) / pane.matrix().a, 0}, theme::point);
        pane.handle(placed * Vec2{});
    } else if (editor.selection == Item{}) {
        pane.handle(matrix * Vec2{});
    }
}

}  // namespace

void edit_on_stage(Workspace& work, const Pane& pane, const Affine& matrix) {
    Editor& editor = *work.editor();
    draw_selection(editor, pane, matrix);

    const std::optional<Affine> to_clip = (pane.matrix() * matrix).inverse();
    const ImGuiIO& io = ImGui::GetIO();
    if (!to_clip) return;
    const Affine turn{to_clip->a, to_clip->b, to_clip->c, to_clip->d};
    const Vec2 mouse = vec(io.MousePos);
    if (ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        finish_typing(work);
        if (editor.grab(*to_clip * mouse, em(0.5F) * std::hypot(turn.a, turn.b))) work.session.playback.pause();
    } else if (editor.dragging()) {
        const Vec2 moved = mouse - vec(io.MouseClickedPos[ImGuiMouseButton_Left]);
        const bool is_click = std::hypot(moved.x, moved.y) < 3;
        if (ImGui::IsMousePosValid()) editor.drag(is_click ? Vec2{} : turn * moved);
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) editor.release();
    }
}

void toggle_editing(Workspace& work) {
    finish_typing(work);
    if (std::exchange(work.editing, false)) return;
    const Result<void> started = work.session.start_editing();
    work.action_diagnostics = started.diagnostics();
    work.editing = static_cast<bool>(started);
    if (work.editing) work.session.playback.pause();
}

void finish_typing(Workspace& work) {
    const std::optional<std::string> name = std::exchange(work.typed_name, std::nullopt);
    if (Editor* editor = work.editor(); editor != nullptr && name) editor->rename(*name);
}

bool save_edits(Workspace& work, bool overwrite) {
    const Editor* editor = work.session.editor();
    if (editor == nullptr) return true;
    finish_typing(work);
    const Result<void> saved = work.session.save(overwrite);
    work.action_diagnostics = saved.diagnostics();
    work.status_text = fmt::format("{} {}", saved ? "Saved" : "Could not save", editor->file().sidecar().path);
    work.editing = work.editing || !saved;  // A conflict is settled in the panel.
    return static_cast<bool>(saved);
}

void quit(Workspace& work) {
    finish_typing(work);
    work.session.forget_waiting();
    work.quitting = !work.session.unsaved();
    if (work.quitting) return;
    work.confirming = false;
    work.dialog = Dialog::unsaved;
    work.window.show();
}

void draw_unsaved(Workspace& work) {
    const Editor* editor = work.session.editor();
    const WatchedFile* waiting = work.session.waiting();
    heading("Unsaved edits");
    if (editor != nullptr) {
        label(work.shown(fmt::format("Save {} before {}?", editor->file().sidecar().path,
                                     waiting != nullptr ? "opening " + waiting->name() : "quitting")));
    }
    ImGui::Spacing();
    const bool save = toggle("Save", true, "", em(6)) || std::exchange(work.confirming, false);
    ImGui::SameLine();
    const bool discard = ImGui::Button("Discard", {em(6), 0});
    ImGui::SameLine();
    const bool cancel = ImGui::Button("Cancel", {em(6), 0});
    if (!save && !discard && !cancel) return;

    work.dialog = Dialog::none;
    if (cancel || (save && !save_edits(work))) return work.session.forget_waiting();
    work.quitting = waiting == nullptr;
    work.session.open_waiting();
}

}  // namespace kineo::viewer
