#include "ui/run.hpp"

#include <algorithm>
#include <chrono>

#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// The main loop. It draws only while something changes, and otherwise sleeps between polls of the files.
class Loop {
public:
    explicit Loop(Workspace& work) : work_{work} {}

    void run() {
        while (!work_.quitting) {
            process_events(wants_frame() ? std::min(last_frame_ + frame_interval, next_poll_) : next_poll_);
            if (Clock::now() >= next_poll_) poll_files();
            if (wants_frame()) draw_frame();
        }
    }

private:
    static constexpr auto frame_interval = 15ms;  ///< Caps the frame rate where there is no vsync.
    static constexpr auto poll_interval = 250ms;
    static constexpr int layout_frames = 3;  ///< ImGui needs a few frames to lay out new content.

    [[nodiscard]] bool wants_frame() const {
        const bool busy = work_.session.playback.moving() || work_.running_export || work_.window.lacks_glyphs();
        return work_.window.visible() && (busy || frames_to_draw_ > 0);
    }

    void process_events(Clock::time_point deadline) {
        for (SDL_Event event;;) {
            const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
            if (SDL_WaitEventTimeout(&event, static_cast<int>(std::max(left, 0ms).count())) == 0) return;
            handle(event);
            frames_to_draw_ = layout_frames;
            if (Window::process_event(event)) return;
            deadline = std::min(deadline, last_frame_ + frame_interval);
        }
    }

    void handle(const SDL_Event& event) {
        if (event.type == SDL_QUIT) quit(work_);
        if (event.type == SDL_KEYDOWN) handle_key(event.key, work_);
        if (event.type == SDL_DROPFILE) {
            finish_typing(work_);
            work_.session.open(event.drop.file);
            work_.search.clear();
            work_.status_text.clear();
            work_.action_diagnostics = {};
            work_.view.smooth.reset();
        }
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    }

    void poll_files() {
        if (work_.session.refresh()) {
            work_.status_text = work_.session.outdated() ? "Could not reload" : "Reloaded";
            frames_to_draw_ = layout_frames;
        }
        next_poll_ = Clock::now() + poll_interval;
    }

    void draw_frame() {
        Playback& playback = work_.session.playback;
        const Clock::time_point now = Clock::now();
        const Clock::duration passed = now - std::exchange(last_frame_, now);
        // Time spent asleep, or stalled by a load, is not played.
        if (was_moving_) playback.advance(Duration{std::min<Clock::duration>(passed, poll_interval)}.flicks());

        work_.window.begin_frame();
        draw_workspace(work_);
        work_.window.end_frame();
        was_moving_ = playback.moving();
        frames_to_draw_ = was_moving_ || work_.running_export ? layout_frames : std::max(frames_to_draw_ - 1, 0);
    }

    Workspace& work_;
    Clock::time_point last_frame_ = Clock::now();
    Clock::time_point next_poll_ = last_frame_;
    int frames_to_draw_ = layout_frames;
    bool was_moving_ = false;
};

}  // namespace

void run(Session& session, float ui_scale) {
    Window window{ui_scale};
    Workspace work{session, window};
    Loop{work}.run();
}

}  // namespace kineo::viewer
