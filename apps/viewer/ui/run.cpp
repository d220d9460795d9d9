#include "ui/run.hpp"

#include <algorithm>
#include <chrono>

#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Draws only while something changes. Otherwise it sleeps, waking to look at the files.
class Loop {
public:
    explicit Loop(Workspace& work) : work_{work} {}

    void run() {
        while (!work_.quitting) {
            take_events(wants_frame() ? std::min(last_frame_ + frame_interval, next_look_) : next_look_);
            if (Clock::now() >= next_look_) look_at_files();
            if (wants_frame()) draw_frame();
        }
    }

private:
    static constexpr auto frame_interval = 15ms;  ///< For a display that does not make us wait.
    static constexpr auto look_interval = 250ms;
    static constexpr int settling_frames = 3;  ///< ImGui takes a few to lay out what is new.

    [[nodiscard]] bool wants_frame() const {
        const bool busy = work_.session.playback.moving() || work_.running_export || work_.window.lacks_glyphs();
        return work_.window.visible() && (busy || frames_owed_ > 0);
    }

    void take_events(Clock::time_point deadline) {
        for (SDL_Event event;;) {
            const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
            if (SDL_WaitEventTimeout(&event, static_cast<int>(std::max(left, 0ms).count())) == 0) return;
            handle(event);
            frames_owed_ = settling_frames;
            if (Window::feed(event)) return;
            deadline = std::min(deadline, last_frame_ + frame_interval);
        }
    }

    void handle(const SDL_Event& event) {
        if (event.type == SDL_QUIT) work_.quitting = true;
        if (event.type == SDL_KEYDOWN) press(event.key, work_);
        if (event.type == SDL_DROPFILE) {
            work_.session.open(event.drop.file);
            work_.search.clear();
            work_.news.clear();
            work_.export_diagnostics = {};
            work_.look.smooth.reset();
        }
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    }

    void look_at_files() {
        if (work_.session.refresh()) {
            work_.news = work_.session.outdated() ? "Could not reload" : "Reloaded";
            frames_owed_ = settling_frames;
        }
        next_look_ = Clock::now() + look_interval;
    }

    void draw_frame() {
        Playback& playback = work_.session.playback;
        const Clock::time_point now = Clock::now();
        const Clock::duration passed = now - std::exchange(last_frame_, now);
        // Time spent asleep, or stalled by a load, is not played.
        if (was_moving_) playback.advance(Duration{std::min<Clock::duration>(passed, look_interval)}.flicks());

        work_.window.begin_frame();
        draw_workspace(work_);
        work_.window.end_frame();
        was_moving_ = playback.moving();
        frames_owed_ = was_moving_ || work_.running_export ? settling_frames : std::max(frames_owed_ - 1, 0);
    }

    Workspace& work_;
    Clock::time_point last_frame_ = Clock::now();
    Clock::time_point next_look_ = last_frame_;
    int frames_owed_ = settling_frames;
    bool was_moving_ = false;
};

}  // namespace

void run(Session& session, float ui_scale) {
    Window window{ui_scale};
    Workspace work{session, window};
    Loop{work}.run();
}

}  // namespace kineo::viewer
