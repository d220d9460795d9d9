#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "model/camera.hpp"
#include "model/editor.hpp"
#include "model/playback.hpp"
#include "model/watched_file.hpp"

namespace kineo::viewer {

/// The open files, the playback and the camera. It has no user interface.
class Session {
public:
    /// The first file is loaded with all of `options`; later ones without those that name parts of a file.
    explicit Session(LoadOptions options = {}, Log log = {});

    /// An asset or a scene replaces the content; a keyframe file or a graph applies to the open asset. A file that
    /// fails to load changes only the diagnostics, and opens once it is fixed.
    void open(const std::string& path);
    /// A file that would replace the content waits here while there are unsaved edits. Null if none does.
    [[nodiscard]] const WatchedFile* waiting() const { return waiting_ ? &*waiting_ : nullptr; }
    /// Opens that file, dropping any edits that are still unsaved.
    void open_waiting();
    void forget_waiting() { waiting_.reset(); }
    void close_keyframes();
    void close_graph();
    /// Reloads the files that changed since the last call. True if any did.
    bool refresh();

    void select(ClipId clip);
    /// Selects the clip at this offset from the current one, wrapping around.
    void select_neighbour(int places);
    /// Bakes one of a rig's symbols as a clip, and selects it.
    void select_symbol(const std::string& symbol);
    /// Picks from a keyframe table.
    void select_tween(const std::string& name);
    void set_skeleton_options(SkeletonOptions options);
    /// Cuts a plain picture into frames, or leaves it whole.
    void set_grid(const std::optional<ImageGrid>& grid);
    /// The grid that `set_grid` changes: the sidecar's once that is being edited.
    [[nodiscard]] std::optional<ImageGrid> grid() const;
    void fit();

    /// Makes an editor for the open asset's sidecar, if there is none yet. It lasts until the content is replaced.
    Result<void> start_editing();
    [[nodiscard]] Editor* editor() { return editor_ ? &*editor_ : nullptr; }
    [[nodiscard]] bool unsaved() const { return editor_ && editor_->file().unsaved(); }
    /// Shows the editor's preview, and takes the editor to the frame that is showing.
    void sync_editor();
    Result<void> save(bool overwrite = false);

    // Each is null if no such file is open. The content is an asset or a scene.
    [[nodiscard]] const WatchedFile* content() const { return content_ ? &*content_ : nullptr; }
    [[nodiscard]] const WatchedFile* keyframes() const { return keyframes_ ? &*keyframes_ : nullptr; }
    [[nodiscard]] const WatchedFile* graph() const { return graph_ ? &*graph_ : nullptr; }
    /// The first of those three that is open.
    [[nodiscard]] const WatchedFile* main_file() const;

    [[nodiscard]] const LoadOptions& options() const { return options_; }
    [[nodiscard]] const std::string& tween_name() const { return tween_name_; }
    [[nodiscard]] const Pictures& pictures() const;
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }
    /// Whether an open file no longer loads, so that what shows is its last good version.
    [[nodiscard]] bool outdated() const { return outdated_; }

    Playback playback;
    Camera camera;

private:
    void install(WatchedFile file);
    void install_graph(WatchedFile file);
    /// Opens the graph that the content's sidecar names, unless that was done before.
    void install_sidecar_graph();
    void reload_content(LoadOptions options);
    void content_reloaded();
    /// Hands the files' content to the playback, and gathers their diagnostics.
    void sync();
    [[nodiscard]] Tween chosen_tween();

    LoadOptions options_;
    Log log_;
    std::optional<WatchedFile> content_;
    std::optional<WatchedFile> keyframes_;
    std::optional<WatchedFile> graph_;
    std::optional<WatchedFile> failed_file_;
    std::optional<WatchedFile> waiting_;
    std::optional<Editor> editor_;
    Vec2 origin_;  ///< The editor's, when its preview was last shown.
    std::string sidecar_graph_;
    std::string tween_name_;
    Diagnostics diagnostics_;
    bool outdated_ = false;
};

}  // namespace kineo::viewer
