#include <gmock/gmock.h>

#include "console.hpp"
#include "model/export.hpp"
#include "model/session.hpp"
#include "support/scratch_folder.hpp"
#include "viewer/art.hpp"

namespace kineo::viewer {
namespace {

using namespace std::chrono_literals;

class SkeletonViewer : public testing::Test {
protected:
    SkeletonViewer() {
        test::write_sledge(folder);
        session.open(folder.path("sledge.json"));
    }

    void SetUp() override {
        if (cli::has_cause(session.diagnostics(), Cause::unknown_format))
            GTEST_SKIP() << "this build has no such reader";
        ASSERT_TRUE(playback.is_skeleton()) << to_string(session.diagnostics());
    }

    [[nodiscard]] Vec2 root() const { return playback.skeleton_pose().world[0] * Vec2{}; }
    [[nodiscard]] float drawn_width() const {
        DrawList list;
        playback.draw(list);
        return list.bounds().width;
    }

    test::ScratchFolder folder;
    Session session;
    Playback& playback = session.playback;
};

TEST_F(SkeletonViewer, PlaysScrubsAndSteps) {
    EXPECT_TRUE(playback.moving());
    EXPECT_NEAR(session.camera.framing().area.width, 76, 2);
    playback.advance(1250ms);
    EXPECT_NEAR(root().x, 15, 1e-3);
    playback.seek_clip(500ms);
    EXPECT_NEAR(root().x, 30, 1e-3);
    playback.step(-16);
    EXPECT_NEAR(root().x, 58, 1e-3);
}

TEST_F(SkeletonViewer, WearsTheFirstSkinCombinesOthersAndKeepsThemOverAReload) {
    EXPECT_THAT(playback.skeleton_options().skins, testing::ElementsAre("red"));
    EXPECT_NEAR(drawn_width(), 16, 1e-3);
    session.set_skeleton_options({.skins = {"red", "flag", "gone"}});
    EXPECT_NEAR(drawn_width(), 32, 1e-3);
    playback.seek_clip(500ms);
    folder.write("sledge.json", *read_file(folder.path("sledge.json")) + " ");
    ASSERT_TRUE(session.refresh());
    EXPECT_NEAR(drawn_width(), 32, 1e-3);
    EXPECT_NEAR(root().x, 30, 1e-3);
}

TEST_F(SkeletonViewer, AFadeIsTheSamePlayedOrScrubbedAndStartsEachPass) {
    session.set_skeleton_options({.fade_from = "hover", .fade = 400ms});
    playback.advance(100ms);
    EXPECT_NEAR(root().y, -30, 1e-3);
    const Vec2 played = root();
    playback.advance(500ms);
    EXPECT_EQ(root().y, 0);
    playback.advance(500ms);
    EXPECT_EQ(root(), played);
    playback.seek_clip(100ms);
    EXPECT_EQ(root(), played);
}

TEST_F(SkeletonViewer, AGraphDrivesItWithItsFades) {
    session.open(folder.write("graph.json", R"({"graphName": "g", "defaultState": "slide",
        "parameters": [{"name": "up", "type": "bool"}], "states": [{"name": "slide"}, {"name": "hover"}],
        "transitions": [{"from": "slide", "to": "hover", "conditions": [{"parameter": "up"}], "transitionTime": 0.4}]})"));
    ASSERT_TRUE(playback.follows_graph()) << to_string(session.diagnostics());
    playback.animator().set("up", true);
    playback.advance(100ms);
    EXPECT_NEAR(root().y, -10, 1e-3);
}

TEST_F(SkeletonViewer, Exports) {
    ASSERT_TRUE((Export{session, {folder.path("out.png")}}.finish()));
    std::vector<std::string> names = disk().list(folder.path());
    std::erase_if(names, [](const std::string& name) { return !name.starts_with("out"); });
    std::ranges::sort(names);
    ASSERT_EQ(names.size(), 50);
    const Image first = *load_image(folder.path(names.front()));
    const Image last = *load_image(folder.path(names.back()));
    EXPECT_EQ(first.at(8, 8), test::red);
    EXPECT_EQ(last.at(8, 8).a, 0);
    EXPECT_EQ(last.at(66, 8), test::red);
}

}  // namespace
}  // namespace kineo::viewer
