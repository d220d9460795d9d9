#include <gmock/gmock.h>

#include <filesystem>

#include "kineo/load/load.hpp"
#include "model/handles.hpp"
#include "model/session.hpp"
#include "support/scratch_folder.hpp"
#include "viewer/art.hpp"

namespace kineo::viewer {
namespace {

using testing::HasSubstr;

constexpr std::string_view body_sidecar = R"({"shapes": [{"name": "Body", "rect": [2, 2, 4, 4]}]})";

class Editing : public testing::Test {
protected:
    Editing() {
        folder.write("strip.png", test::strip_of({test::red, test::green, test::blue}));
        folder.write("lamp.achj", test::achj({test::chain("Off", {0}), test::chain("Cycle", {0, 1, 2})}));
        session.camera.resize({400, 300});
    }

    /// Opens the lamp, on the middle frame of Cycle.
    void start(std::string_view text = body_sidecar) {
        if (!text.empty()) folder.write("lamp.kineo.json", text);
        session.open(folder.path("lamp.achj"));
        session.select_neighbour(1);
        session.playback.step(1);
        ASSERT_TRUE(session.start_editing());
    }

    Editor& editor() {
        session.sync_editor();
        return *session.editor();
    }

    void drag(Vec2 from, Vec2 by, Scope scope = Scope::all) {
        editor().scope = scope;
        ASSERT_TRUE(editor().grab(from, 0.5F));
        editor().drag(by * 0.5F);
        editor().drag(by);
        editor().release();
    }

    /// Each frame's shapes, by name and left edge; Off's frame comes first.
    static std::string shapes_of(const Asset& asset) {
        std::string text;
        for (const Clip& clip : asset.clips()) {
            for (const Frame& frame : asset.frames(clip)) {
                text += '|';
                for (const Shape& shape : asset.shapes(frame))
                    text += fmt::format("{}{:g}", shape.name, shape.center.x - shape.half_size.x);
            }
        }
        return text;
    }

    std::string shapes() { return shapes_of(editor().preview()); }
    std::string text() { return editor().file().sidecar().to_text(); }
    [[nodiscard]] std::string on_disk() const { return *read_file(folder.path("lamp.kineo.json")); }
    [[nodiscard]] Asset loaded() const { return *load(folder.path("lamp.achj")); }

