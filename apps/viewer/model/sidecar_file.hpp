#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kineo/formats/sidecar.hpp"

namespace kineo::viewer {

/// A sidecar that is being edited: its history, and how it stands to the file on disk.
class SidecarFile {
public:
    /// Reads the file of `blank`'s path, or starts from `blank` if there is none. The grid, the rectangle and the
    /// origin of `options` are put into it, since what is placed on the art depends on them.
    [[nodiscard]] static Result<SidecarFile> open(Sidecar blank, LoadOptions options);

    [[nodiscard]] const Sidecar& sidecar() const { return current_; }
    /// Adds a step to the history, or replaces the last one. A change that changes nothing is no step.
    void change(Sidecar changed);
    /// The changes between these two make one step.
    void begin_step();
    void end_step() { step_start_.reset(); }
    /// The sidecar as it was at `begin_step`, or else as it is.
    [[nodiscard]] const Sidecar& before_step() const { return step_start_ ? step_start_->sidecar : current_; }

    [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
    [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
    void undo() { travel(undo_, redo_); }
    void redo() { travel(redo_, undo_); }

    [[nodiscard]] bool unsaved() const { return unsaved_; }
    /// Whether the file is no longer the one that was edited, so that saving would lose what is in it.
    [[nodiscard]] bool conflict() const { return conflict_; }
    /// Takes any change from disk, unless there are unsaved edits or the file has errors: that is a conflict.
    void refresh();
    /// Takes what is on disk in place of the edits. It can be undone.
    Result<void> revert();
    /// Fails on a conflict, unless told to overwrite. A failure leaves the file and the edits as they were.
    Result<void> save(bool overwrite = false);

private:
    /// The file's bytes; nothing if it does not exist.
    using Bytes = std::optional<std::string>;
    struct StepStart {
        Sidecar sidecar;
        std::vector<Sidecar> redo;
        std::size_t undo_size = 0;
    };

    SidecarFile(Sidecar blank, LoadOptions options);
    [[nodiscard]] Result<Bytes> read() const;
    [[nodiscard]] bool differs_on_disk() const;
    void set(Sidecar sidecar);
    void travel(std::vector<Sidecar>& from, std::vector<Sidecar>& to);

    Sidecar blank_;
    LoadOptions options_;
    Sidecar current_;
    std::vector<Sidecar> undo_;
    std::vector<Sidecar> redo_;
    std::optional<StepStart> step_start_;
    Bytes known_bytes_;       ///< As last read or written.
    std::string saved_text_;  ///< Of `current_` at that time. It is laid out by kineo, as those bytes may not be.
    bool unsaved_ = false;
    bool conflict_ = false;
};

/// The entry for a clip, which is added if there is none.
Sidecar::ClipEntry& entry_of(Sidecar& sidecar, const std::string& clip);

}  // namespace kineo::viewer
