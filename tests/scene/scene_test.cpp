#include "kineo/load/scene.hpp"
#include "kineo/kineo.hpp"
#include "support/loading.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};

const std::string with_a = "changeFigure:red.png -id=a -duration=0 -transform={\"position\":{\"x\":100},\"blur\":4};\n";
const std::string pan =
    R"(setTempAnimation:{"keyframes":[{"time":1000,"position":{"x":400},"ease":"linear"}]} -target=a)";

class Scenes : public Loading {
protected:
    Scenes() {
        files.add("game/figure/red.png", *encode_png(Image{{4, 9}, red}));
        files.add("game/figure/green.png", *encode_png(Image{{4, 9}, green}));
        files.add("game/figure/wide.png", *encode_png(Image{{32, 9}, red}));
        files.add("game/background/blue.png", *encode_png(Image{{2, 2}, blue}));
        files.add("game/animation/animationTable.json", R"(["rise", "lost", "broken"])");
        files.add("game/animation/rise.json",
                  R"({"keyframes": [{"time": 200, "position": {"y": -80}, "ease": "linear"}]})");
        files.add("game/animation/broken.json", "[{}]");
        files.add("game/animation/unlisted.json", "[]");
    }

    ScenePlayer play(const std::string& script, const std::string& path = "game/scene/s.txt") {
        const Result<Scene> scene = load_scene_bytes(script, path, options);
        EXPECT_EQ(to_string(scene.diagnostics()), "");
        return ScenePlayer{scene ? *scene : Scene{}};
    }

    Properties at(const std::string& script, Duration time, std::string_view target = "a") {
        ScenePlayer player = play(script);
        player.advance(time);
        EXPECT_TRUE(player.properties(target)) << target;
        return player.properties(target).value_or(Properties{});
    }

    Lines complaints(const std::string& script) {
        const Result<Scene> scene = load_scene_bytes(script, "game/scene/s.txt", options);
        Lines all;
        for (const Diagnostic& diagnostic : scene.diagnostics()) all.push_back(to_string(diagnostic));
        return all;
    }

    DrawList drawn(const std::string& script, Duration time = 5s, const View& view = {}) {
        ScenePlayer player = play(script);
        player.advance(time);
        DrawList list{view};
        player.draw(list);
        return list;
    }

    /// The stage in 16 × 9 pixels.
    Image picture(const std::string& script, Duration time = 5s) {
        Canvas canvas{Size{16, 9}};
        EXPECT_TRUE(
            Renderer({.files = &files}).render(drawn(script, time, View::showing(stage_area, canvas.size())), canvas));
        return canvas.image();
    }
};

TEST_F(Scenes, EachStatementWaitsForTheOneBefore) {
    const auto length = [&](const std::string& script) { return play(script).scene().duration; };
    EXPECT_EQ(length("changeBg:blue.png\nchangeFigure:red.png\nsetTransform:{} -target=bg-main"), 2300ms);
    EXPECT_EQ(length("changeBg:blue.png -next\nchangeFigure:red.png"), 1500ms);
    EXPECT_EQ(length("changeFigure:red.png -next=false\nAnn:Hi\nbgm:a.ogg\nwait:50\nchangeFigure:none\nwait:900"),
              800ms);
    EXPECT_EQ(length(with_a + pan + " -next\nwait:100\nsetAnimation:rise -target=a"), 300ms);
    EXPECT_EQ(length("changeFigure:none -left\nchangeBg:"), 0ms);
}

TEST_F(Scenes, AnEntranceKeepsItsState) {
    const std::string figure =
        R"(changeFigure:red.png -id=a -transform={"position":{"y":30},"scale":{"x":2},"alpha":0.5})";
    EXPECT_EQ(at(figure, 75ms), (Properties{.position = {0, 30}, .scale = {2, 1}, .alpha = 0.0625}));
    EXPECT_EQ(at(figure + " -duration=1000 -ease=linear", 250ms).alpha, 0.125);
    EXPECT_EQ(at(figure + " -enter=rise", 100ms), (Properties{.position = {0, -10}, .scale = {2, 1}, .alpha = 0.5}));
}