    test::ScratchFolder folder;
    Session session;
};

TEST_F(Editing, ADragReachesItsScopeAndKeepsWhatFramesHaveOfTheirOwn) {
    start();
    drag({4, 4}, {1.2F, 0}, Scope::frame);
    EXPECT_EQ(shapes(), "|Body2|Body2|Body3|Body2");
    drag({4, 4}, {2, 0}, Scope::clip);
    EXPECT_EQ(shapes(), "|Body2|Body4|Body5|Body4");
    drag({7, 4}, {-1, 0}, Scope::all);
    EXPECT_EQ(shapes(), "|Body1|Body3|Body4|Body3");
    EXPECT_EQ(session.playback.player().frame(), 1);
    ASSERT_TRUE(session.save());
    EXPECT_EQ(shapes_of(loaded()), shapes());
}

TEST_F(Editing, ARangeIsSplitAndJoinedAgain) {
    start(R"({"clips": {"Cycle": {"shapes": [{"name": "Hit", "frames": "1-2", "rect": [2, 2, 4, 4], "_by": "me"}]}}})");
    const std::string before = text();
    drag({4, 4}, {1, 0}, Scope::frame);
    EXPECT_EQ(shapes(), "|||Hit3|Hit2");
    drag({4, 4}, {-1, 0}, Scope::frame);
    EXPECT_EQ(text(), before);
    drag({4, 4}, {1, 0}, Scope::all);
    EXPECT_EQ(shapes(), "|||Hit3|Hit3");
}

TEST_F(Editing, OneOfSeveralShapesOfANameMoves) {
    start(R"({"shapes": [{"name": "B", "rect": [1, 1, 8, 8]}, {"name": "B", "rect": [3, 3, 2, 2]}]})");
    drag({4, 4}, {1, 0}, Scope::frame);
    EXPECT_EQ(shapes(), "|B1B3|B1B3|B1B4|B1B3");
}

TEST_F(Editing, RemovingAndRenamingLeaveOtherFramesAsTheyWere) {
    start();
    drag({4, 4}, {}, Scope::frame);
    EXPECT_FALSE(session.unsaved()) << "a click is no edit";
    editor().remove();
    EXPECT_EQ(shapes(), "|Body2|Body2||Body2");
    editor().undo();
    drag({4, 4}, {}, Scope::clip);
    editor().rename("Hurt");
    EXPECT_EQ(shapes(), "|Body2|Hurt2|Hurt2|Hurt2");
    editor().remove();
    EXPECT_EQ(shapes(), "|Body2|||");
}

TEST_F(Editing, ADragIsOneStep) {
    start();
    drag({4, 4}, {4, 0});
    editor().nudge({1, 0});
    editor().undo();
    EXPECT_EQ(shapes(), "|Body6|Body6|Body6|Body6");
    editor().undo();
    EXPECT_FALSE(session.unsaved());
    EXPECT_FALSE(editor().file().can_undo());

    ASSERT_TRUE(editor().grab({4, 4}, 0.5F));
    editor().drag({3, 0});
    editor().drag({});
    editor().release();
    editor().redo();
    EXPECT_EQ(shapes(), "|Body6|Body6|Body6|Body6") << "a drag that comes back keeps what can be redone";
}

TEST_F(Editing, HandlesResize) {
    start();
    drag({4, 4}, {});
    drag({6, 6}, {3, -6});
    EXPECT_THAT(text(), HasSubstr(R"("rect": [2, 0, 7, 2])"));
    for (const ShapeKind kind : {ShapeKind::circle, ShapeKind::polygon}) {
        editor().add_shape(kind);
        const std::vector<Vec2> before = handles_of(*editor().selected_shape());
        drag(before[0], {2, 0});
        EXPECT_EQ(handles_of(*editor().selected_shape())[0], (before[0] + Vec2{2, 0}));
    }
    EXPECT_EQ(editor().selected_shape()->name, "Shape2");
}

TEST_F(Editing, MovingTheOriginLeavesTheRestWhereItIsSeen) {
    start();
    const auto seen = [&] {
        return session.camera.matrix() *
               editor().preview().shapes(editor().preview().frames(editor().preview().clips()[0])[0])[0].center;
    };
    const Vec2 before = seen();
    drag({0, 0}, {-4, 8});
    EXPECT_THAT(text(), HasSubstr(R"("origin": [-4, 8])"));
    EXPECT_THAT(text(), HasSubstr(R"("rect": [2, 2, 4, 4])"));
    EXPECT_EQ(seen(), before);
}

TEST_F(Editing, PointsEventsAndEndingsReachTheGame) {
    start("");
    editor().scope = Scope::frame;
    editor().add_point();
    editor().rename("hand");
    editor().nudge({3, 0});
    editor().set_behind(true);
    editor().turn(90);
    editor().add_event({"step", "a \"soft\" one"});
    editor().set_next("Off");
    ASSERT_TRUE(session.save());
    EXPECT_FALSE(session.unsaved());
    EXPECT_THAT(on_disk(), HasSubstr(R"("file": "lamp.achj")"));

    const Pose pose{loaded(), "Cycle", 1};
    ASSERT_NE(pose.find_point("hand"), nullptr);
    EXPECT_EQ(pose.find_point("hand")->matrix.tx, 3);
    EXPECT_NEAR(pose.find_point("hand")->matrix.b, 1, 1e-6);
    EXPECT_TRUE(pose.find_point("hand")->behind);
    EXPECT_THAT(pose.asset().events(pose.frame_data()), testing::ElementsAre(FrameEvent{"step", "a \"soft\" one"}));
    EXPECT_EQ(pose.asset().clips()[1].next, ClipId{0});
    EXPECT_FALSE(pose.asset().clips()[1].loop);
    editor().set_loop(true);
    EXPECT_TRUE(editor().preview().clips()[1].loop);
}

TEST_F(Editing, AnEventIsRemovedFromOneFrameOfItsRange) {
    start(R"({"clips": {"Cycle": {"events": [{"name": "hum", "frames": "0-2"}]}}})");
    editor().remove_event({"hum"});
    EXPECT_THAT(text(), testing::ContainsRegex(R"("frames": 0.*"frames": 2)"));
    EXPECT_FALSE(editor().owns_event("hum"));
}

TEST_F(Editing, TheArtsOwnShapeMovesButStays) {
    AssetBuilder builder;
    builder.clips.push_back(
        {.name = "A", .frames = {{.duration = std::chrono::seconds{1}}, {.duration = std::chrono::seconds{1}}}});
    builder.clips[0].frames[1].shapes.push_back({.name = "Own", .center = {4, 4}, .half_size = {1, 1}});
    const Asset art = *builder.build();
    const Target target{ClipId{0}, 1, Scope::all, "Own"};
    Sidecar sidecar;
    EXPECT_FALSE(has_entry<Sidecar::ShapeEntry>(sidecar, art, target));
    change_entry<Sidecar::ShapeEntry>(sidecar, art, target,
                                      [](Sidecar::ShapeEntry& entry) { entry.shape.center.x += 2; });
    ASSERT_TRUE(sidecar.apply(builder));
    EXPECT_EQ(shapes_of(*builder.build()), "||Own5");
}

TEST_F(Editing, EditsSurviveAReloadOfTheArtEvenOneThatLacksTheirClip) {
    start();
    drag({4, 4}, {1, 0}, Scope::clip);
    folder.write("lamp.achj", test::achj({test::chain("Off", {0})}));
    ASSERT_TRUE(session.refresh());
    EXPECT_THAT(to_string(session.diagnostics()), HasSubstr(R"(no clip "Cycle")"));
    folder.write("lamp.achj", "{");
    ASSERT_TRUE(session.refresh());
    folder.write("lamp.achj", test::achj({test::chain("Cycle", {0, 1})}));
    ASSERT_TRUE(session.refresh());
    EXPECT_EQ(shapes_of(session.playback.player().asset()), "|Body3|Body3");
    EXPECT_TRUE(session.unsaved());
    EXPECT_TRUE(session.diagnostics().empty());
}

TEST_F(Editing, AChangeOnDiskIsTakenOnlyIfNothingIsLost) {
    start();
    folder.write("lamp.kineo.json", R"({"shapes": [{"name": "A", "rect": [2, 2, 4, 4]}]})");
    ASSERT_TRUE(session.refresh());
    drag({4, 4}, {1, 0});
    const std::string theirs = R"({"shapes": [{"name": "Theirs", "rect": [2, 2, 4, 4]}]})";
    folder.write("lamp.kineo.json", theirs);
    EXPECT_THAT(to_string(session.save().diagnostics()), HasSubstr("changed on disk"))
        << "before the viewer has looked";
    ASSERT_TRUE(session.refresh());
    EXPECT_EQ(on_disk(), theirs);
    EXPECT_EQ(shapes(), "|A3|A3|A3|A3");

    ASSERT_TRUE(editor().revert());
    EXPECT_THAT(shapes(), HasSubstr("Theirs"));
    editor().undo();
    EXPECT_EQ(shapes(), "|A3|A3|A3|A3");
}

TEST_F(Editing, ASidecarWithErrorsIsOverwrittenOnlyOnRequest) {
    start();
    folder.write("lamp.kineo.json", "{oops");
    ASSERT_TRUE(session.refresh());
    EXPECT_TRUE(editor().file().conflict());
    EXPECT_FALSE(editor().revert());
    EXPECT_FALSE(session.save());
    EXPECT_EQ(on_disk(), "{oops");
    ASSERT_TRUE(session.save(true));
    EXPECT_EQ(shapes_of(loaded()), "|Body2|Body2|Body2|Body2");
    EXPECT_TRUE(session.diagnostics().empty());
}

TEST_F(Editing, AFailedSaveSaysSoAndKeepsTheEdits) {
    start();
    drag({4, 4}, {1, 0});
    std::filesystem::permissions(folder.path("lamp.kineo.json"), std::filesystem::perms::owner_read);
    EXPECT_THAT(to_string(session.save().diagnostics()), HasSubstr("read-only"));
    EXPECT_EQ(on_disk(), body_sidecar);
    std::filesystem::remove(folder.path("lamp.kineo.json"));
    folder.write("lamp.kineo.json/in the way", "");
    EXPECT_FALSE(session.save(true));
    EXPECT_TRUE(session.unsaved());
}

TEST_F(Editing, AnotherFileWaitsForAnAnswer) {
    start();
    drag({4, 4}, {1, 0});
    session.open(folder.path("strip.png"));
    ASSERT_NE(session.waiting(), nullptr);
    session.forget_waiting();
    EXPECT_EQ(session.content()->name(), "lamp.achj");
    EXPECT_TRUE(session.unsaved());

    session.open(folder.path("lamp.kineo.json"));
    ASSERT_TRUE(session.save());
    session.open_waiting();
    EXPECT_EQ(session.editor(), nullptr);
    ASSERT_TRUE(session.start_editing());
    EXPECT_EQ(shapes(), "|Body3|Body3|Body3|Body3");
}

TEST_F(Editing, AnotherFilesSidecarIsLeftAlone) {
    folder.write("lamp.png", test::strip_of({test::red}));
    folder.write("lamp.kineo.json", R"({"file": "lamp.png"})");
    session.open(folder.path("lamp.achj"));
    EXPECT_THAT(to_string(session.start_editing().diagnostics()), HasSubstr("for another file"));
}

TEST_F(Editing, TheGridIsSavedWithWhatIsPlacedOnIt) {
    session.open(folder.path("strip.png"));
    session.set_grid(ImageGrid{{16, 16}});
    ASSERT_TRUE(session.start_editing());
    session.set_grid(ImageGrid{{8, 16}});
    EXPECT_EQ(editor().preview().clips()[0].frames.count, 6);
    editor().undo();
    editor().add_shape(ShapeKind::rectangle);
    ASSERT_TRUE(session.save());
    EXPECT_EQ(shapes_of(*load(folder.path("strip.png"))), "|Shape4|Shape4|Shape4");
}

TEST_F(Editing, ARigsSidecarGoesInItsFolder) {
    session.open(KINEO_SAMPLES "/fox-rig");
    ASSERT_TRUE(session.start_editing());
    EXPECT_THAT(editor().file().sidecar().path, testing::EndsWith("fox-rig/Animation.kineo.json"));
}

TEST_F(Editing, TheSidecarsGraphOpensAndClosesWithItsArt) {
    folder.write("moods.json",
                 R"({"graphName": "g", "defaultState": "Cycle", "states": [{"name": "Cycle"}], "transitions": []})");
    folder.write("lamp.kineo.json", R"({"graph": "moods.json"})");
    session.open(folder.path("lamp.achj"));
    ASSERT_NE(session.graph(), nullptr) << to_string(session.diagnostics());
    EXPECT_EQ(session.playback.player().clip_name(), "Cycle");
    folder.write("lamp.kineo.json", "{}");
    ASSERT_TRUE(session.refresh());
    EXPECT_EQ(session.graph(), nullptr);
}

}  // namespace
}  // namespace kineo::viewer
