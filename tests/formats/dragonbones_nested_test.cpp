#include <chrono>
#include <random>

#include "dragonbones_fixture.hpp"
#include "kineo/formats/library.hpp"
#include "kineo/model/asset_builder.hpp"
#include "kineo/world/world.hpp"

namespace kineo::test::dragonbones {
namespace {

/// In each clip its arm is at a y of its own, and at an x of 10 more than ten times the clip's time.
std::string torch(std::string_view seconds_of_glow = "4") {
    const auto clip = [](std::string_view name, std::string_view y, std::string_view seconds, std::string_view rest) {
        const std::string frames = std::string{seconds} + "0";
        return R"({"name":")" + std::string{name} + R"(","duration":)" + frames + std::string{rest} +
               R"(,"bone":[{"name":"arm","translateFrame":[{"tweenEasing":0,"duration":)" + frames + R"(,"y":)" +
               std::string{y} + R"(},{"x":)" + frames + R"(,"y":)" + std::string{y} + "}]}]}";
    };
    return armature(R"("animation":[)" + clip("glow", "1", seconds_of_glow, R"(,"playTimes":0)") + "," +
                        clip("run", "2", "4", R"(,"playTimes":0)") + "," +
                        clip("flare", "3", "1", R"(,"frame":[{"duration":10},{"action":"glow"}])") + "]",
                    R"({"name":"glove"})", "torch");
}

/// Its hand holds the torch, or else a fist.
std::string torch_bearer(std::string_view transform = "{}") {
    return armature(
        R"("animation":[{"name":"idle","duration":10,"playTimes":0},{"name":"sit","duration":10},
        {"name":"run","duration":10,"playTimes":0},
        {"name":"juggle","duration":10,"playTimes":0,"slot":[{"name":"hand","displayFrame":[
            {"duration":2},{"duration":3,"value":1},{"duration":2},{"actions":[{"gotoAndPlay":"flare"}]}]}]},
        {"name":"swap","duration":10,"zOrder":{"frame":[{"zOrder":[0,1]}]},
         "slot":[{"name":"hand","colorFrame":[{"value":{"aM":50}}]}]}])",
        R"({"type":"armature","name":"torch","transform":)" + std::string{transform} + R"(},{"name":"fist"})");
}

/// The torch's clip, as its y, and the time in it.
std::vector<float> torch_of(const SkeletonPlayer& player) {
    const Affine arm = bone_of(player, "hand/arm");
    return {arm.ty, (arm.tx - 20) / 10};
}

class DragonBonesNested : public DragonBones {
protected:
    Asset asset = clean(torch_bearer() + "," + torch());
};

TEST_F(DragonBonesNested, IsPlacedTintedAndOrderedByItsHost) {
    EXPECT_THAT(drawn(played(asset, 0)), ElementsAre("hand/hand=glove", "hand/hat=cap", "hat=cap"));
    const SkeletonPlayer swapped = played(asset, 0, "swap");
    EXPECT_THAT(drawn(swapped), ElementsAre("hat=cap", "hand/hand=glove", "hand/hat=cap"));
    EXPECT_EQ(pose_of(swapped).shown().colors[3].light[3], 0.5F);
    EXPECT_EQ(pose_of(swapped).local.colors[3].light[3], 1);
    const Affine arm = bone_of(played(clean(torch_bearer(R"({"rotate":90,"scX":2})") + "," + torch()), 0), "hand/arm");
    EXPECT_THAT((std::vector{arm.tx, arm.ty}), near({9, 20}));
}

TEST_F(DragonBonesNested, KeepsItsClockThroughItsHostsLoopsAndClips) {
    SkeletonPlayer player = played(asset, 1.5);
    EXPECT_THAT(torch_of(player), near({1, 1.5F}));
    player.play("sit");
    player.advance(2.0);
    EXPECT_THAT(torch_of(player), near({1, 3.5F}));
}

TEST_F(DragonBonesNested, StartsTheClipNamedLikeItsHostsAtOnce) {
    SkeletonPlayer player = played(asset, 1.5);
    player.play("run", {.fade = 0.2});
    EXPECT_THAT(torch_of(player), near({2, 0}));
    player.advance(0.5);
    player.play("run", {.restart = true});
    player.advance(0.25);
    EXPECT_THAT(torch_of(player), near({2, 0.75F}));
}