TEST_F(Scenes, AnInterruptedAnimationSnapsToItsEndUnlessKept) {
    const std::string then = " -next\nwait:250\n" + pan;
    EXPECT_EQ(at(with_a + pan + then, 250ms).position.x, 500);
    EXPECT_EQ(at(with_a + pan + then, 2s).position.x, 900);
    EXPECT_EQ(at(with_a + pan + " -keep" + then, 250ms).position.x, 200);
    EXPECT_EQ(at(with_a + pan + " -keep" + then, 2s).position.x, 600);
}

TEST_F(Scenes, AParallelAnimationSetsOutFromTheEndOfThoseBefore) {
    const std::string both = with_a + pan + " -next\nsetAnimation:rise -target=a -parallel";
    EXPECT_EQ(at(both, 100ms).position, (Vec2{140, -40}));
    EXPECT_EQ(at(both, 500ms).position, (Vec2{300, -80}));
    EXPECT_EQ(at(with_a + pan + " -next\nwait:500\n" + pan + " -parallel", 750ms).position.x, 600);
}

TEST_F(Scenes, FromTheDefaultsEachDialectHasItsOwnWay) {
    const std::string legacy =
        with_a + R"(setTempAnimation:[{"duration":0},{"duration":100,"position":{"x":40}}] -target=a )";
    const std::string transform = with_a + R"(setTransform:{"position":{"x":40}} -duration=100 -target=a )";
    const auto halfway = [&](const std::string& script) {
        return Vec2{at(script, 50ms).position.x, at(script, 50ms).effects.blur};
    };
    EXPECT_EQ(halfway(legacy), (Vec2{70, 4}));
    EXPECT_EQ(halfway(legacy + "-transformFrom=default"), (Vec2{20, 0}));
    EXPECT_EQ(halfway(legacy + "-transformFrom=default -parallel"), (Vec2{20, 4}));
    EXPECT_EQ(halfway(legacy + "-writeDefault"), (Vec2{20, 0}));
    EXPECT_EQ(halfway(legacy + "-writeDefault -ignoreDefault"), (Vec2{20, 4}));
    EXPECT_EQ(halfway(legacy + "-writeDefault -transformFrom=current"), (Vec2{70, 4}));
    EXPECT_EQ(halfway(with_a + pan + " -transformFrom=default"), (Vec2{20, 4}));
    EXPECT_EQ(halfway(transform + "-transformFrom=default"), (Vec2{70, 2}));
    EXPECT_EQ(halfway(transform + "-transformFrom=default -parallel"), (Vec2{70, 4}));
}

TEST_F(Scenes, ArgumentsOverrideAnInlineAnimation) {
    const std::string segments =
        with_a + R"(setTempAnimation:[{"duration":100,"position":{"x":40}},{"duration":100}] -target=a )";
    EXPECT_EQ(at(segments + "-relative", 1s).position.x, 140);
    EXPECT_EQ(at(segments + "-relative=false", 50ms).position.x, 70);
    EXPECT_EQ(at(segments + "-inherit=false", 1s).position.x, 100);
    EXPECT_EQ(at(with_a + pan + " -relative=false", 1s).position.x, 400);
}

TEST_F(Scenes, WhatLeavesFadesOrPlaysItsExitWhileTheRestGoOn) {
    const std::string removed = with_a + pan + " -next\nchangeFigure:green.png -duration=0\nchangeFigure:none";
    EXPECT_EQ(at(removed, 225ms, "fig-center").alpha, 0.5);
    EXPECT_EQ(at(removed, 500ms).position.x, 300);
    EXPECT_EQ(drawn(removed, 449ms).quad_count(), 2);
    EXPECT_EQ(drawn(removed, 450ms).quad_count(), 1);

    EXPECT_EQ(at("changeFigure:red.png -id=a -exit=rise\nchangeFigure: -id=a", 400ms),
              (Properties{.position = {0, -40}}));
    EXPECT_EQ(at(with_a + "changeFigure:none -id=a -exit=rise", 1s).position, (Vec2{100, -80}));

    const std::string replaced = with_a + "changeFigure:green.png -id=a";
    EXPECT_EQ(at(replaced, 150ms), (Properties{.alpha = 0.5}));
    EXPECT_EQ(drawn(replaced, 400ms).quad_count(), 2);
    EXPECT_EQ(play(replaced).scene().duration, 450ms);
}

