#include <gmock/gmock.h>

#include <filesystem>

#include "model/export.hpp"
#include "model/session.hpp"
#include "model/ui_text.hpp"
#include "support/scratch_folder.hpp"
#include "viewer/art.hpp"

namespace kineo::viewer {
namespace {

using namespace std::chrono_literals;
using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

std::string sample(std::string_view name) { return fmt::format("{}/{}", KINEO_SAMPLES, name); }

std::string slide(int distance) {
    return fmt::format(
        R"({{"version": 2, "keyframes": [{{"time": 1000, "position": {{"x": {}}}, "ease": "linear"}}]}})", distance);
}

class Viewer : public testing::Test {
protected:
    Viewer() {
        folder.write("strip.png", strip_of({red, green, blue}));
        session.camera.resize({400, 300});
        session.open(folder.write("lamp.achj", achj({chain("Off", {0}), chain("Cycle", {0, 1, 2})})));
        session.select_neighbour(1);
    }

    [[nodiscard]] std::string report() const { return to_string(session.diagnostics()); }
    [[nodiscard]] Color first_texel() const { return session.pictures().begin()->second->at(0, 0); }

    ScratchFolder folder;
    Session session;
    Playback& playback = session.playback;
    const Player& player = playback.player();
};

TEST_F(Viewer, PlaysAtItsSpeedUntilPaused) {
    playback.set_speed(2);
    playback.advance(60ms);
    EXPECT_EQ(player.time(), 120ms);
    EXPECT_TRUE(playback.moving());
    playback.pause();
    playback.advance(60ms);
    EXPECT_EQ(player.time(), 120ms);
    EXPECT_FALSE(playback.moving());
}

TEST_F(Viewer, AClipOfOneFrameNeedsNoRedrawing) {
    session.select_neighbour(1);
    EXPECT_EQ(player.clip_name(), "Off");
    EXPECT_TRUE(playback.playing());
    EXPECT_FALSE(playback.moving());
}

TEST_F(Viewer, StepsWrapRoundAndPause) {
    playback.step(-1);
    EXPECT_EQ(player.frame(), 2);
    EXPECT_FALSE(playback.playing());
    playback.step(2);
    EXPECT_EQ(player.frame(), 1);
}

TEST_F(Viewer, StepsPassOverFramesOfNoLength) {
    session.open(folder.write("gap.achx", R"(<AnimationChainArraySave><AnimationChain><Name>A</Name>
        <Frame><TextureName>strip.png</TextureName><FrameLength>0.1</FrameLength></Frame>
        <Frame><TextureName>strip.png</TextureName><FrameLength>0</FrameLength></Frame>
        <Frame><TextureName>strip.png</TextureName><FrameLength>0.1</FrameLength></Frame>
        </AnimationChain></AnimationChainArraySave>)"));
    playback.step(1);
    EXPECT_EQ(player.frame(), 2);
    playback.step(-1);
    EXPECT_EQ(player.frame(), 0);
}

TEST_F(Viewer, WithoutLoopingItHoldsTheLastFrameAndPlaysAgainFromTheStart) {
    playback.advance(350ms);
    EXPECT_EQ(player.frame(), 0);
    playback.set_looping(false);
    playback.advance(300ms);
    EXPECT_EQ(player.frame(), 2);
    EXPECT_FALSE(playback.playing());
    playback.play();
    playback.advance(110ms);
    EXPECT_EQ(player.time(), 110ms);
}

TEST_F(Viewer, ScrubbingToTheEndShowsTheLastFrame) {
    playback.seek_clip(300ms);
    EXPECT_EQ(player.frame(), 2);
}

TEST_F(Viewer, AReloadKeepsTheClipTheTimeAndTheCamera) {
    playback.seek_clip(150ms);
    session.camera.pan({7, 9});
    const Affine view = session.camera.matrix();
    EXPECT_FALSE(session.refresh());

    folder.write("lamp.achj", achj({chain("Cycle", {2, 1, 0}), chain("New", {1}), chain("Off", {0})}));
    EXPECT_TRUE(session.refresh());
    EXPECT_EQ(player.asset().clips().size(), 3);
    EXPECT_EQ(player.clip_name(), "Cycle");
    EXPECT_EQ(player.time(), 150ms);
    EXPECT_FALSE(playback.playing());
    EXPECT_EQ(session.camera.matrix(), view);
    EXPECT_FALSE(session.refresh());
}

TEST_F(Viewer, ABrokenSaveLeavesTheLastGoodVersion) {
    const Asset good = player.asset();
    for (const char* text : {R"({"animationChains": [)", ""}) {
        folder.write("lamp.achj", text);
        EXPECT_TRUE(session.refresh());
        EXPECT_EQ(player.asset(), good);
        EXPECT_TRUE(session.outdated());
        EXPECT_THAT(report(), HasSubstr("lamp.achj"));
    }
    std::filesystem::remove(folder.path("lamp.achj"));
    EXPECT_TRUE(session.refresh());
    EXPECT_EQ(player.asset(), good);

    folder.write("lamp.achj", achj({chain("Mended", {0, 1})}));
    EXPECT_TRUE(session.refresh());
    EXPECT_EQ(player.clip_name(), "Mended");
    EXPECT_EQ(report(), "");
}

TEST_F(Viewer, ATextureIsReloadedOnceItIsValid) {
    const std::string repainted = strip_of({yellow, green, blue});
    folder.write("strip.png", repainted.substr(0, repainted.size() / 2));
    EXPECT_TRUE(session.refresh());
    EXPECT_EQ(first_texel(), red);
    EXPECT_THAT(report(), HasSubstr("strip.png"));

    folder.write("strip.png", repainted);
    EXPECT_TRUE(session.refresh());
    EXPECT_EQ(first_texel(), yellow);
    EXPECT_EQ(report(), "");
}

TEST_F(Viewer, AMissingTextureShowsWhenItArrives) {
    session.open(folder.write("other/lamp.achj", achj({chain("Late", {0})})));
    EXPECT_EQ(player.clip_name(), "Late");
    EXPECT_EQ(session.pictures().begin()->second, nullptr);
    folder.write("other/strip.png", strip_of({blue}));
    EXPECT_TRUE(session.refresh());
    EXPECT_EQ(first_texel(), blue);
}

TEST_F(Viewer, AFileThatDoesNotLoadOpensOnceItIsFixed) {
    session.open(folder.write("next.achj", "{"));
    EXPECT_EQ(player.clip_name(), "Cycle");
    EXPECT_FALSE(session.outdated());
    EXPECT_THAT(report(), HasSubstr("next.achj"));
    folder.write("next.achj", achj({chain("Next", {0})}));
    EXPECT_TRUE(session.refresh());
    EXPECT_EQ(player.clip_name(), "Next");
}

TEST_F(Viewer, AKeyframeFileMovesTheOpenClipAndReloads) {
    session.open(folder.write("slide.json", slide(100)));
    EXPECT_EQ(player.clip_name(), "Cycle");
    EXPECT_EQ(session.camera.framing().area.width, 116);
    playback.advance(500ms);
    EXPECT_EQ(playback.placement().properties.position.x, 50);
    EXPECT_EQ(player.frame(), 2);

    folder.write("slide.json", slide(40));
    EXPECT_TRUE(session.refresh());
    EXPECT_EQ(playback.placement().properties.position.x, 20);
    session.close_keyframes();
    EXPECT_EQ(playback.placement().properties.position.x, 0);
}

TEST_F(Viewer, AKeyframeTableAloneMovesAPlaceholderUntilAnAssetIsOpened) {
    Session alone;
    alone.open(sample("story/animation/animationTable.json"));
    alone.select_tween("bound");
    EXPECT_EQ(alone.playback.motion_length(), 700ms);
    EXPECT_EQ(alone.playback.player().clip_name(), "Stand-in");
    alone.open(sample("hero.achx"));
    EXPECT_EQ(alone.playback.motion_length(), 700ms);
    EXPECT_EQ(alone.playback.player().clip_name(), "Idle");
}

TEST(ViewerGraph, OpensItsAssetAndPicksItsClips) {
    Session session;
    session.open(sample("hero-graph.json"));
    Playback& playback = session.playback;
    ASSERT_NE(session.content(), nullptr);
    playback.animator().set("speed", 1.0);
    playback.advance(10ms);
    EXPECT_EQ(playback.player().clip_name(), "Walk");

    playback.enter("Attack");
    EXPECT_EQ(playback.player().clip_name(), "Attack");
    for (int tick = 0; tick < 10; ++tick) playback.advance(100ms);
    EXPECT_EQ(playback.animator().state(), "Walk") << "the jump keeps the speed";

    session.select(playback.player().asset().find("Hurt"));
    playback.advance(2s);
    EXPECT_EQ(playback.player().clip_name(), "Hurt");
    playback.follow_graph(true);
    EXPECT_EQ(playback.player().clip_name(), "Walk");
}

TEST_F(Viewer, AGraphIsCheckedAgainstTheOpenAssetAndLeavesWithIt) {
    session.open(sample("hero-graph.json"));
    EXPECT_EQ(session.content()->name(), "lamp.achj");
    EXPECT_THAT(report(), HasSubstr("Walk"));
    session.open(sample("hero.achx"));
    EXPECT_TRUE(playback.follows_graph());
    EXPECT_EQ(report(), "");
    session.open(sample("coin.achj"));
    EXPECT_EQ(session.graph(), nullptr);
    EXPECT_EQ(player.clip_name(), "Spin");
}

TEST_F(Viewer, ASceneTakesTheWholeStage) {
    session.open(folder.write("slide.json", slide(100)));
    folder.write("game/figure/strip.png", strip_of({green}));
    session.open(folder.write("game/scene/start.txt", "changeFigure:strip.png;\n"));
    ASSERT_NE(playback.scene(), nullptr) << report();
    EXPECT_EQ(session.keyframes(), nullptr);
    EXPECT_EQ(session.camera.framing().area, stage_area);
    playback.step(6);

    folder.write("game/figure/strip.png", strip_of({yellow}));
    EXPECT_TRUE(session.refresh());
    EXPECT_EQ(first_texel(), yellow);
    EXPECT_EQ(playback.motion_time(), 200ms);
}

TEST_F(Viewer, AGridIsForTheFirstFileOnly) {
    Session cut{{.grid = ImageGrid{{16, 16}}}};
    cut.open(folder.path("strip.png"));
    EXPECT_EQ(cut.playback.clip()->frames.count, 3);
    cut.open(folder.path("strip.png"));
    EXPECT_EQ(cut.playback.clip()->frames.count, 1);
    cut.set_grid(ImageGrid{{8, 8}});
    EXPECT_EQ(cut.playback.clip()->frames.count, 12);
}

TEST_F(Viewer, ARigIsSmoothAndItsSymbolsAreBakedOnDemand) {
    session.open(sample("fox-rig/"));
    EXPECT_EQ(session.content()->name(), "fox-rig");
    EXPECT_FALSE(session.camera.framing().pixel_art);
    session.select_symbol("cape");
    EXPECT_EQ(player.clip_name(), "cape");
    session.select_symbol("no such");
    EXPECT_THAT(report(), HasSubstr("no such"));
    session.select_symbol("sword");
    EXPECT_EQ(player.clip_name(), "sword");
}

TEST_F(Viewer, ExportsTheClipAsItIsOnTheStage) {
    folder.write("strip.png", "spoilt");
    session.refresh();
    playback.step(1);
    EXPECT_EQ(export_stem(session), "lamp-Cycle");
    ASSERT_TRUE((Export{session, {folder.path("out/#.png"), 2}}.finish()));
    EXPECT_EQ(*load_image(folder.path("out/0.png")), (Image{{32, 32}, red}));
    EXPECT_EQ(*load_image(folder.path("out/2.png")), (Image{{32, 32}, blue}));
    EXPECT_EQ(disk().list(folder.path("out")).size(), 3);
}

TEST_F(Viewer, ExportsTheKeyframesToo) {
    session.open(folder.write("slide.json", slide(100)));
    ASSERT_TRUE((Export{session, {folder.path("##.png"), 1, yellow}}.finish()));
    const Image last = *load_image(folder.path("30.png"));
    ASSERT_EQ(last.size(), (Size{116, 16}));
    EXPECT_EQ(last.at(0, 0), yellow);
    EXPECT_EQ(last.at(115, 0), green);
}

TEST_F(Viewer, AnExportSaysWhyItFails) {
    const auto failure = [&](const ExportSettings& settings) {
        return to_string(Export{session, settings}.finish().diagnostics());
    };
    EXPECT_THAT(failure({folder.path("a.mp4")}), HasSubstr("must end in"));
    EXPECT_THAT(failure({folder.path("a.gif"), 1e6}), HasSubstr("the limit image_pixels"));
    EXPECT_THAT(failure({folder.path("strip.png/a.gif")}), HasSubstr("error"));
}

TEST(ViewerCamera, FitsPixelArtAtAWholeZoom) {
    Camera camera;
    camera.resize({400, 300});
    camera.set_framing({{0, 0, 50, 70}, true});
    EXPECT_EQ(camera.zoom(), 3);
    camera.set_framing({{0, 0, 500, 160}, false});
    EXPECT_FLOAT_EQ(camera.zoom(), 0.64F);
    EXPECT_EQ((camera.matrix() * Vec2{0, 0}).x, 40);
}

TEST(ViewerCamera, ZoomsAboutThePointerAndThenStaysPut) {
    Camera camera;
    camera.resize({400, 300});
    camera.set_framing({{-40, -30, 80, 60}, true});
    ASSERT_EQ(camera.matrix() * (Vec2{10, 10}), (Vec2{240, 190}));
    camera.zoom_by(3, {240, 190});
    EXPECT_EQ(camera.zoom(), 8);
    EXPECT_EQ(camera.matrix() * (Vec2{10, 10}), (Vec2{240, 190}));
    camera.set_framing({{0, 0, 240, 240}, true});
    EXPECT_EQ(camera.zoom(), 8);
    camera.zoom_by(-1000, {});
    EXPECT_EQ(camera.zoom(), 1 / 64.F);
    camera.fit();
    EXPECT_EQ(camera.zoom(), 1);
}

TEST(ViewerText, SetsEachScriptInItsOwnOrder) {
    EXPECT_EQ(visual_order("走る Бег"), U"走る Бег");
    EXPECT_EQ(visual_order("a \u05D0\u05D1\u05D2"), U"a \u05D2\u05D1\u05D0");
    EXPECT_EQ(visual_order("\u0628\u0628"), U"\uFE90\uFE91") << "final, then initial";
    EXPECT_EQ(visual_order("a\xFF\n"), U"a\\xff\\x0a");
}

TEST(ViewerText, SearchesByWordsInAnyCase) {
    EXPECT_TRUE(matches("WalkLeft", "left wa"));
    EXPECT_TRUE(matches("Бег", "бЕ"));
    EXPECT_FALSE(matches("WalkLeft", "walk right"));
}

TEST(ViewerText, FindsAFontForWhatTheUsualOneLacks) {
    // With the fonts that scripts/setup installs, none but the CJK one has the second, and none has the third.
    std::vector<char32_t> covered;
    for (const FontChoice& font : choose_fonts({U'a', U'走', U'\U000E0FFF'}))
        covered.insert(covered.end(), font.characters.begin(), font.characters.end());
    EXPECT_THAT(covered, ElementsAre(U'a', U'走'));
}

}  // namespace
}  // namespace kineo::viewer
