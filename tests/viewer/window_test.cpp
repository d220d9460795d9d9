// The real programs, as a user meets them.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "kineo/load/load.hpp"
#include "viewer/art.hpp"
#include "viewer/desktop.hpp"

namespace kineo::test {
namespace {

using testing::HasSubstr;

class ViewerWindow : public testing::Test {
protected:
    void start(std::string_view arguments) {
        // Mesa leaks, and is unloaded before a suppression could name it. The model's tests look for our own leaks.
        viewer.emplace(fmt::format("cd '{}' && exec {} ASAN_OPTIONS=detect_leaks=0 '{}' view {}", folder.path(),
                                   desktop.environment(), KINEO_COMMAND, arguments),
                       SIGKILL);  // With unsaved edits, it would ask about a SIGTERM.
    }

    /// The title says which file, clip and frame are showing.
    [[nodiscard]] bool title_becomes(std::string_view pattern) const {
        return eventually([&] { return desktop.xdotool(fmt::format("search --onlyvisible --name '{}'", pattern)); });
    }

    /// Nothing else gives a window the keyboard here, as there is no window manager.
    void focus() const { ASSERT_TRUE(desktop.xdotool("search --onlyvisible --name kineo windowfocus --sync")); }
    void press(std::string_view keys) const { ASSERT_TRUE(desktop.xdotool(fmt::format("key {}", keys))); }

    /// Whether the stage comes to have this many pixels of a colour. The sheet is further to the right.
    [[nodiscard]] bool stage_shows(Color color, int pixels = 256 * 256) const {
        return eventually([&] {
            const Image screen = desktop.screenshot();
            std::ptrdiff_t count = 0;
            for (int y = 0; y < screen.height(); ++y) count += std::ranges::count(screen.row(y).first(960), color);
            return count == pixels;
        });
    }

    ScratchFolder folder;
    Desktop desktop;
    std::optional<Process> viewer;
};

TEST_F(ViewerWindow, FollowsKeysAndSaves) {
    folder.write("strip.png", strip_of({red, green, blue}));
    folder.write("my lamp.achj", achj({chain("Off", {0}), chain("Cycle", {0, 1, 2}), chain("走る", {1})}));
    start("'my lamp.achj'");
    ASSERT_TRUE(title_becomes("^my lamp.achj - Off - kineo$"));
    focus();
    press("x");  // The origin's mark covers some pixels.
    ASSERT_TRUE(stage_shows(red));

    press("space Down Right Right");
    ASSERT_TRUE(title_becomes("Cycle, paused at frame 2"));
    ASSERT_TRUE(stage_shows(blue));
    press("minus");
    ASSERT_TRUE(stage_shows(blue, 192 * 192));

    // Each save keeps the clip, the frame and the zoom.
    folder.write("my lamp.achj", achj({chain("Cycle", {0, 0, 1}), chain("Off", {0})}));
    ASSERT_TRUE(stage_shows(green, 192 * 192));
    folder.write("strip.png", strip_of({red, yellow, blue}));
    ASSERT_TRUE(stage_shows(yellow, 192 * 192));
    folder.write("my lamp.achj", R"({"animationChains": [)");
    ASSERT_TRUE(title_becomes("Cycle, paused at frame 2 - 1 error"));
    press("f");
    ASSERT_TRUE(stage_shows(yellow));

    // A click at the left of the timeline, which the diagnostics have pushed up.
    ASSERT_TRUE(desktop.xdotool("mousemove 300 645 click 1"));
    ASSERT_TRUE(title_becomes("Cycle, paused at frame 0"));
    press("ctrl+f o f Return");
    ASSERT_TRUE(title_becomes("Off, paused"));

    press("ctrl+e Return");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder.path("my lamp-Off.gif")); }));
    EXPECT_THAT(*read_file(folder.path("my lamp-Off.gif")), testing::StartsWith(std::string{"GIF89a\x10\0\x10\0", 10}));
    press("Escape ctrl+q");
    EXPECT_EQ(viewer->status(), 0);
}

TEST_F(ViewerWindow, DrawsEveryPanelAndOverlayOfARig) {
    start(fmt::format("'{0}/fox-rig' '{0}/hero-graph.json' '{0}/story/animation/bound.json'", KINEO_SAMPLES));
    ASSERT_TRUE(title_becomes("^fox-rig - Idle - 1 error")) << "the rig has no Hurt for the graph";
    focus();
    press("space o b p c n F1 Escape Up");
    ASSERT_TRUE(title_becomes("Attack, paused"));
    press("ctrl+q");
    EXPECT_EQ(viewer->status(), 0);
}

