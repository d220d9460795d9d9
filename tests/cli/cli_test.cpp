#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"

namespace kineo::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

class Cli : public Command {
protected:
    /// A bank of 2x2 cells: "flash" is red for 0.1 s, then blue for 0.3 s; "rest" is blue.
    Cli() {
        Image sheet{{4, 2}, red};
        for (const int y : {0, 1}) sheet.at(2, y) = sheet.at(3, y) = blue;
        folder.write("bank/tiny.png", *encode_png(sheet));
        folder.write("bank/tiny.json", R"({
            "id": "tiny", "spritesheetPath": "tiny.png", "frameWidth": 2, "frameHeight": 2, "columns": 2,
            "animations": [
                {"name": "flash", "loop": false, "nextAnimation": "rest", "frames": [
                    {"srcRect": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 0.1, "events": ["say \"hi\""]},
                    {"srcRect": {"x": 2, "y": 0, "w": 2, "h": 2}, "duration": 0.3, "hotSpot": {"x": 0, "y": 1}}]},
                {"name": "rest", "loop": true, "frameRange": {"start": 1, "end": 1, "frameDuration": 0.2}}]})");
    }
};

TEST_F(Cli, InfoIsATable) {
    const Outcome info = kineo("info hero.achx");
    EXPECT_EQ(info.err, "");
    EXPECT_THAT(info.out, AllOf(ContainsRegex("hero.png +1152x320"), ContainsRegex("Walk +8 +0.720 s +loop +step"),
                                ContainsRegex("Attack +7 +0.760 s +once")));
}

TEST_F(Cli, DumpPrintsTheModel) {
    const json clip = json::parse(kineo("dump bank/tiny.json").out)["clips"][0];
    EXPECT_EQ(clip["next"], "rest");
    EXPECT_EQ(clip["duration"], 0.4);
    EXPECT_EQ(clip["frames"][0]["events"][0], "say \"hi\"");
    EXPECT_EQ(clip["frames"][1]["parts"], json::parse(R"([{"texture": "tiny.png", "rect": [2, 0, 2, 2],
        "quad": [0, -1, 2, -1, 2, 1, 0, 1], "mul": [1, 1, 1, 1], "add": [0, 0, 0, 0], "blend": "normal"}])"));
}

TEST_F(Cli, TracePrintsEachStep) {
    EXPECT_EQ(json::parse(kineo("trace --dt 0.1,0.4 bank/tiny.json --speed 2").out), json::parse(R"({"steps": [
        {"clip": "flash", "frame": 1, "time": 0.2, "finished": false, "cycles": 0, "events": ["say \"hi\""]},
        {"clip": "rest", "frame": 0, "time": 0, "finished": false, "cycles": 3, "events": []}]})"));
    EXPECT_EQ(json::parse(kineo("trace bank/tiny.json --dt 0.45 --speed -1 --loop true").out)["steps"][0]["time"],
              0.35);
}

TEST_F(Cli, AnUnknownClipListsTheOthers) {
    const Outcome outcome = kineo("render bank/tiny.json --clip Flash -o out.gif");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "bank/tiny.json: error: there is no clip \"Flash\"; the clips are \"flash\", \"rest\"\n");
    EXPECT_FALSE(exists("out.gif"));
}

TEST_F(Cli, RendersAStill) {
    EXPECT_EQ(kineo("render bank/tiny.json --scale 3 -o a.png").out, "a.png: 6x6\n");
    EXPECT_TRUE(picture("a.png") == Image({6, 6}, red));

    kineo("render bank/tiny.json --at 0.1 --view -1,-1,2,1 --background '#ff0000' -o b.png");
    EXPECT_THAT(picture("b.png").at(0, 0), red);
    EXPECT_THAT(picture("b.png").at(1, 0), blue);

    kineo("render bank/tiny.json --frame 1 --background a.png --blend add -o c.png");
    EXPECT_TRUE(picture("c.png") == Image({2, 2}, {255, 0, 255}));
}

