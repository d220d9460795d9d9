#pragma once

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <functional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "kineo/io/files.hpp"
#include "kineo/model/image.hpp"
#include "support/scratch_folder.hpp"

namespace kineo::test {

/// Asks again and again until it holds. The limit only ends a test that has failed.
inline bool eventually(const std::function<bool()>& holds) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds{90};
    while (!holds()) {
        if (std::chrono::steady_clock::now() > limit) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{40});
    }
    return true;
}

/// A shell command, which is sent the signal `ending` as the object ends.
class Process {
public:
    explicit Process(const std::string& command, int ending = SIGTERM) : id_{fork()}, ending_{ending} {
        if (id_ < 0) throw std::runtime_error{"cannot fork"};
        if (id_ > 0) return;
        execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
        _exit(127);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (id_ == 0) return;
        kill(id_, ending_);
        waitpid(id_, nullptr, 0);
    }

    /// Waits for its end. -1 if a signal ended it.
    int status() {
        int status = 0;
        waitpid(std::exchange(id_, 0), &status, 0);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

private:
    pid_t id_;
    int ending_;
};

/// An X server of its own, with a screen of 1280x800.
class Desktop {
public:
    Desktop() {
        if (!eventually([&] { return !number().empty(); })) throw std::runtime_error{"Xvfb did not start"};
    }

    /// For the shell, before a command.
    [[nodiscard]] std::string environment() const {
        return fmt::format("env DISPLAY=:{} SDL_VIDEODRIVER=x11", number());
    }

    [[nodiscard]] bool xdotool(std::string_view arguments) const {
        return Process{fmt::format("{} xdotool {} >/dev/null 2>&1", environment(), arguments)}.status() == 0;
    }

    /// Xvfb keeps its screen in a file of xwd's format: a header of big-endian words, a colour map, then BGRX pixels.
    [[nodiscard]] Image screenshot() const {
        const std::string dump = *read_file(folder_.path("Xvfb_screen0"));
        const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(dump[at]); };
        const auto word = [&](std::size_t index) {
            return std::size_t{byte(4 * index + 2)} << 8 | byte(4 * index + 3);
        };
        Image screen{{1280, 800}};
        std::size_t at = word(0) + 12 * word(19);
        for (Color& pixel : screen.pixels()) {
            pixel = {byte(at + 2), byte(at + 1), byte(at)};
            at += 4;
        }
        return screen;
    }

private:
    /// The server writes it on a line once it is ready.
    [[nodiscard]] std::string number() const {
        const Result<std::string> line = read_file(folder_.path("display"));
        return line && line->ends_with('\n') ? line->substr(0, line->size() - 1) : "";
    }

    ScratchFolder folder_;
    Process server_{fmt::format(
        "cd '{}' && exec Xvfb -displayfd 1 -nocursor -noreset -nolisten tcp -screen 0 1280x800x24 -fbdir . >display",
        folder_.path())};
};

}  // namespace kineo::test
