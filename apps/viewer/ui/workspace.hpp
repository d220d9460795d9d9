#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/export.hpp"
#include "model/session.hpp"
#include "ui/list_renderer.hpp"
#include "ui/window.hpp"

namespace kineo::viewer {

/// How the stage is drawn.
struct ViewOptions {
    bool onion_skin = false;
    bool origin = true;
    bool bounds = false;
    bool parts = false;
    bool shapes = true;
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

enum class Dialog : std::uint8_t { none, keys, exporting };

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

    Dialog dialog = Dialog::none;
    bool confirming = false;  ///< Enter was pressed in the dialog.
    ExportSettings export_settings{};
    std::optional<Export> running_export{};
    Diagnostics export_diagnostics{};
    std::string status_text{};  ///< The latest event, for the status line.
    bool quitting = false;

    [[nodiscard]] std::string shown(std::string_view text) const { return window.shown(text); }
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
void draw_keys();
void draw_export(Workspace& work);

void handle_key(const SDL_KeyboardEvent& key, Workspace& work);
void open_export(Workspace& work);

}  // namespace kineo::viewer
