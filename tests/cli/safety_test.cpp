#include <gmock/gmock.h>
#ifndef _WIN32
#include <sys/resource.h>
#include <unistd.h>
#endif

#ifdef __linux__
#include <linux/capability.h>
#include <sys/prctl.h>
#endif

#include <csignal>
#include <map>
#include <thread>

#include "command.hpp"

namespace kineo::test {
namespace {

class SafeCommand : public Command {
protected:
    void expect_refusal(const std::string& arguments, const std::string& cause, int status = 1) const {
        const Outcome outcome = kineo(arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_THAT(outcome.err, testing::HasSubstr(cause)) << arguments;
    }

#ifndef _WIN32
    /// Starts a shell command, in which `$0` is kineo, after `prepare` has run in the new process.
    template <class Prepare>
    [[nodiscard]] pid_t start(const std::string& command, const Prepare& prepare) const {
        const std::string line = "cd '" + folder.path() + "' && exec >.out 2>.err " + command;
        const pid_t child = fork();
        if (child != 0) return child;
        prepare();
        execl("/bin/sh", "sh", "-c", line.c_str(), KINEO_COMMAND, nullptr);
        _exit(127);
    }

    static int status_of(pid_t child) {
        int status = 0;
        waitpid(child, &status, 0);
        return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
#endif

    /// Everything in `out`, hidden files and empty folders too.
    [[nodiscard]] std::map<std::string, std::string> outputs() const {
        std::map<std::string, std::string> found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{folder.path("out")}) {
            found[entry.path().string()] = entry.is_directory() ? "" : *read_file(entry.path().string());
        }
        return found;
    }

#ifndef _WIN32
    /// Every command that writes must fail for `cause`, over earlier files and into a new folder, and change nothing.
    template <class Prepare>
    void expect_no_writes(const std::string& cause, const Prepare& prepare) const {
        const auto before = outputs();
        for (const char* command :
             {"render coin.achj -o out/a.png", "render coin.achj -o out/a.gif", "render coin.achj -o out/new/a.webp",
              "render coin.achj -o 'out/a#.png'", "convert coin.achj out/a.achx",
              "convert coin.achj out/new/a.xml --repack", "tween story/animation/wake.json --plot out/a.svg"}) {
            EXPECT_EQ(status_of(start(std::string{"\"$0\" "} + command, prepare)), 1) << command;
            EXPECT_THAT(text(".err"), testing::HasSubstr("cannot write the file: " + cause)) << command;
            EXPECT_EQ(outputs(), before) << command;
        }
    }
#endif

    void SetUp() override {
        for (const char* name : {"out/a.png", "out/a.gif", "out/a0.png", "out/a.achx", "out/a.svg"})
            folder.write(name, kineo_mark);
    }
};

#ifndef _WIN32
auto with_room_for(rlim_t bytes) {
    return [limit = rlimit{bytes, bytes}] { setrlimit(RLIMIT_FSIZE, &limit); };
}

TEST_F(SafeCommand, AFullDiskChangesNothing) { expect_no_writes("File too large", with_room_for(200)); }
#endif

TEST_F(SafeCommand, ALaterFileThatFailsTakesTheEarlierOnesWithIt) {
    std::filesystem::create_directories(folder.path("out/a3.png"));
    std::filesystem::create_directories(folder.path("out/b.xml"));
    const auto before = outputs();
    expect_refusal("render coin.achj -o 'out/a#.png'", "out/a3.png: error: cannot write the file");
    expect_refusal("convert coin.achj out/b.xml --repack", "out/b.xml: error: cannot write the file");
    EXPECT_EQ(outputs(), before);
}

#ifndef _WIN32
TEST_F(SafeCommand, AnUnwritableFolderChangesNothing) {
    const auto heed_permissions = [] {
#ifdef __linux__
        prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);  // Or root could still write.
#endif
    };
    using std::filesystem::perms;
    std::filesystem::permissions(folder.path("out"), perms::owner_read | perms::owner_exec);
    const bool is_unwritable = status_of(start("mkdir out/probe", heed_permissions)) != 0;
    if (is_unwritable) expect_no_writes("Permission denied", heed_permissions);
    std::filesystem::permissions(folder.path("out"), perms::owner_all);
    if (!is_unwritable) GTEST_SKIP() << "this user can write anywhere";
}

TEST_F(SafeCommand, AnInterruptChangesNothing) {
    const auto before = outputs();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const pid_t child = start("\"$0\" render coin.achj --fps 50 --duration 100 -o 'out/new/a#.png'",
                                  [signal] { std::signal(signal, SIG_DFL); });
        while (!exists("out/new") && waitpid(child, nullptr, WNOHANG) == 0) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        ASSERT_TRUE(exists("out/new")) << text(".err");
        kill(child, signal);
        EXPECT_EQ(status_of(child), 128 + signal);
        EXPECT_EQ(outputs(), before);
    }
}
#endif

TEST_F(SafeCommand, RefusesHugeInputs) {
    for (const char* vast :
         {"--scale 1e6", "--view 0,0,1e9,1e9", "--state '{\"blur\":1e9}'", "--nine-slice 1e6x1e6 --tile"}) {
        expect_refusal(std::string{"render coin.achj -o b.png "} + vast, "passes the limit image_pixels=67108864");
    }
    expect_refusal("render coin.achj -o b.gif --duration 1e9 --fps 30", "limit movie_frames=100000");
    expect_refusal("convert coin.achj b.xml --scale 1e6", "over the limit image_pixels=67108864");
    EXPECT_FALSE(exists("b.png") || exists("b.gif") || exists("b.xml"));
}

TEST_F(SafeCommand, NeverOverwritesATextureThatItDraws) {
    std::filesystem::copy(folder.path("coin.png"), folder.path("spin_0002.png"));
#ifdef _WIN32
    const std::string other_name = "HERO.PNG";
#else
    const std::string other_name = "here/hero.png";
    std::filesystem::create_directory_symlink(".", folder.path("here"));
#endif
    EXPECT_THAT(kineo("render hero.png --grid 96x80 --frame 0 -o " + other_name).err,
                testing::HasSubstr("a picture that the source uses"));
    const std::string sheet = text("hero.png");
    for (const char* arguments : {"hero.achx -o hero.png", "coin.achj --background hero.png -o ./hero.png",
                                  "spin_0002.png --fps 10 --duration 1 -o spin.png",
                                  "story/scene/start.txt --scale 0.1 -o story/background/dusk.png"}) {
        EXPECT_THAT(kineo(std::string{"render "} + arguments).err, testing::HasSubstr("a picture that the source uses"))
            << arguments;
    }
    EXPECT_EQ(text("hero.png"), sheet);
    EXPECT_EQ(text("spin_0002.png"), text("coin.png"));
}

TEST_F(SafeCommand, ConvertsOverNoPartOfItsSource) {
    expect_refusal("convert fox-rig fox-rig/Animation.json --to aseprite", "the source itself");
    expect_refusal("convert fox-rig fox-rig/spritemap1.json --to aseprite", "the source itself");
    expect_refusal("convert hero.achx slime.json --append slime.json --to bank", "the source itself");
    expect_refusal("convert hero.achx hero.png --to achx", "this is a picture");
    expect_refusal("convert story/animation/cut.json coin.png --to webgal", "this is a picture");
}

TEST_F(SafeCommand, WritesNoPictureThatItCouldNotRead) {
    expect_refusal("render coin.achj --view 0,0,40000,2 -o b.png", "over the limit of 32767 a side");
    EXPECT_EQ(kineo("convert coin.achj b.achx --repack --max-size 65536x100").status, 2);
}

TEST_F(SafeCommand, HandlesEveryNumberThatItAccepts) {
    EXPECT_EQ(kineo("render coin.png --nine-slice 90x90 --border 1e-50 -o tiny.png").status, 0);
    EXPECT_EQ(kineo("render coin.png --nine-slice 90x90 --border 0 -o none.png").status, 0);
    EXPECT_EQ(text("tiny.png"), text("none.png"));
}

TEST_F(SafeCommand, LimitsTotalsAsWellAsSingleItems) {
    expect_refusal("convert fox-rig b.achx --limit image_pixels=300000", "8 times the limit image_pixels=300000");
    expect_refusal("render fox-rig -o b.png --limit render_work=1000",
                   "fox-rig: error: the frame passes the limit render_work=1000");
    expect_refusal("convert fox-rig b.achx --limit render_work=1000",
                   "b.achx: error: clip \"Idle\", frame 0: the frame passes");
    expect_refusal("check story/scene/start.txt --limit frames=90", "the scene's art passes the limit frames=90");
    expect_refusal("check story/scene/start.txt --limit visits=10", "the limit visits=10");
    expect_refusal("tween story/animation/bound.json --plot b.svg --limit frames=12", "the keyframes to plot");
}

TEST_F(SafeCommand, TakesLimitsByName) {
    expect_refusal("check hero.achx --limit frames=3", "limit frames=3");
    expect_refusal("render coin.achj -o b.gif --limit movie_frames=3", "limit movie_frames=3");
    expect_refusal("render coin.achj -o b.png --scale 10 --limit image_pixels=50000", "limit image_pixels=50000");
    folder.write("deep.achj", R"({"animationChains": [], "x": )" + std::string(70, '[') + std::string(70, ']') + "}");
    expect_refusal("info deep.achj", "limit nesting=64");
    EXPECT_EQ(kineo("info deep.achj --limit nesting=80 --limit frames=1").status, 0);
    for (const char* wrong : {"depth=3", "frames", "frames=-1", "frames=1e6"}) {
        expect_refusal(std::string{"info hero.achx --limit "} + wrong, "frames=1000000", 2);
    }
}

#ifndef _WIN32
TEST_F(SafeCommand, ChecksALinkThatLeadsOutAlikeWhateverIsThere) {
    folder.write("mod/.keep", "");
    std::filesystem::create_symlink("../later.achx", folder.path("mod/link.achx"));
    const Outcome dangling = kineo("check mod --confine mod");
    folder.write("later.achx", text("hero.achx"));
    EXPECT_EQ(dangling.status, 1);
    EXPECT_EQ(kineo("check mod --confine mod").err, dangling.err);
}
#endif

TEST_F(SafeCommand, ConfinesReading) {
    const std::string outside = "is outside the folder that reading is confined to";
    EXPECT_EQ(kineo("check story --confine . --strict").status, 0);
    expect_refusal("check story --confine story --strict", outside);
    expect_refusal("render hero.achx --confine story -o b.png", outside);
    expect_refusal("info hero.achx --confine nowhere", "no such folder");

    folder.write(
        "mod/graph.json",
        R"({"graphName": "g", "animationBankPath": "../hero.achx", "states": [{"name": "Idle"}], "transitions": []})");
    expect_refusal("check mod --confine mod --strict", outside);
}

}  // namespace
}  // namespace kineo::test
