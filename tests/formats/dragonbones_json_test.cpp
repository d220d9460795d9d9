#include <cmath>
#include <numbers>

#include "dragonbones_fixture.hpp"
#include "kineo/formats/library.hpp"
#include "kineo/play/player.hpp"

namespace kineo::test::dragonbones {
namespace {

/// The arm slides 100 to the right in ten frames, with this easing.
std::string slide(std::string_view easing) {
    return armature(wave(R"("bone":[{"name":"arm","translateFrame":[{"duration":10)" + std::string{easing} +
                         R"(},{"duration":0,"x":100}]}])"));
}

constexpr std::string_view triangle =
    R"({"type":"mesh","name":"glove","vertices":[0,0,4,0,0,4],"uvs":[0,0,1,0,0,1],"triangles":[0,1,2])";

TEST_F(DragonBones, PlacesImagesByTheirPivotMarginsAndTransform) {
    EXPECT_THAT(corners_of(played(clean(armature()), 0)), near({0, -5, 20, -5, 20, 5, 0, 5}));
    const Asset asset = clean(armature("", R"({"name":"fist","pivot":{"x":0.5},"transform":{"y":"3"}})"));
    EXPECT_THAT(corners_of(played(asset, 0)), near({5, 5, 13, 5, 13, 11, 5, 11}));
    const Vec2 top_left = asset.skeleton()->pictures[0].uv_matrix * Vec2{};
    EXPECT_EQ(top_left, (Vec2{36, 4}));
    EXPECT_EQ(asset.name(), "hero");
    EXPECT_EQ(asset.format(), "DragonBones JSON");
}

TEST_F(DragonBones, FindsPagesInASeriesAndPrefersThePictureNamedLikeThePage) {
    files.add("two_tex_0.json", R"({"imagePath":"stale.png","SubTexture":[{"name":"glove","width":2,"height":2}]})");
    files.add("two_tex_0.png", png(4, 4));
    files.add("two_tex_1.json", R"({"imagePath":"sheet.png","SubTexture":[{"name":"cap","width":2,"height":2}]})");
    const Asset asset = load_clean("two_ske.json", file_of(armature()));
    ASSERT_EQ(asset.textures().size(), 2U);
    EXPECT_EQ(asset.textures()[0].path, "two_tex_0.png");
    EXPECT_THAT(messages("lone_ske.json", file_of(armature())), ElementsAre(HasSubstr("\"lone_tex.json\"")));
    EXPECT_THAT(lines(load("hero_tex.json", options)), ElementsAre(HasSubstr("DragonBones atlas")));
}

TEST_F(DragonBones, SortsBonesAndConstraintsByWhatTheyNeed) {
    const Asset asset = clean(R"({"name":"a","bone":[
        {"name":"eye","parent":"root","transform":{"x":10,"y":10}},
        {"name":"tip","parent":"stick","transform":{"x":10}}, {"name":"stick","parent":"root"},
        {"name":"goal","parent":"root","transform":{"y":50}}, {"name":"root"}],
        "ik":[{"name":"look","bone":"eye","target":"tip"},{"name":"point","bone":"stick","target":"goal"}]})");
    EXPECT_NEAR(bone_of(played(asset, 0), "tip").ty, 10, 1e-3);
    EXPECT_NEAR(bone_of(played(asset, 0), "eye").a, -1, 1e-3);
}

TEST_F(DragonBones, EasesOrHolds) {
    const auto x_at = [&](std::string_view easing) { return bone_of(played(clean(slide(easing)), 0.3)).tx - 10; };
    EXPECT_EQ(x_at(""), 0);
    EXPECT_EQ(x_at(R"(,"tweenEasing":"NaN")"), 0);
    EXPECT_NEAR(x_at(R"(,"tweenEasing":0)"), 30, 1e-3);
    EXPECT_NEAR(x_at(R"(,"tweenEasing":-1)"), 9, 1e-3);
    EXPECT_NEAR(x_at(R"(,"tweenEasing":0.5)"), 40.5, 1e-3);
    EXPECT_NEAR(x_at(R"(,"tweenEasing":2)"), 50 * (1 - std::cos(0.3 * std::numbers::pi)), 1e-3);
    // The curve is y = x³, and its table has points at 3/12 and 4/12.
    EXPECT_NEAR(x_at(R"(,"curve":[0.3333333,0,0.6666667,0])"), 100 * (0.4 / 64 + 0.6 / 27), 1e-2);
}

TEST_F(DragonBones, TurnsTheShortWayUnlessToldOtherwise) {
    const auto sine_halfway = [&](std::string_view clockwise) {
        const std::string keys = R"([{"duration":10,"tweenEasing":0,"clockwise":)" + std::string{clockwise} +
                                 R"(},{"duration":0,"rotate":300}])";
        return bone_of(played(clean(armature(wave(R"("bone":[{"name":"arm","rotateFrame":)" + keys + "}]"))), 0.5)).b;
    };
    EXPECT_NEAR(sine_halfway("0"), -0.5, 1e-4);
    EXPECT_NEAR(sine_halfway("1"), 0.5, 1e-4);
}