TEST_F(Scenes, HowTimeIsCutMakesNoDifference) {
    const ScenePlayer start =
        play(with_a + pan + " -keep -next\nwait:333\nsetAnimation:rise -target=a -parallel\n" +
             "setTransform:{\"blur\":9} -duration=0 -target=a -parallel\n" + pan + "\nchangeFigure:none -id=a");
    ScenePlayer stepped = start;
    ScenePlayer rewound = start;
    for (Flicks time{}; time < 2200ms; time += 13ms, stepped.advance(13ms)) {
        ScenePlayer leapt = start;
        leapt.advance(time);
        rewound.seek(3s);
        rewound.seek(time);
        ASSERT_EQ(stepped.properties("a"), leapt.properties("a"));
        ASSERT_EQ(rewound.properties("a"), leapt.properties("a"));
    }
    EXPECT_EQ(stepped.properties("a"),
              (Properties{.position = {100 + 533 * 0.4F + 400, -80}, .alpha = 0, .effects = {.blur = 9}}));
}

TEST_F(Scenes, FiguresFitInsideTheStageAndBackgroundsCoverIt) {
    EXPECT_EQ(drawn("changeFigure:red.png").bounds(), (Rect{960, 0, 640, 1440}));
    EXPECT_EQ(drawn("changeFigure:red.png -left").bounds(), (Rect{0, 0, 640, 1440}));
    EXPECT_EQ(drawn("changeFigure:red.png -right -id=a").bounds(), (Rect{1920, 0, 640, 1440}));
    EXPECT_EQ(drawn("changeFigure:wide.png").bounds(), (Rect{0, 720, 2560, 720}));
    EXPECT_EQ(drawn("changeBg:blue.png").bounds(), (Rect{0, -560, 2560, 2560}));
    EXPECT_EQ(drawn(R"(changeFigure:red.png -left -transform={"scale":{"x":0.5,"y":0.5},"position":{"x":5}})").bounds(),
              (Rect{165, 360, 320, 720}));
}

TEST_F(Scenes, AFigureMayBeAnyAsset) {
    files.add(
        "game/figure/walker.json",
        R"({"id": "w", "spritesheetPath": "../../sheet.png", "frameWidth": 32, "frameHeight": 32, "columns": 3, "animations": [
        {"name": "stand", "loop": true, "frameRange": {"start": 0, "end": 0, "frameDuration": 1}},
        {"name": "walk", "loop": true, "frameRange": {"start": 1, "end": 2, "frameDuration": 0.1}}]})");
    const std::string script = "wait:50\nchangeFigure:walker.json -motion=walk";
    EXPECT_EQ(drawn(script).bounds(), (Rect{560, 0, 1440, 1440}));
    EXPECT_FLOAT_EQ(drawn(script, 149ms).vertices()[0].uv.x, 1 / 3.0F);
    EXPECT_FLOAT_EQ(drawn(script, 150ms).vertices()[0].uv.x, 2 / 3.0F);
    EXPECT_EQ(drawn("changeFigure:walker.json").vertices()[0].uv.x, 0);
}

TEST_F(Scenes, OrderAndBlendAreTheStatements) {
    const auto middle = [&](const std::string& arguments) {
        return picture("changeFigure:red.png\nchangeFigure:green.png -id=g " + arguments + "\nchangeBg:blue.png")
            .at(8, 4);
    };
    EXPECT_EQ(middle(""), green);
    EXPECT_EQ(middle("-zIndex=-1"), red);
    EXPECT_EQ(middle("-blendMode=add"), (Color{255, 255, 0}));
}

