#pragma once

#include <deque>

#include "kineo/backends/gl.hpp"
#include "model/watched_file.hpp"

namespace kineo::viewer {

/// Draws lists with `kineo::gl`, in their place among ImGui's own drawing.
class Painter {
public:
    /// Throws if the current context will not do.
    explicit Painter(const LoadOptions& options);

    void begin_frame(const Pictures& pictures);
    /// `area` is in the window's pixels. The list is read when the frame ends.
    void paint(const DrawList& list, const Rect& area, Sampling sampling);
    /// What went wrong in the last frame.
    [[nodiscard]] const Diagnostics& diagnostics() const { return last_frame_; }

private:
    struct Job {
        gl::Renderer* renderer;
        const DrawList* list;
        gl::Viewport viewport;
        Diagnostics diagnostics{};
    };

    void upload(const Pictures& pictures);

    gl::Renderer smooth_;
    gl::Renderer crisp_;  ///< Borrows the other's textures.
    Pictures uploaded_;
    std::deque<Job> jobs_;
    Diagnostics last_frame_;
};

}  // namespace kineo::viewer
