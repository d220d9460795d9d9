// How the session starts, shows, saves and ends an edit.
#include <utility>

#include "model/session.hpp"

namespace kineo::viewer {

Result<void> Session::start_editing() {
    if (editor_) return {};
    if (!content_ || content_->as<Asset>() == nullptr)
        return Diagnostic{.message = "only an asset has a sidecar to edit; open one first"};
    Result<Editor> opened = Editor::open(*content_);
    if (!opened) return opened.diagnostics();
    origin_ = editor_.emplace(*std::move(opened)).origin();
    sync_editor();
    return {};
}

void Session::sync_editor() {
    if (!editor_) return;
    const Player& player = playback.player();
    if (editor_->preview() != player.asset() || editor_->diagnostics().has_errors()) sync();
    if (editor_) editor_->go_to(std::string{player.clip_name()}, player.frame());
}

Result<void> Session::save(bool overwrite) {
    if (!editor_ || !content_) return {};
    LoadOptions options = content_->options();
    if (Result<void> saved = editor_->save(overwrite); !saved) return saved;
    options.grid.reset();  // The sidecar has these now.
    options.rect.reset();
    options.origin.reset();
    reload_content(std::move(options));
    return {};
}

void Session::open_waiting() {
    std::optional<WatchedFile> file = std::exchange(waiting_, std::nullopt);
    if (!file) return;
    editor_.reset();
    file->refresh();  // The edits may just have been saved to its sidecar.
    install(*std::move(file));
}

}  // namespace kineo::viewer