TEST_F(DragonBonesNested, BeginsAgainWhenShownAndFollowsPlays) {
    EXPECT_THAT(drawn(played(asset, 0.3, "juggle")), ElementsAre("hand=fist", "hat=cap"));
    EXPECT_EQ(bone_of(played(asset, 0.3, "juggle"), "hand/arm").a, 0);
    EXPECT_THAT(torch_of(played(asset, 0.6, "juggle")), near({1, 0.1F}));
    EXPECT_THAT(torch_of(played(asset, 1.1, "juggle")), near({3, 0.4F}));

    SkeletonPlayer player = played(asset, 0.8, "juggle");
    player.play("idle");
    player.advance(1.0);
    EXPECT_THAT(torch_of(player), near({1, 0.1F}));  // The flare has led back to the glow.
    player.set_attachment("hand", "fist");
    player.advance(0.5);
    player.reset_attachment("hand");
    EXPECT_THAT(torch_of(player), near({1, 0}));
}

TEST_F(DragonBonesNested, ItsClipsPlayOnTracksToo) {
    SkeletonPlayer player = played(asset, 1.5);
    ASSERT_TRUE(player.play("hand/run", {.track = 1}));
    player.advance(0.5);
    EXPECT_THAT(torch_of(player), near({2, 0.5F}));
    player.clear(1);
    EXPECT_THAT(torch_of(player), near({1, 2}));
}

TEST_F(DragonBonesNested, AnyCuttingOfTimeGivesTheSameState) {
    std::minstd_rand random{7};
    for (const double speed : {1.0, 0.37, 2.9, -1.3}) {
        SkeletonPlayer whole{asset};
        whole.set_speed(speed);
        whole.play("juggle", {.repeat = 3});
        whole.queue("run");
        const SkeletonPlayer start = whole;
        SkeletonPlayer cut = whole;
        Flicks total{};
        for (int step = 0; step < 60; ++step) {
            const Flicks dt{step % 2 == 0 ? 70'560'000 : static_cast<std::int64_t>(random() % 200'000'000)};
            cut.advance(dt);
            whole = start;
            whole.advance(total += dt);
            ASSERT_TRUE(cut.state() == whole.state()) << "speed " << speed << ", step " << step;
        }
    }
}

TEST_F(DragonBonesNested, SeeksAndSurvivesAVeryLongStep) {
    SkeletonPlayer player = played(asset, 0.1, "juggle");
    player.seek(0.9);
    EXPECT_THAT(torch_of(player), near({3, 0.2F}));
    player = played(asset, 0);
    player.advance(std::chrono::hours{24 * 365} + std::chrono::seconds{1});
    EXPECT_THAT(torch_of(player), near({1, 1}));
}

TEST_F(DragonBonesNested, PlaysSeeksAndSavesInAWorld) {
    World world;
    const SpriteId id = world.add(asset, {.clip = "juggle"});
    world.advance(0.9);
    const SkeletonPlayer alone = played(asset, 0.9, "juggle");
    ASSERT_FALSE(alone.state().nested.empty());
    EXPECT_TRUE(world.skeleton(id)->state().nested == alone.state().nested);

    const Catalog catalog = Catalog{}.add("hero", asset);
    World restored;
    ASSERT_TRUE(restored.restore(*world.save(catalog), catalog));
    EXPECT_TRUE(restored.skeleton(id)->state().nested == alone.state().nested);

    world.stop(id);
    EXPECT_TRUE(world.skeleton(id)->state().nested.empty());
    world.seek(id, 0.9);
    EXPECT_TRUE(world.skeleton(id)->state().nested == alone.state().nested);
}

TEST_F(DragonBonesNested, GoesOnInAWorldAfterItsHostsClipEnds) {
    World world;
    const SpriteId id = world.add(asset, {.clip = "sit"});
    for (const float seconds : {1.0F, 2.0F, 3.0F}) {
        world.advance(1.0);
        EXPECT_FLOAT_EQ((*world.placed(id).skeleton())[asset.skeleton()->find_bone("hand/arm")].tx, 20 + 10 * seconds);
    }
}

TEST_F(DragonBonesNested, BeginsWhenATrackClearsHoweverTimeIsCut) {
    const Asset hiding = clean(armature(R"("animation":[{"name":"hide","duration":10,
        "slot":[{"name":"hand","displayFrame":[{"value":1}]}]}])",
                                        R"({"type":"armature","name":"torch"},{"name":"fist"})") +
                               "," + torch());
    SkeletonPlayer whole{hiding};
    whole.queue_clear(0);
    SkeletonPlayer cut = whole;
    whole.advance(1.5);
    for (int step = 0; step < 6; ++step) cut.advance(0.25);
    EXPECT_TRUE(cut.state() == whole.state());
    EXPECT_THAT(torch_of(whole), near({1, 0.5F}));
}

