// What each key does, and the dialog that lists them.
#include <algorithm>
#include <array>

#include "ui/widgets.hpp"
#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

struct Binding {
    const char* keys;
    const char* does;
    std::array<SDL_Keycode, 3> codes{};
    void (*act)(Workspace& work) = nullptr;
    bool with_control = false;
};

template <bool ViewOptions::* Flag>
void flip(Workspace& work) {
    work.view.*Flag = !(work.view.*Flag);
}

template <int Steps>
void zoom(Workspace& work) {
    work.session.camera.zoom_by(Steps, work.session.camera.middle());
}

template <void (Editor::*Action)()>
void edit(Workspace& work) {
    if (Editor* editor = work.editor(); editor != nullptr && !ImGui::GetIO().WantTextInput) (editor->*Action)();
}

/// The direction of an arrow key; zero for any other.
Vec2 direction_of(SDL_Keycode code) {
    return {static_cast<float>(code == SDLK_RIGHT) - static_cast<float>(code == SDLK_LEFT),
            static_cast<float>(code == SDLK_DOWN) - static_cast<float>(code == SDLK_UP)};
}

using W = Workspace&;

constexpr std::array bindings{
    Binding{"Space", "Play or pause", {SDLK_SPACE}, [](W w) { w.session.playback.play_or_pause(); }},
    Binding{"←", "Step back", {SDLK_LEFT, SDLK_COMMA}, [](W w) { w.session.playback.step(-1); }},
    Binding{"→", "Step on", {SDLK_RIGHT, SDLK_PERIOD}, [](W w) { w.session.playback.step(1); }},
    Binding{"Home", "To the start", {SDLK_HOME}, [](W w) { w.session.playback.rewind(); }},
    Binding{"End", "To the end", {SDLK_END}, [](W w) { w.session.playback.skip_to_end(); }},
    Binding{"↑", "Previous clip", {SDLK_UP}, [](W w) { w.session.select_neighbour(-1); }},
    Binding{"↓", "Next clip", {SDLK_DOWN}, [](W w) { w.session.select_neighbour(1); }},
    Binding{
        "[", "Slower", {SDLK_LEFTBRACKET}, [](W w) { w.session.playback.set_speed(w.session.playback.speed() / 2); }},
    Binding{
        "]", "Faster", {SDLK_RIGHTBRACKET}, [](W w) { w.session.playback.set_speed(w.session.playback.speed() * 2); }},
    Binding{"L", "Loop", {SDLK_l}, [](W w) { w.session.playback.set_looping(!w.session.playback.looping()); }},
    Binding{"Ctrl+F", "Search the clips", {SDLK_f}, [](W w) { w.wants_search = true; }, true},
    Binding{"Ctrl+E", "Export", {SDLK_e}, open_export, true},
    Binding{"Ctrl+Q", "Quit", {SDLK_q, SDLK_w}, quit, true},
    Binding{"E", "Edit the sidecar", {SDLK_e}, toggle_editing},
    Binding{"Ctrl+S", "Save it", {SDLK_s}, [](W w) { save_edits(w); }, true},
    Binding{"Ctrl+Z", "Undo", {SDLK_z}, edit<&Editor::undo>, true},
    Binding{"Ctrl+Y", "Redo", {SDLK_y}, edit<&Editor::redo>, true},

    Binding{"+, wheel", "Zoom in", {SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS}, zoom<1>},
    Binding{"-, wheel", "Zoom out", {SDLK_MINUS, SDLK_KP_MINUS}, zoom<-1>},
    Binding{"Drag", "Pan"},
    Binding{"F", "Fit", {SDLK_f, SDLK_0}, [](W w) { w.session.fit(); }},
    Binding{"1", "Actual size", {SDLK_1}, [](W w) { w.session.camera.zoom_to(1, w.session.camera.middle()); }},
    Binding{"O", "Onion skin", {SDLK_o}, flip<&ViewOptions::onion_skin>},
    Binding{"X", "Origin", {SDLK_x}, flip<&ViewOptions::origin>},
    Binding{"B", "Bounds", {SDLK_b}, flip<&ViewOptions::bounds>},
    Binding{"S", "Shapes and points", {SDLK_s}, flip<&ViewOptions::shapes>},
    Binding{"P", "Parts", {SDLK_p}, flip<&ViewOptions::parts>},
    Binding{"K", "Bones", {SDLK_k}, flip<&ViewOptions::bones>},
    Binding{"C", "Light checkerboard", {SDLK_c}, flip<&ViewOptions::light>},
    Binding{"N", "Smooth or nearest", {SDLK_n}, [](W w) { w.view.smooth = !w.smooth(); }},
    Binding{"Shift+→", "Nudge the selection"},
    Binding{"Delete", "Remove it", {SDLK_DELETE, SDLK_BACKSPACE}, edit<&Editor::remove>},
    Binding{"Esc",
            "Deselect",
            {SDLK_ESCAPE},
            [](W w) {
                if (Editor* editor = w.editor()) editor->selection.reset();
            }},
    Binding{"F1", "These keys", {SDLK_F1, SDLK_h}, [](W w) { w.dialog = Dialog::keys; }},
};

}  // namespace

void handle_key(const SDL_KeyboardEvent& key, Workspace& work) {
    const SDL_Keycode code = key.keysym.sym;
    const bool control = (key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
    if (work.dialog != Dialog::none) {
        work.confirming = code == SDLK_RETURN || code == SDLK_KP_ENTER;
        if (code == SDLK_ESCAPE && work.dialog == Dialog::unsaved) work.session.forget_waiting();
        if (code == SDLK_ESCAPE || (work.dialog == Dialog::keys && key.repeat == 0)) work.dialog = Dialog::none;
        return;
    }
    if (code == SDLK_UNKNOWN || (ImGui::GetIO().WantTextInput && !control)) return;
    work.session.sync_editor();
    if (Editor* editor = work.editor(); editor != nullptr && (key.keysym.mod & KMOD_SHIFT) != 0) {
        if (control && code == SDLK_z) return edit<&Editor::redo>(work);
        if (direction_of(code) != Vec2{}) return editor->nudge(direction_of(code));
    }
    for (const Binding& binding : bindings) {
        if (binding.with_control == control && std::ranges::count(binding.codes, code) > 0) binding.act(work);
    }
}

void draw_keys() {
    heading("Keys");
    if (!ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingFixedFit)) return;
    for (const float width : {4.F, 10.F, 5.F, 10.F})
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(width));
    constexpr std::size_t rows = bindings.size() / 2;
    static_assert(bindings.size() % 2 == 0);
    for (std::size_t row = 0; row < rows; ++row) {
        for (const Binding& binding : {bindings[row], bindings[rows + row]}) {
            ImGui::TableNextColumn();
            label(binding.keys);
            ImGui::TableNextColumn();
            label(binding.does, theme::dim);
        }
    }
    ImGui::EndTable();
}

}  // namespace kineo::viewer
