#pragma once

#include <deque>

#include "kineo/backends/gl.hpp"
#include "model/watched_file.hpp"

namespace kineo::viewer {

/// Draws lists with `kineo::gl`, in their place among ImGui's own drawing.
class ListRenderer {
public:
    /// Throws if the current OpenGL context is unsuitable.
    explicit ListRenderer(const LoadOptions& options);

    void begin_frame(const Pictures& pictures);
    /// `area` is in the window's pixels. The list is read when the frame ends.
    void draw(const DrawList& list, const Rect& area, Sampling sampling);
    /// The errors of the last frame.
    [[nodiscard]] const Diagnostics& diagnostics() const { return last_frame_; }

private:
    struct Job {
        gl::Renderer* renderer;
        const DrawList* list;
        gl::Viewport viewport;
        Sampling sampling;
        Diagnostics diagnostics{};
    };

    void upload(const Pictures& pictures);

    gl::Renderer renderer_;
    Pictures uploaded_;
    std::deque<Job> jobs_;
    Diagnostics last_frame_;
};

}  // namespace kineo::viewer