TEST_F(Cli, RendersEachFrameAtItsOwnLengthOrAtARate) {
    EXPECT_EQ(kineo("render bank/tiny.json -o a.gif").out, "a.gif: 3x2, 2 frames drawn, 0.4 s\n");
    EXPECT_THAT(text("a.gif"), StartsWith("GIF89a"));
    EXPECT_EQ(kineo("render bank/tiny.json --duration 1 -o a.webp").out, "a.webp: 3x2, 3 frames drawn, 1 s\n");

    EXPECT_EQ(kineo("render bank/tiny.json --fps 20 -o 'out/f#.png'").status, 0);
    EXPECT_EQ(picture("out/f1.png").at(0, 0), red);
    EXPECT_EQ(picture("out/f2.png").at(0, 0), transparent);
    EXPECT_TRUE(exists("out/f7.png") && !exists("out/f8.png"));
}

TEST_F(Cli, RendersAllClipsSideBySide) {
    kineo("render bank/tiny.json --all --frame 0 -o all.png");
    const Image all = picture("all.png");
    ASSERT_EQ(all.size(), (Size{6, 2}));
    EXPECT_TRUE(all.at(1, 1) == red && all.at(2, 1) == transparent && all.at(4, 0) == blue);
}

TEST_F(Cli, RenderRefusesWhatItCannotDraw) {
    const auto refusal = [&](const std::string& arguments) {
        const Outcome outcome = kineo("render -o out.gif " + arguments);
        EXPECT_EQ(outcome.status, 1) << arguments;
        EXPECT_FALSE(exists("out.gif"));
        return outcome.err;
    };
    EXPECT_THAT(refusal("bank/tiny.json --frame 2"), HasSubstr("clip \"flash\" has 2 frames"));
    EXPECT_THAT(refusal("bank/tiny.json --scale 1e6"), HasSubstr("limit"));
    EXPECT_THAT(refusal("hero.achx --duration 1e8"), HasSubstr("limit movie_frames=100000"));
    EXPECT_THAT(refusal("nowhere.achx"), StartsWith("nowhere.achx: error:"));
    std::filesystem::remove(folder.path("hero.png"));
    EXPECT_THAT(refusal("hero.achx"), HasSubstr("hero.png: error:"));
}

TEST_F(Cli, CheckFindsEveryAnimationInAFolder) {
    EXPECT_EQ(kineo("check . --strict").status, 0);
    folder.write("bank/package.json", R"({"name": "not an animation"})");
    folder.write("bank/deep/lost.achj",
                 R"({"coordinateType": "Pixel", "animationChains": [{"frames": [{"texture": "x.png"}]}]})");
    EXPECT_EQ(kineo("check bank").out, "Checked 2 files: 0 errors, 1 warning.\n");
    EXPECT_EQ(kineo("check bank").status, 0);
    EXPECT_EQ(kineo("check bank --strict").status, 1);
    EXPECT_EQ(kineo("check bank/package.json").status, 1);

    folder.write("bank/bad.achx",
                 "<AnimationChainArraySave>\n<CoordinateType>Inch</CoordinateType></AnimationChainArraySave>");
    const Outcome outcome = kineo("check bank");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(StartsWith("bank/bad.achx:2: error: "), HasSubstr("Inch")));
    const json report = json::parse(kineo("check bank --json").out);
    EXPECT_EQ(report["passed"], false);
    EXPECT_EQ(report["files"][0]["diagnostics"][0]["line"], 2);
}

TEST_F(Cli, ConvertWritesWhatDrawsTheSameOrNothing) {
    EXPECT_EQ(kineo("convert hero.achx out/hero.tres --strict").status, 1);
    EXPECT_FALSE(exists("out"));
    EXPECT_THAT(kineo("convert hero.achx out/hero.json").err, HasSubstr("--to takes"));
    const Outcome outcome = kineo("convert hero.achx out/hero.tres");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("events"));
    kineo("render hero.achx --clip Walk --at 0.2 -o before.png");
    kineo("render out/hero.tres --clip Walk --at 0.2 -o after.png");
    EXPECT_TRUE(picture("before.png") == picture("after.png"));
}