TEST_F(DragonBones, TweensBackToTheFirstKeyOnAllButTheLastPass) {
    const Asset asset = clean(armature(wave(R"("playTimes":2,"frame":[{"event":"go"}],"bone":[{"name":"arm","frame":[
        {"duration":5,"tweenEasing":0},{"duration":5,"tweenEasing":0,"transform":{"x":50}}]}])")));
    EXPECT_NEAR(bone_of(played(asset, 0.8)).tx, 30, 1e-3);
    EXPECT_NEAR(bone_of(played(asset, 1.8)).tx, 60, 1e-3);
    EXPECT_FALSE(played(asset, 1.9).finished());
    EXPECT_TRUE(played(asset, 2).finished());

    Player flipbook{asset};
    flipbook.advance(9.0);
    EXPECT_EQ(flipbook.cycles(), 2);
}

TEST_F(DragonBones, KeysDisplaysColoursAndTheDrawOrder) {
    const Asset asset = clean(armature(wave(R"("slot":[{"name":"hand",
        "displayFrame":[{"duration":4,"value":-1},{"value":7}],"colorFrame":[{"value":{"aM":50,"rO":51}}]}],
        "zOrder":{"frame":[{"duration":6},{"zOrder":[0,1]}]})"),
                                       R"({"name":"glove"},{"name":"fist"})"));
    EXPECT_THAT(drawn(played(asset, 0)), ElementsAre("hat=cap"));
    EXPECT_THAT(drawn(played(asset, 0.4)), ElementsAre("hand=fist", "hat=cap"));
    EXPECT_THAT(drawn(played(asset, 0.6)), ElementsAre("hat=cap", "hand=fist"));
    const SlotColors colors = pose_of(played(asset, 0)).shown().colors[0];
    EXPECT_THAT(colors.light, near({1, 1, 1, 0.5F}));
    EXPECT_THAT(colors.add, near({0.2F, 0, 0, 0}));
}

TEST_F(DragonBones, ASkinReplacesASlotsWholeList) {
    SkeletonPlayer player{clean(R"({"bone":[{"name":"b"}],"slot":[{"name":"s","parent":"b","displayIndex":1}],"skin":[
        {"slot":[{"name":"s","display":[{"name":"glove"},{"name":"fist"}]}]},
        {"name":"winter","slot":[{"name":"s","display":[{"name":"cap"}]}]}]})")};
    EXPECT_THAT(drawn(player), ElementsAre("s=fist"));
    ASSERT_TRUE(player.set_attachment("s", "glove"));
    EXPECT_THAT(drawn(player), ElementsAre("s=glove"));
    player.reset_attachment("s");
    ASSERT_TRUE(player.wear({"winter"}));
    EXPECT_THAT(drawn(player), ElementsAre("s=cap"));
}

TEST_F(DragonBones, DeformsPlainSharedAndWeightedMeshes) {
    const std::string dent = R"("ffd":[{"slot":"hand","name":"glove","frame":[{"offset":3,"vertices":[1,2]}]}])";
    const std::string plain = std::string{triangle} + "}";
    EXPECT_THAT(corners_of(played(clean(armature(wave(dent), plain)), 0)), near({10, 0, 14, 1, 12, 4}));

    const std::string sharer = R"({"type":"mesh","name":"fist","share":"glove","transform":{"scY":2}},)";
    EXPECT_THAT(corners_of(played(clean(armature(wave(dent), sharer + plain)), 0)), near({10, 0, 14, 2, 12, 8}));

    // It was bound while the arm was twice its size.
    const std::string weighted = std::string{triangle} + R"(,"slotPose":[1,0,0,1,0,0],
        "bonePose":[0,1,0,0,1,0,0, 1,2,0,0,2,0,0],"weights":[1,0,1, 1,1,1, 2,0,0.5,1,0.5]})";
    EXPECT_THAT(corners_of(played(clean(armature(wave(dent), weighted)), 0)), near({0, 0, 12, 0.5F, 6.5F, 3}));
}

TEST_F(DragonBones, ReportsEventsAndSoundsAndThenJumps) {
    const Asset asset = clean(armature(R"("animation":[{"name":"draw","duration":10,
        "frame":[{"duration":4},{"duration":3,"action":"aim","sound":"click"},{"event":"never"}],
        "slot":[{"name":"hand","displayFrame":[{"events":[{"name":"grip","ints":[3]}]}]}]},
        {"name":"aim","duration":10,"playTimes":0}])"));
    EXPECT_THAT(events(asset, "draw"), ElementsAre(R"(grip={"type":"event","bone":"arm","slot":"hand","ints":[3]})",
                                                   R"(click={"type":"sound"})"));
    const SkeletonPlayer player = played(asset, 0.5);
    EXPECT_EQ(player.clip_name(), "aim");
    EXPECT_EQ(player.time(), from_seconds(0.1));
}

constexpr std::string_view stances = R"("animation":[
    {"name":"low","duration":10,"playTimes":0,"bone":[{"name":"arm","translateFrame":[{"y":10}]}]},
    {"name":"high","duration":10,"playTimes":0,"fadeInTime":0.4,"bone":[{"name":"arm","translateFrame":[{"y":-30}]}]}])";

