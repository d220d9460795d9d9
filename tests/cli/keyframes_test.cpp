#include <gmock/gmock.h>
#ifndef _WIN32
#include <unistd.h>
#endif

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "cli/command.hpp"

namespace kineo::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Keyframes : public Command {
protected:
    Keyframes() {
        folder.write("game/figure/red.png", *encode_png(Image{{4, 8}, red}));
        folder.write("game/animation/animationTable.json", R"(["slide"])");
        folder.write("game/animation/slide.json",
                     R"({"keyframes": [{"time": 500, "position": {"x": 20}, "ease": "linear"}]})");
        folder.write("game/scene/s.txt",
                     "wait:200;\nchangeFigure:red.png -left -id=<a&b>;\nsetAnimation:slide -target=<a&b>;");
    }
};

TEST_F(Keyframes, TweenPrintsEveryProperty) {
    const json out = json::parse(
        kineo(R"(tween game/animation/slide.json --at 0.25,0 --repeat 3 --from '{"position":{"x":1},"blur":0.1}')")
            .out);
    EXPECT_EQ(out["duration"], 0.5);
    EXPECT_EQ(out["states"][0]["position"], json::parse(R"({"x": 51, "y": 0})"));
    EXPECT_EQ(out["states"][1]["position"]["x"], 41);
    EXPECT_EQ(out["states"][1]["blur"], 0.1);
    EXPECT_EQ(out["states"][1].flatten().size(), 33);
}

TEST_F(Keyframes, TweenFollowsOneTargetOfAScene) {
    const json out = json::parse(kineo("tween game/scene/s.txt --target '<a&b>' --at 0.75,0.1").out);
    EXPECT_EQ(out["duration"], 1);
    EXPECT_EQ(out["states"][0]["position"]["x"], 10);
    EXPECT_EQ(out["states"][1]["alpha"], 0);
    EXPECT_THAT(kineo("tween game/scene/s.txt --target b --at 0").err,
                HasSubstr(R"(the targets are "<a&b>", "stage-main")"));
}

TEST_F(Keyframes, TweenNamesTheFaultOfAFileThatItDoesNotRecognise) {
    folder.write("odd.json", R"({"frames": []})");
    const Outcome outcome = kineo("tween odd.json --at 0");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::StartsWith("odd.json: error: the key \"keyframes\" is missing\n"));
}

TEST_F(Keyframes, PlotsWhatIsAnimated) {
    EXPECT_EQ(kineo("tween game/scene/s.txt --target '<a&b>' --plot p.svg").status, 0);
    EXPECT_THAT(text("p.svg"),
                AllOf(HasSubstr("s.txt: &lt;a&amp;b&gt;<"), HasSubstr(">position.x<"), HasSubstr(">alpha<"),
                      HasSubstr("<title>1 s: 20</title>"), Not(HasSubstr("position.y"))));
}

TEST_F(Keyframes, RendersAllOfAMotion) {
    const std::string sliding = "render game/figure/red.png --tween game/animation/slide.json ";
    EXPECT_EQ(kineo(sliding + "-o a.webp").out, "a.webp: 24x8, 16 frames drawn, 0.533 s\n");
    kineo(sliding + "--fps 2 -o 'f#.png'");
    EXPECT_TRUE(picture("f0.png").at(0, 0) == red && picture("f0.png").at(23, 0) == transparent);
    EXPECT_TRUE(picture("f1.png").at(0, 0) == transparent && picture("f1.png").at(23, 0) == red);
}

TEST_F(Keyframes, AStateActsAboutTheCentre) {
    kineo(R"(render game/figure/red.png --state '{"scale":{"y":0.5},"colorRed":51}' --view 0,0,4,8 -o a.png)");
    const Image image = picture("a.png");
    for (int y = 0; y < 8; ++y) EXPECT_EQ(image.at(0, y), y >= 2 && y < 6 ? (Color{51, 0, 0}) : transparent) << y;
}

TEST_F(Keyframes, TheSeedPicksTheGlitch) {
    const auto glitched = [&](const std::string& seed) {
        kineo(R"(render hero.png --state '{"glitchFilm":1}' -o a.png --seed )" + seed);
        return picture("a.png");
    };
    EXPECT_TRUE(glitched("1") == glitched("1") && glitched("1") != glitched("2"));
}