TEST_F(DragonBonesNested, ShowsAlikeUnderASharedClockAndAPlainPlayer) {
    World world;
    const SpriteId leader = world.add(asset);
    world.advance(0.5);
    DrawList expected;
    world.draw(expected);
    Player player{asset};
    player.advance(0.5);
    DrawList list;
    list.add(player.pose());
    EXPECT_EQ(list.bounds(), expected.bounds());

    const SpriteId layer = world.add(asset);
    world.attach(layer, leader, {.share_clock = true});
    EXPECT_EQ(world.placed(layer).skeleton()->world, world.placed(leader).skeleton()->world);
}

TEST_F(DragonBonesNested, ALonePlayerTakesALibrarysChanges) {
    SkeletonPlayer player{asset};
    const Asset longer = clean(torch_bearer() + "," + torch("8"));
    Changes{.assets = {{"hero", asset, longer}}}.apply_to(player);
    EXPECT_EQ(player.asset(), longer);
}

TEST_F(DragonBonesNested, IsSavedAndRestored) {
    const SkeletonPlayer player = played(asset, 0.9, "juggle");
    SkeletonPlayer restored{asset};
    ASSERT_TRUE(restored.restore(player.save()));
    EXPECT_TRUE(restored.state() == player.state());

    SkeletonState damaged = player.state();
    damaged.nested.resize(2);
    EXPECT_FALSE(restored.restore(damaged));
}

TEST_F(DragonBonesNested, PlaysOnThroughAReload) {
    Library library{{.files = &files}};
    ASSERT_TRUE(library.load_as("hero", "hero_ske.json"));
    SkeletonPlayer player = played(library.asset("hero"), 1.5);
    files.add("hero_ske.json", file_of(torch_bearer() + "," + torch("2")));
    std::ignore = library.reload();
    ASSERT_TRUE(player.rebind(library.asset("hero")));
    player.advance(1.0);
    EXPECT_THAT(torch_of(player), near({1, 0.5F}));

    ASSERT_TRUE(player.rebind(clean(torch_bearer() + "," + armature("", "", "torch"))));
    EXPECT_THAT(torch_of(player), near({0, 0}));
}

TEST_F(DragonBonesNested, KeepsItsClipsWhenMergedAfterOthers) {
    AssetBuilder builder{.clips = {{.name = "first", .frames = {{}}}}};
    builder.append(AssetBuilder::from(asset));
    const Result<Asset> merged = builder.build();
    ASSERT_TRUE(merged) << to_string(merged.diagnostics());
    EXPECT_THAT(torch_of(played(*merged, 0.5, "run")), near({2, 0.5F}));
}

TEST_F(DragonBonesNested, TheBuilderChecksIt) {
    const auto error_after = [&](const auto& change) {
        AssetBuilder builder = AssetBuilder::from(asset);
        if (builder.skeleton) change(builder.skeleton->nested.front());
        return to_string(builder.build().diagnostics());
    };
    EXPECT_THAT(error_after([](NestedSkeleton& n) { n.parent = NestedId{0}; }), HasSubstr("its parent"));
    EXPECT_THAT(error_after([](NestedSkeleton& n) { n.host = SlotId{2}; }), HasSubstr("its host"));
    EXPECT_THAT(error_after([](NestedSkeleton& n) { ++n.bones.count; }), HasSubstr("bones or slots"));
    EXPECT_THAT(error_after([](NestedSkeleton& n) { n.first_clip = ClipId{99}; }), HasSubstr("a clip"));
    EXPECT_THAT(error_after([](NestedSkeleton& n) { n.clips.count = 1; }), HasSubstr("a clip that it lacks"));
}

/// Each armature shows the next one this many times.
std::string tower(int levels, int copies) {
    std::string armatures;
    for (int level = 0; level < levels; ++level) {
        std::string displays = "null";
        for (int i = 0; i < copies; ++i)
            displays += R"(,{"type":"armature","name":")" + std::to_string(level + 1) + "\"}";
        armatures += armature("", displays, std::to_string(level)) + ",";
    }
    return file_of(armatures + armature("", "", std::to_string(levels)));
}

TEST_F(DragonBonesNested, HasLimits) {
    EXPECT_THAT(error_of(file_of(armature("", R"({"type":"armature","name":"hero"})"))), HasSubstr("contains itself"));
    EXPECT_EQ(warning_of(tower(32, 1)), "");
    EXPECT_THAT(error_of(tower(33, 1)), HasSubstr("more than 32 levels"));
    EXPECT_THAT(error_of(tower(30, 10)), HasSubstr("more than 10000 nested"));
    options.limits.parts = 2000;
    EXPECT_THAT(error_of(tower(3, 10)), HasSubstr("the limit parts=2000"));
}

}  // namespace
}  // namespace kineo::test::dragonbones
