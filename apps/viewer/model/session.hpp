#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "model/camera.hpp"
#include "model/playback.hpp"
#include "model/watched_file.hpp"

namespace kineo::viewer {

/// The open files and how they are being looked at. It knows nothing of windows.
class Session {
public:
    /// The first file is loaded with all of `options`; later ones without those that name parts of a file.
    explicit Session(LoadOptions options = {}, Log log = {});

    /// An asset or a scene takes the stage, and a keyframe file or a graph goes on top of the asset. A file that does
    /// not load changes nothing but the diagnostics, and opens once it is mended.
    void open(const std::string& path);
    void close_keyframes();
    void close_graph();
    /// Takes up what has been saved since the last call. True if there was anything.
    bool refresh();

    void select(ClipId clip);
    /// The clip so many places further on, wrapping round.
    void select_neighbour(int places);
    /// Bakes one of a rig's symbols as a clip, and selects it.
    void select_symbol(const std::string& symbol);
    /// Picks from a keyframe table.
    void select_tween(const std::string& name);
    /// Cuts a plain picture into frames, or leaves it whole.
    void set_grid(const std::optional<ImageGrid>& grid);
    void fit();

    // Each is null if none is open.
    [[nodiscard]] const WatchedFile* subject() const { return subject_ ? &*subject_ : nullptr; }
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
    void adopt(WatchedFile file);
    void adopt_graph(WatchedFile file);
    void reload_subject(LoadOptions options);
    /// Hands the files' content to the playback, and gathers their diagnostics.
    void sync();
    [[nodiscard]] Tween chosen_tween();

    LoadOptions options_;
    Log log_;
    std::optional<WatchedFile> subject_;
    std::optional<WatchedFile> keyframes_;
    std::optional<WatchedFile> graph_;
    std::optional<WatchedFile> unopened_;
    std::string tween_name_;
    Diagnostics diagnostics_;
    bool outdated_ = false;
};

}  // namespace kineo::viewer