TEST_F(Scenes, TheStageMovesFadesAndFiltersAllAsOne) {
    const auto staged = [](const std::string& state) {
        return "changeBg:blue.png\nchangeFigure:red.png -left\nsetTransform:" + state + " -target=stage-main";
    };
    EXPECT_EQ(picture(staged(R"({"scale":{"x":-1}})")).at(14, 4), red);
    EXPECT_EQ(picture(staged(R"({"alpha":0.2})")).at(1, 4), (Color{255, 0, 0, 51}));
    EXPECT_EQ(picture(staged(R"({"colorBlue":0})")).at(14, 4), (Color{0, 0, 0}));

    const DrawList zoomed = drawn(with_a + R"(setTransform:{"scale":{"x":2,"y":2}} -target=stage-main)");
    EXPECT_EQ(zoomed.bounds(), (Rect{840 - 8, -720 - 8, 1280 + 16, 2880 + 16})) << "the blur does not grow";
}

TEST_F(Scenes, ReadsScriptsAsTheyAreSaved) {
    files.add("game/figure/a;b c.png", png(1, 1));
    const std::string script = "\xEF\xBB\xBF"
                               "changeFigure: a\\;b c.png  -id=a ; -left\r\n\r\n;changeFigure:none -id=a\r"
                               "Ann:\xB0\xA1 changeBg:x\r\n\tsetAnimation:rise -target=a;\r\n";
    const ScenePlayer player = play(script, "game/scene/chapter/s.txt");
    ASSERT_EQ(player.scene().actors.size(), 2);
    EXPECT_EQ(player.scene().actors[1].role, Role::center);
    EXPECT_EQ(player.scene().actions.back().line, 5);
    EXPECT_EQ(player.scene().duration, 500ms);
}

TEST_F(Scenes, WhatIsSkippedIsAWarningAndTakesNoTime) {
    const std::string script =
        with_a + "setAnimation:rize -target=a\nsetAnimation:unlisted -target=a\nsetAnimation:lost -target=a\n"
                 "setAnimation:rise -target=fig-left\nsetAnimation:rise -traget=a\nsetAnimaton:rise\nwait:{pause}\n"
                 "changeFigure:gone.png -duration=0\nchangeFigure:red.png -left -motion=run -duration=0";
    EXPECT_THAT(
        complaints(script),
        ElementsAre(R"(game/scene/s.txt:2: warning: the unknown animation "rize" is skipped; did you mean "rise"?)",
                    HasSubstr("not listed"), HasSubstr(R"(:4: warning: animation "lost" not found)"),
                    HasSubstr(R"("fig-left" is not on the stage)"), HasSubstr("no -target"),
                    HasSubstr(R"(did you mean "target"?)"), HasSubstr(R"(did you mean "setAnimation"?)"),
                    HasSubstr("variables"), HasSubstr(R"(:9: warning: figure "gone.png" not found)"),
                    HasSubstr(R"(no clip "run")")));
    EXPECT_EQ(load_scene_bytes(script, "game/scene/s.txt", options)->duration, 0ms);
}

TEST_F(Scenes, MistakesNameTheLine) {
    EXPECT_THAT(
        complaints(
            with_a +
            "setTransform:{\"rotation\": -1} -target=a\nsetTempAnimation:[{\"duration\":\"1\"}] -target=a\nwait:soon\n"
            "changeBg:blue.png -duration=-1\nchangeFigure:red.png -id=stage-main\nsetAnimation:broken "
            "-target=a\nwait:1e30"),
        ElementsAre(AllOf(StartsWith("game/scene/s.txt:2: warning: not valid JSON"), HasSubstr("a blank and a minus")),
                    StartsWith("game/scene/s.txt:3: warning: $[0].duration"), HasSubstr(":4: warning: wait is ignored"),
                    HasSubstr(":5: warning: -duration is ignored"), HasSubstr(":6: error:"),
                    StartsWith("game/animation/broken.json: error:"), HasSubstr(":8: error: the scene lasts")));
}

TEST_F(Scenes, LimitsAreKept) {
    std::string script = with_a;
    for (int i = 0; i < 257; ++i) script += "setAnimation:rise -target=a -parallel -next\n";
    EXPECT_THAT(complaints(script), ElementsAre(HasSubstr(":258: error: \"a\" has more animations at once")));
    options.limits.frames = 10;
    EXPECT_THAT(complaints(script), ElementsAre(HasSubstr("more actions than the limit frames=10")));
}

}  // namespace
}  // namespace kineo::test