TEST_F(Cli, CutsAPictureByAGrid) {
    const json frames =
        json::parse(kineo("dump bank/tiny.png --grid 1x2 --spacing 2 --grid-fps 4").out)["clips"][0]["frames"];
    ASSERT_EQ(frames.size(), 2);
    EXPECT_EQ(frames[1]["parts"][0]["rect"], json::parse("[3, 0, 1, 2]"));
    EXPECT_EQ(frames[1]["duration"], 0.25);
}

TEST_F(Cli, BadUsageExitsWith2) {
    for (const char* arguments : {"", "play hero.achx", "info", "render hero.achx", "render hero.achx -o a.mp4",
                                  "render hero.achx -o a.gif --scale 0", "render hero.achx -o a.gif --fps nan",
                                  "render hero.achx -o a.png --view 0,0,4", "render hero.achx -o a.png --frame -1",
                                  "render hero.achx -o a.png --background '#12'",
                                  "render hero.achx -o a.png --frame 1 --at 1", "trace hero.achx --dt x"}) {
        const Outcome outcome = kineo(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_NE(outcome.err, "") << arguments;
    }
    EXPECT_THAT(kineo("--version").out, StartsWith("kineo 0."));
    EXPECT_THAT(kineo("render --help").out, HasSubstr("Examples:"));
}

TEST_F(Cli, FailsIfItsOutputCannotBeWritten) {
#ifndef __linux__
    GTEST_SKIP() << "there is no /dev/full";
#endif
    EXPECT_EQ(kineo("info hero.achx >/dev/full").status, 1);
    EXPECT_EQ(kineo("dump hero.achx >/dev/full").status, 1);
}

TEST_F(Cli, CheckKnowsABadlyMisspeltAnimation) {
    folder.write("game/slip.json", R"([{"alpha": 0, "duraton": 0}])");
    folder.write("game/animation/a.json", R"([{"duration": 500, "opacity": 0}])");
    folder.write("game/animation/b.json", R"({"keyFrames": [{"time": 0, "alpha": 0}]})");
    EXPECT_THAT(kineo("check game").err, AllOf(HasSubstr("slip.json"), HasSubstr("opacity"), HasSubstr("b.json")));
    folder.write("noted.json", R"([{"duration": 100, "alpha": 0, "name": "a", "comment": "b", "id": 1}])");
    EXPECT_EQ(kineo("check noted.json").status, 0);
}

TEST_F(Command, CheckSkipsNoAnimationFile) {
    const std::string frames = "[gd_resource type=\"SpriteFrames\"]\n[resource]\nanimations = []\n";
    std::string wide;
    for (const char letter : frames) wide += {letter, '\0'};
    folder.write("art/commented.tres", "; By the tool.\r\n;\n" + frames);
    folder.write("art/foreign.py", "{'spritesheets': [], 'animations': []}");
    folder.write("art/wide.tres", wide);
    folder.write("art/single.json", "{'frames': [{'frame': {'w': 1}}]}");
    folder.write("art/curly.json", "{\xE2\x80\x9C"
                                   "animationChains\xE2\x80\x9D: []}");
    const Outcome checked = kineo("check art");
    EXPECT_THAT(checked.out + checked.err, HasSubstr("Checked 4 files: 3 errors"));
    EXPECT_THAT(checked.out + checked.err, HasSubstr("wide.tres: error: this is not UTF-8"));
}

TEST_F(Command, WarnsOfAStatementThatBecameDialogue) {
    folder.write("story/scene/slips.txt", "changeBg:dusk.png;\nWait:50;\nWalt:Hello;\nwait\xEF\xBC\x9A"
                                          "50;\n");
    const Outcome checked = kineo("check story/scene/slips.txt");
    EXPECT_THAT(checked.out + checked.err, testing::AllOf(HasSubstr("slips.txt:2: warning"),
                                                          HasSubstr("slips.txt:4: warning"), HasSubstr("2 warnings")));
}

}  // namespace
}  // namespace kineo::test
