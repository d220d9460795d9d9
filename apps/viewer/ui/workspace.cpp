// The layout of the window, and its bars and diagnostics.
#include "ui/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "console.hpp"
#include "ui/widgets.hpp"

namespace kineo::viewer {
namespace {

float gap() { return ImGui::GetStyle().ItemSpacing.x; }

std::string count_text(const Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.count(Severity::error);
    const std::size_t warnings = diagnostics.count(Severity::warning);
    return fmt::format("{}{}{}", errors > 0 ? cli::counted(errors, "error") : "",
                       errors > 0 && warnings > 0 ? ", " : "", warnings > 0 ? cli::counted(warnings, "warning") : "");
}

std::string title_of(const Session& session) {
    const Playback& playback = session.playback;
    std::string title;
    if (const WatchedFile* file = session.main_file()) title = file->name() + (session.unsaved() ? "* - " : " - ");
    if (playback.clip() != nullptr) {
        title += printable(playback.player().clip_name());
        const std::string place = playback.is_skeleton() ? fmt::format("{:.2f} s", to_seconds(playback.player().time()))
                                                         : fmt::format("frame {}", playback.player().frame());
        title += playback.playing() ? " - " : fmt::format(", paused at {} - ", place);
    }
    if (session.diagnostics().has_errors()) title += count_text(session.diagnostics()) + " - ";
    return title + "kineo";
}

void draw_header(Workspace& work) {
    heading(" kineo ");
    if (const WatchedFile* file = work.session.main_file()) {
        ImGui::SameLine();
        label(work.shown(file->name()));
        tooltip(work.shown(file->path()));
        ImGui::SameLine(0, em(1));
        label(file->format(), theme::dim);
    }
    const float button = em(5);
    const bool can_save = work.editing || work.session.unsaved();
    align_right((can_save ? 4.F : 3.F) * (button + gap()) - gap());
    if (can_save) {
        if (toggle("Save", work.session.unsaved(), "Write the sidecar (Ctrl+S)", button)) save_edits(work);
        ImGui::SameLine();
    }
    ImGui::BeginDisabled(work.session.main_file() == nullptr);
    if (toggle("Edit", work.editing, "Shapes, points, the origin, events and loops (E)", button)) toggle_editing(work);
    ImGui::SameLine();
    if (ImGui::Button("Export…", {button, 0})) open_export(work);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Keys", {button, 0})) work.dialog = Dialog::keys;
}

void draw_status(Workspace& work) {
    constexpr std::array<std::pair<const char*, const char*>, 6> hints{
        {{" Space", "play"}, {"← →", "step"}, {"↑ ↓", "clip"}, {"F", "fit"}, {"O", "onion skin"}, {"F1", "all keys"}}};
    float space = 0;
    for (const auto& [key, action] : hints) {
        if (space > 0) ImGui::SameLine(0, space);
        label(key);
        ImGui::SameLine();
        label(action, theme::dim);
        space = em(1.2F);
    }
    const std::string status_text = work.shown(work.status_text);
    align_right(width_of(status_text) + gap());
    label(status_text, theme::dim);
}

void centered(std::string_view text, ImU32 color) {
    ImGui::SetCursorPosX((ImGui::GetWindowWidth() - width_of(text)) / 2);
    label(text, color);
}

void draw_welcome(Workspace& work) {
    ImGui::SetCursorPosY(std::max(em(1), ImGui::GetWindowHeight() / 2 - em(6)));
    ImGui::PushFont(work.window.title_font());
    centered("Drop an animation here", theme::text);
    ImGui::PopFont();
    centered("or run  kineo view FILE", theme::accent);
    ImGui::Dummy({0, em(1)});
    centered("FlatRedBall chains, Olympe banks, Adobe Animate atlases, Aseprite files,", theme::dim);
    centered("sprite sheets, Godot sprite frames, skeletons, WebGAL scenes and plain pictures.", theme::dim);
    ImGui::Dummy({0, em(1)});
    centered("Drop a keyframe file or a state graph on top to try it out. Files reload when you save them.",
             theme::dim);
}

void draw_diagnostics(Workspace& work, const Diagnostics& diagnostics) {
    ImGui::AlignTextToFramePadding();
    label(count_text(diagnostics), diagnostics.has_errors() ? theme::error : theme::warning);
    if (work.session.outdated()) {
        ImGui::SameLine(0, em(1));
        label("Showing the last version that loaded", theme::dim);
    }
    align_right(em(4));
    if (ImGui::Button("Copy", {em(4), 0})) ImGui::SetClipboardText(to_string(diagnostics).c_str());
    ImGui::BeginChild("lines");
    for (const Severity severity : {Severity::error, Severity::warning}) {
        for (const Diagnostic& diagnostic : diagnostics) {
            if (diagnostic.severity != severity) continue;
            paragraph(work.shown(to_string(diagnostic)), severity == Severity::error ? theme::error : theme::text);
        }
    }
    ImGui::EndChild();
}

/// The stage or the welcome, and what goes under it.
void draw_middle(Workspace& work) {
    Diagnostics diagnostics = work.session.diagnostics();
    diagnostics.add(work.list_renderer.diagnostics());
    diagnostics.add(work.action_diagnostics);
    const bool is_open = work.session.main_file() != nullptr;
    const float timeline = is_open ? timeline_height(work.session.playback) + gap() : 0;
    const float report = diagnostics.empty() ? 0 : em(diagnostics.size() > 1 ? 8.5F : 5.8F) + gap();

    begin_panel("stage", {0, -(timeline + report)});
    is_open ? draw_stage(work) : draw_welcome(work);
    end_panel();
    if (is_open) {
        begin_panel("timeline", {0, timeline - gap()});
        draw_timeline(work);
        end_panel();
    }
    if (!diagnostics.empty()) {
        begin_panel("diagnostics", {});
        draw_diagnostics(work, diagnostics);
        end_panel();
    }
}

void draw_panels(Workspace& work) {
    if (work.session.main_file() == nullptr) return draw_middle(work);
    const float width = ImGui::GetContentRegionAvail().x;
    begin_panel("clips", {std::floor(std::clamp(width * 0.17F, em(10), em(18))), 0});
    draw_clips(work);
    end_panel();
    ImGui::SameLine();
    ImGui::BeginChild("middle", {-std::floor(std::clamp(width * 0.24F, em(13), em(28))), 0});
    draw_middle(work);
    ImGui::EndChild();
    ImGui::SameLine();
    begin_panel("inspector", {});
    draw_inspector(work);
    end_panel();
}

void draw_dialog(Workspace& work) {
    if (work.dialog == Dialog::none) work.confirming = false;
    if (work.session.waiting() != nullptr && work.dialog == Dialog::none) work.dialog = Dialog::unsaved;
    if (work.dialog != Dialog::none && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
    ImGui::SetNextWindowPos(im(vec(ImGui::GetIO().DisplaySize) * 0.5F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.2F), em(1)});
    const bool open =
        ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!open) return;
    if (work.dialog == Dialog::exporting) draw_export(work);
    if (work.dialog == Dialog::unsaved) draw_unsaved(work);
    if (work.dialog == Dialog::keys) {
        draw_keys();
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) work.dialog = Dialog::none;
    }
    if (work.dialog == Dialog::none) {
        work.running_export.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace

void draw_workspace(Workspace& work) {
    work.session.sync_editor();
    work.editing = work.editor() != nullptr;  // Another file may have been opened.
    work.list_renderer.begin_frame(work.session.pictures());
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gap(), gap()});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0.F);
    ImGui::Begin("kineo", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(2);

    draw_header(work);
    ImGui::BeginChild("panels", {0, -ImGui::GetTextLineHeightWithSpacing()});
    draw_panels(work);
    ImGui::EndChild();
    draw_status(work);
    draw_dialog(work);
    ImGui::End();
    work.window.set_title(title_of(work.session));
}

}  // namespace kineo::viewer