TEST_F(Keyframes, RendersAScenesStage) {
    EXPECT_EQ(kineo("render game/scene/s.txt --scale 0.05 --fps 10 -o a.gif").out,
              "a.gif: 128x72, 11 frames drawn, 1.1 s\n");
    kineo("render game/scene/s.txt --scale 0.05 -o end.png");
    EXPECT_TRUE(picture("end.png").at(0, 9) == transparent && picture("end.png").at(36, 9) == red);
    kineo("render game/scene/s.txt --scale 0.05 --at 0.5 -o entered.png");
    EXPECT_TRUE(picture("entered.png").at(0, 9) == red && picture("entered.png").at(36, 9) == transparent);
}

TEST_F(Keyframes, InfoKnowsEachKind) {
    EXPECT_THAT(kineo("info game/animation/slide.json").out,
                AllOf(HasSubstr("(v2), 1 keyframe, 0.500 s"), ContainsRegex("position.x +0 +0 +20 +20")));
    EXPECT_THAT(kineo("info game/animation/animationTable.json").out, ContainsRegex("slide +1 +0.500 s +position.x"));
    EXPECT_THAT(kineo("info game/scene/s.txt").out, ContainsRegex("0.500 s +0.500 s +3 +<a&b> +animates position.x"));
}

TEST_F(Keyframes, CheckReportsEachMistakeOnce) {
    folder.write("game/README.txt", "Read me.");
    folder.write("game/levels.json", R"([{"name": "One", "duration": 60}])");
    EXPECT_EQ(kineo("check game").out, "Checked 3 files: 0 errors, 0 warnings.\n");
    folder.write("game/animation/slide.json", R"([{"duration": 5, "ease": "lineer"}])");
    EXPECT_EQ(kineo("check ./game").out, "Checked 3 files: 0 errors, 1 warning.\n");
    EXPECT_THAT(kineo("check game/scene/s.txt").err, HasSubstr(R"(did you mean "linear"?)"));
}

TEST_F(Keyframes, ANamedScriptMayBeMostlyProse) {
    folder.write("game/drafts/d.txt", "changeFigure:red.png\nIt was late.\nAnn: Hello");
    folder.write("game/drafts/notes.txt", "It was late.");
    EXPECT_THAT(kineo("info game/drafts/d.txt").out, HasSubstr("scene script, 2 actions"));
    EXPECT_EQ(kineo("info game/drafts/notes.txt").status, 1);
}

TEST_F(Keyframes, BadUsageExitsWith2) {
    for (const char* arguments :
         {"tween game/animation/slide.json", "tween game/animation/slide.json --at 0 --from '{'",
          "tween game/animation/slide.json --at 0 --repeat 0", "tween game/animation/slide.json --at 0 --target a",
          "tween game/animation/slide.json --plot a.png", "tween game/scene/s.txt --at 0",
          "render game/scene/s.txt --all -o a.gif", "render hero.achx --state 3 -o a.gif"}) {
        const Outcome outcome = kineo(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_NE(outcome.err, "") << arguments;
    }
}

#ifndef _WIN32
TEST_F(Keyframes, AnInterruptedRenderLeavesNoFiles) {
    const std::string out = folder.path("out");
    const std::string scene = folder.path("game/scene/s.txt");
    const std::string frames = out + "/f.png";
    std::filesystem::create_directory(out);
    const pid_t child = fork();
    if (child == 0) {
        std::signal(SIGINT, SIG_DFL);
        execl(KINEO_COMMAND, "kineo", "render", scene.c_str(), "--duration", "3000", "-o", frames.c_str(), "--filter",
              "linear", nullptr);
        _exit(1);
    }
    ASSERT_GT(child, 0);
    int status = 0;
    while (std::filesystem::is_empty(out)) {
        ASSERT_EQ(waitpid(child, &status, WNOHANG), 0);
        std::this_thread::yield();
    }
    kill(child, SIGINT);
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    EXPECT_TRUE(std::filesystem::is_empty(out));
}
#endif

}  // namespace
}  // namespace kineo::test
