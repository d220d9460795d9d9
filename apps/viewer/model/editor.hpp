#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kineo/model/pose.hpp"
#include "model/named_entries.hpp"
#include "model/sidecar_file.hpp"
#include "model/watched_file.hpp"

namespace kineo::viewer {

/// Something on a frame that can be selected.
struct Item {
    enum class Kind : std::uint8_t { origin, shape, point };
    Kind kind = Kind::origin;
    std::string name{};
    std::size_t nth = 0;  ///< Among those of its kind and name.

    friend bool operator==(const Item&, const Item&) = default;
};

/// Edits the sidecar of an open asset, and keeps a preview of the result. Positions are in the preview's space.
class Editor {
public:
    /// Fails if the sidecar has errors or is another file's, or if `content` was loaded without it.
    [[nodiscard]] static Result<Editor> open(const WatchedFile& content);
    /// Takes the art, and the sidecar if nothing would be lost, from a file that has been loaded again.
    void reload(const WatchedFile& content);

    [[nodiscard]] const SidecarFile& file() const { return file_; }
    /// The art with the edits. If they do not build, it is the last that did.
    [[nodiscard]] const Asset& preview() const { return preview_; }
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }
    /// Where the preview's (0, 0) is on the art.
    [[nodiscard]] Vec2 origin() const { return origin_; }

    /// Chooses the frame that the calls below are about.
    void go_to(std::string clip, std::uint32_t frame);
    /// The origin, then the frame's shapes and points.
    [[nodiscard]] std::vector<Item> items() const;
    // Each is null unless the selection is one, and is on this frame.
    [[nodiscard]] const Shape* selected_shape() const;
    [[nodiscard]] const Point* selected_point() const;
    /// Whether the selection is on this frame and comes from the sidecar. Only then can it be renamed or removed.
    [[nodiscard]] bool owns_selection() const;

    // These add one in the middle of the frame, and select it.
    void add_shape(ShapeKind kind);
    void add_point();
    /// An empty name is ignored.
    void rename(const std::string& name);
    void remove();
    void set_behind(bool behind);
    void turn(float degrees);
    void set_origin(std::optional<Origin> origin);

    /// Selects what is within `reach` of `at`, or nothing, and starts to drag it. False if there is nothing.
    bool grab(Vec2 at, float reach);
    /// `by` is counted from where it was grabbed, and is rounded to whole pixels.
    void drag(Vec2 by);
    void release();
    [[nodiscard]] bool dragging() const { return dragging_; }
    /// Moves the selection, as one step.
    void nudge(Vec2 by);

    void add_event(const FrameEvent& event);
    /// Whether the sidecar puts an event of this name on the frame. Only such a one can be removed.
    [[nodiscard]] bool owns_event(const std::string& name) const;
    void remove_event(const FrameEvent& event);
    void set_loop(bool loop);
    /// Empty for none. A clip that is given one stops looping.
    void set_next(const std::string& clip);
    void set_grid(const std::optional<ImageGrid>& grid);

    void undo();
    void redo();
    Result<void> revert();
    Result<void> save(bool overwrite = false);

    Scope scope = Scope::all;
    std::optional<Item> selection{};

private:
    Editor(SidecarFile file, const WatchedFile& content);
    void take_options(const WatchedFile& content);
    /// Builds the preview, and first loads the art if it is to be cut differently.
    void rebuild();
    /// Does nothing if there is no such frame.
    void edit(const std::function<void(Sidecar&)>& change);
    void edit_point(const std::function<void(Sidecar::PointEntry&)>& change);
    void move_selection(Vec2 by);
    void set_name(const std::string& name);

    [[nodiscard]] Pose pose() const { return {preview_, clip_, frame_}; }
    [[nodiscard]] bool has_frame() const;
    [[nodiscard]] Target target() const;
    [[nodiscard]] std::optional<Item> item_at(Vec2 at, float reach) const;
    [[nodiscard]] Rect middle_of_frame() const;
    [[nodiscard]] std::string unused_name(const std::string& stem) const;

    SidecarFile file_;
    std::string art_path_;
    LoadOptions options_;
    Asset art_;                          ///< Without the sidecar's origin, shapes and the like.
    std::optional<std::string> cut_as_;  ///< The sidecar's load options when `art_` was loaded.
    Asset preview_;
    Vec2 origin_;
    Diagnostics diagnostics_;
    std::string clip_;
    std::uint32_t frame_ = 0;
    bool dragging_ = false;
    std::optional<std::size_t> handle_;  ///< Of the shape that is being resized.
};

}  // namespace kineo::viewer
