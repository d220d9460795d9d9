#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/export.hpp"
#include "model/session.hpp"
#include "ui/list_renderer.hpp"
#include "ui/window.hpp"

namespace kineo::viewer {

class Pane;

/// How the stage is drawn.
struct ViewOptions {
    bool onion_skin = false;
    bool origin = true;
    bool bounds = false;
    bool parts = false;
    bool shapes = true;
    bool bones = true;
    bool light = false;
    std::optional<bool> smooth{};  ///< If unset, everything except pixel art is smooth.
};

/// The picture in the sheet's panel.
struct Sheet {
    std::string path{};
    bool pinned = false;  ///< The user chose it, so it does not follow the frame.
    Camera camera{};
    DrawList list{};
};

enum class Dialog : std::uint8_t { none, keys, exporting, unsaved };

/// All that the interface keeps from frame to frame.
struct Workspace {
    Session& session;
    Window& window;
    ListRenderer list_renderer{session.options()};

    ViewOptions view{};
    DrawList stage{};  ///< With the onion skin.
    DrawList frame{};  ///< Without it.
    Sheet sheet{};
    std::string search{};
    bool wants_search = false;
    ClipId scrolled_to = ClipId::none;

    bool editing = false;
    std::optional<std::string> typed_name{};  ///< For the selection, while it is being typed.
    FrameEvent new_event{};

    Dialog dialog = Dialog::none;
    bool confirming = false;  ///< Enter was pressed in the dialog.
    ExportSettings export_settings{};
    std::optional<Export> running_export{};
    Diagnostics action_diagnostics{};  ///< Of the last export, save or the like.
    std::string status_text{};         ///< The latest event, for the status line.
    bool quitting = false;

    [[nodiscard]] std::string shown(std::string_view text) const { return window.shown(text); }
    /// Null unless the user is editing.
    [[nodiscard]] Editor* editor() const { return editing ? session.editor() : nullptr; }
    [[nodiscard]] bool smooth() const { return view.smooth.value_or(!session.camera.framing().pixel_art); }
};

/// Fills the window.
void draw_workspace(Workspace& work);

// Its panels. Each draws into the current ImGui window.
void draw_stage(Workspace& work);
void draw_sheet(Workspace& work);
void draw_timeline(Workspace& work);
[[nodiscard]] float timeline_height(const Playback& playback);
void draw_clips(Workspace& work);
void draw_inspector(Workspace& work);
void draw_edit_panel(Workspace& work, Editor& editor);
void draw_skeleton_panel(Workspace& work, const Skeleton& skeleton);
void draw_unsaved(Workspace& work);
void draw_keys();
void draw_export(Workspace& work);

// On the stage. `matrix` goes from the clip's space to the camera's.
void edit_on_stage(Workspace& work, const Pane& pane, const Affine& matrix);
void draw_skeleton_overlays(Workspace& work, const Pane& pane, const Affine& matrix);

void handle_key(const SDL_KeyboardEvent& key, Workspace& work);
void open_export(Workspace& work);
void toggle_editing(Workspace& work);
/// Applies a name that was typed without Enter.
void finish_typing(Workspace& work);
bool save_edits(Workspace& work, bool overwrite = false);
/// Asks first if there are unsaved edits.
void quit(Workspace& work);

}  // namespace kineo::viewer