TEST_F(ViewerWindow, DragsAShapeAndSavesIt) {
    folder.write("strip.png", strip_of({red, green}));
    folder.write("lamp.achj", achj({chain("Cycle", {0, 1})}));
    const std::string sidecar =
        folder.write("lamp.kineo.json", R"({"shapes": [{"name": "Body", "rect": [2, 2, 4, 4]}]})");
    start("lamp.achj");
    ASSERT_TRUE(title_becomes("^lamp.achj - Cycle - kineo$"));
    focus();
    press("e");
    ASSERT_TRUE(title_becomes("paused"));
    press("space");
    ASSERT_TRUE(title_becomes("^lamp.achj - Cycle - kineo$"));

    // A pixel of the art is 16 of the screen. Taking hold of a shape pauses.
    ASSERT_TRUE(desktop.xdotool("mousemove 660 430 mousedown 1"));
    ASSERT_TRUE(title_becomes("paused"));
    ASSERT_TRUE(desktop.xdotool("mousemove_relative -- -96 32"));
    ASSERT_TRUE(title_becomes("^lamp.achj[*]"));
    ASSERT_TRUE(desktop.xdotool("mouseup 1"));
    press("ctrl+s");
    ASSERT_TRUE(title_becomes("^lamp.achj - "));
    EXPECT_THAT(*read_file(sidecar), HasSubstr("[-4, 4, 4, 4]"));

    // Quitting asks first: Escape stays, and Enter saves.
    press("ctrl+z ctrl+q Escape shift+Right ctrl+q Return");
    EXPECT_EQ(viewer->status(), 0);
    EXPECT_THAT(*read_file(sidecar), HasSubstr("[3, 2, 4, 4]"));
}

TEST_F(ViewerWindow, DrawsASkeletonWithEveryOverlay) {
    write_sledge(folder);
    if (!load(folder.path("sledge.json"))) GTEST_SKIP() << "this build has no such reader";
    start("sledge.json");
    ASSERT_TRUE(title_becomes("^sledge.json - slide - kineo$"));
    focus();
    press("o b p e Home Right Right Right");
    ASSERT_TRUE(title_becomes("paused at 0.10 s"));
    press("e o b p k s x n Home 1");
    EXPECT_TRUE(stage_shows(red, 16 * 16));
    press("ctrl+q");
    EXPECT_EQ(viewer->status(), 0);
}

class ViewCommand : public testing::Test {
protected:
    /// Runs a line of the shell in the folder, and keeps what it prints.
    int shell(std::string_view line) {
        const int status = Process{fmt::format("cd '{}' && {} >.out 2>&1", folder.path(), line)}.status();
        output = *read_file(folder.path(".out"));
        return status;
    }

    void fake_viewer(const std::string& place) const {
        const std::string script = fmt::format("#!/bin/sh\nprintf '[%s]' {} \"$@\"\nexit 7\n", place);
        std::filesystem::permissions(folder.write(place + "/kineo-view", script), std::filesystem::perms::owner_all);
    }

    ScratchFolder folder;
    std::string output;
};

TEST_F(ViewCommand, LooksBesideItselfAndThenOnThePath) {
    ASSERT_EQ(shell("mkdir beside && cp '" KINEO_COMMAND "' beside"), 0);
    const std::string line = "PATH=$PWD/elsewhere beside/kineo view 'a b;$c' info --help -- ''";
    EXPECT_EQ(shell(line), 1);
    EXPECT_THAT(output, HasSubstr("KINEO_BUILD_VIEWER"));
    fake_viewer("elsewhere");
    EXPECT_EQ(shell(line), 7);
    EXPECT_EQ(output, "[elsewhere][a b;$c][info][--help][--][]");
    fake_viewer("beside");
    EXPECT_EQ(shell(line), 7);
    EXPECT_THAT(output, testing::StartsWith("[beside]"));
}

TEST_F(ViewCommand, RefusesMistakesBeforeOpeningAWindow) {
    EXPECT_EQ(shell("'" KINEO_COMMAND "' view nope.achx"), 1);
    EXPECT_EQ(output, "nope.achx: error: there is no such file\n");
    EXPECT_EQ(shell("'" KINEO_COMMAND "' view '" KINEO_SAMPLES "/hero.achx' --clip Fly"), 1);
    EXPECT_THAT(output, HasSubstr(R"(the clips are "Idle")"));
    EXPECT_EQ(shell("'" KINEO_COMMAND "' view --grid 3"), 2);
    EXPECT_EQ(shell("ASAN_OPTIONS=detect_leaks=0 DISPLAY= SDL_VIDEODRIVER=x11 '" KINEO_COMMAND "' view"), 1);
    EXPECT_THAT(output, HasSubstr("cannot find a display"));
}

}  // namespace
}  // namespace kineo::test