TEST_F(DragonBones, FadesByTheClipsOwnTimeUnlessGivenAnother) {
    const Asset asset = clean(armature(stances));
    EXPECT_EQ(bone_of(played(asset, 0, "high")).ty, -30);
    SkeletonPlayer own = played(asset, 0.1);
    SkeletonPlayer cut = own;
    own.play("high");
    own.advance(0.1);
    EXPECT_NEAR(bone_of(own).ty, 0, 1e-3);
    cut.play("high", {.fade = 0.0});
    EXPECT_EQ(bone_of(cut).ty, -30);
}

TEST_F(DragonBones, LayersClips) {
    SkeletonPlayer player{clean(armature(stances))};
    player.play("high", {.track = 1});
    player.set_weight(1, 0.5F);
    EXPECT_NEAR(bone_of(player).ty, -10, 1e-3);
    player.set_mode(1, LayerMode::add);
    EXPECT_NEAR(bone_of(player).ty, -5, 1e-3);
}

TEST_F(DragonBones, ChoosesAnArmatureAndListsTheOthers) {
    const std::string text = file_of(R"({"name":"empty"},)" + armature() + "," + armature("", "", "rival"));
    const auto names_in = [](const Asset& asset) {
        Lines names;
        for (const NameRef name : asset.skeleton()->armatures) names.emplace_back(asset.skeleton()->name(name));
        return names;
    };
    EXPECT_THAT(names_in(load_clean("hero_ske.json", text)), ElementsAre("hero", "empty", "rival"));
    Library library{{.files = &files}};
    ASSERT_TRUE(library.load_as("rival", "hero_ske.json", {.armature = "rival"}));
    EXPECT_EQ(names_in(library.asset("rival")).front(), "rival");
    options.armature = "nobody";
    EXPECT_THAT(error_of(text), HasSubstr(R"(no armature "nobody"; the armatures are "empty", "hero", "rival")"));
}

TEST_F(DragonBones, WarnsOfWhatItLeavesOut) {
    const auto warning_for = [&](std::string_view members, std::string_view displays = "") {
        return warning_of(file_of(armature(members, displays)));
    };
    EXPECT_THAT(warning_for("", R"({"name":"boot"})"), HasSubstr("no region \"boot\""));
    EXPECT_THAT(warning_for("", R"({"type":"armature","name":"pet"})"), HasSubstr("no armature \"pet\""));
    EXPECT_THAT(warning_for("", R"({"type":"path"})"), HasSubstr("type \"path\""));
    EXPECT_THAT(warning_for("", R"({"name":"glove","mask":true})"), HasSubstr("mask"));
    EXPECT_THAT(warning_for(R"("physics":[{}])"), HasSubstr("\"physics\""));
    EXPECT_THAT(warning_for(wave(R"("bone":[{"name":"leg"}])")), HasSubstr("no bone \"leg\""));
    EXPECT_THAT(warning_for(wave(R"("bone":[{"name":"arm","offset":0.5}])")), HasSubstr("has an offset"));
    EXPECT_THAT(warning_for(wave(R"("zOrder":{"frame":[{"zOrder":[0,-1]}]})")), HasSubstr("\"wave\": a draw order"));
}

TEST_F(DragonBones, RefusesWhatItCannotPlay) {
    const auto error_for = [&](std::string_view armatures) { return error_of(file_of(armatures)); };
    EXPECT_THAT(error_of(R"({"version":"3.0","armature":[]})"), HasSubstr("version \"3.0\""));
    EXPECT_THAT(error_for(""), HasSubstr("no armature"));
    EXPECT_THAT(error_for(R"({"bone":[{"name":"a","parent":"a"}]})"), HasSubstr("\"a\" is its own ancestor"));
    EXPECT_THAT(error_for(R"({"bone":[{"name":"a","type":"surface"}]})"), HasSubstr("surface"));
    EXPECT_THAT(error_for(R"({"slot":[{"name":"s","parent":"b"}]})"), HasSubstr("no bone \"b\""));
    EXPECT_THAT(error_for(armature(R"("ik":[{"name":"k","bone":"root","target":"arm"}])")), HasSubstr("\"k\" moves"));
    EXPECT_THAT(error_for(armature(R"("animation":[{"duration":100001}])")), HasSubstr("100001 frames"));
    EXPECT_THAT(error_for(armature("", std::string{triangle} + R"(,"weights":[1,0,1]})")), HasSubstr("slotPose"));
    EXPECT_THAT(error_for(armature("", R"({"type":"mesh","name":"glove","share":"x"})")), HasSubstr("no mesh \"x\""));
}

TEST_F(DragonBones, CountsCurveTablesAgainstTheLimit) {
    options.limits.parts = 1000;
    const std::string keys = R"([{"duration":90000,"curve":[0,0,1,1]},{"x":1}])";
    EXPECT_THAT(error_of(file_of(armature(R"("animation":[{"duration":90000,"bone":[{"name":"arm","translateFrame":)" +
                                          keys + "}]}]"))),
                HasSubstr("the limit parts=1000"));
}

}  // namespace
}  // namespace kineo::test::dragonbones
