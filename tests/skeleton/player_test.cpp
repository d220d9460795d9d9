#include <gmock/gmock.h>

#include <optional>

#include "skeleton/puppet.hpp"
#include "support/allocations.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;

struct SkeletonPlaying : testing::Test, Puppet {
    /// The events of a step, each as its name, its track and its time in milliseconds.
    std::vector<std::string> step(Flicks dt) {
        player.advance(dt, events);
        std::vector<std::string> fired;
        for (const Event& event : events) {
            const std::string kind = event.kind == EventKind::finished ? "end " : "";
            fired.push_back(kind + std::string{event.name} + "/" + std::to_string(event.track) + "@" +
                            std::to_string(event.at / 1ms));
        }
        return fired;
    }

    [[nodiscard]] BoneTransform local(BoneId bone) const { return blended(player).bones.get(bone); }
    /// How far physics has turned the tail from the arm.
    [[nodiscard]] float tail_lag() const { return world_of(player)[2].b - world_of(player)[1].b; }

    SkeletonPlayer player{with_clips().build()};
    Events events;
};

TEST_F(SkeletonPlaying, StartsOnTheFirstClipAndRefusesUnknownNames) {
    const SkeletonState before = player.state();
    EXPECT_FALSE(player.play("Fly"));
    EXPECT_FALSE(player.queue("Fly"));
    EXPECT_FALSE(player.play("Wave", {.track = SkeletonPlayer::max_tracks}));
    EXPECT_FALSE(player.wear({"winter", "summer"}));
    EXPECT_FALSE(player.set_attachment("body", "fist"));
    EXPECT_FALSE(player.set_root_bone("wing"));
    EXPECT_EQ(player.state(), before);
    EXPECT_EQ(player.clip_name(), "Walk");
    EXPECT_EQ(player.clip(3), ClipId::none);
}

TEST_F(SkeletonPlaying, APlayerWithNoSkeletonIsSafe) {
    for (ClipDraft& clip : builder.clips) clip.timelines = {};
    for (const Asset& asset : {Asset{}, *builder.build()}) {
        player = SkeletonPlayer{asset};
        EXPECT_FALSE(player.set_attachment("hand", "fist"));
        player.play("Wave", {.fade = 1s});
        player.advance(0.1);
        EXPECT_TRUE(world_of(player).empty());
        EXPECT_TRUE(player.restore(player.save()));
    }
}

TEST_F(SkeletonPlaying, EventsOfAllTracksComeInTimeOrder) {
    player.play("Wave", {.track = 2});
    EXPECT_THAT(step(1s), ElementsAre("step/0@0", "Wave/2@0", "hello/2@250", "end Wave/2@400", "step/0@500",
                                      "lap/0@1000", "step/0@1000"));
    EXPECT_TRUE(player.finished(2));
    player = {};
    EXPECT_EQ(events[4].payload, "right");
}

TEST_F(SkeletonPlaying, AFadeBlendsBothClipsAndOnlyTheNewOneFires) {
    step(400ms);
    player.play("Wave", {.fade = 400ms});
    EXPECT_THAT(step(100ms), ElementsAre("Wave/0@0"));
    EXPECT_TRUE(player.fading());
    EXPECT_FLOAT_EQ(local(root).x, 50 * 0.75F);
    EXPECT_FLOAT_EQ(local(arm).y, 10);
    step(300ms);
    EXPECT_FALSE(player.fading());
    EXPECT_EQ(local(root).x, 0);
}

TEST_F(SkeletonPlaying, InterruptingAFadeDoesNotMoveThePose) {
    player.play("Wave", {.fade = 400ms});
    step(100ms);
    const BoneColumns before = blended(player).bones;
    player.play("Rest", {.fade = 200ms});
    EXPECT_EQ(blended(player).bones, before);
    step(100ms);
    EXPECT_FLOAT_EQ(local(arm).y, (40 * 0.5F - 20) / 2);
}

TEST_F(SkeletonPlaying, ChangingClipsEveryTickStaysSmooth) {
    player.play("Wave");
    for (int tick = 0; tick < 60; ++tick) {
        const float before = local(arm).y;
        player.play(tick % 2 == 0 ? "Rest" : "Wave", {.fade = 500ms});
        player.advance(1 / 60.0);
        EXPECT_NEAR(local(arm).y, before, 8) << tick;
    }
}

TEST_F(SkeletonPlaying, AHigherTrackFadesInAndOutOverTheLowerOnes) {
    player.play("Rest");
    player.play("Wave", {.track = 1, .fade = 200ms});
    player.queue_clear(1, 200ms);
    step(100ms);
    EXPECT_FLOAT_EQ(local(arm).y, 10);
    step(300ms);
    EXPECT_EQ(player.clip(1), ClipId::none);
    EXPECT_EQ(local(arm).y, 40);
    step(150ms);
    EXPECT_FLOAT_EQ(local(arm).y, -5);
    step(50ms);
    EXPECT_EQ(local(arm).y, -20);
}

TEST_F(SkeletonPlaying, TracksHaveAWeightAModeAndASpeed) {
    player.play("Rest");
    player.play("Wave", {.track = 1});
    player.set_weight(1, 0.5F);
    EXPECT_EQ(local(arm).y, 10);
    player.set_mode(1, LayerMode::add);
    EXPECT_EQ(local(arm).y, 0);
    player.set_weight(1, 0);
    EXPECT_EQ(blended(player).attachments[0], palm);
    player.set_speed(2);
    player.set_track_speed(1, 0.25);
    step(100ms);
    EXPECT_EQ(player.time(0), 140ms);
    EXPECT_EQ(player.time(1), 50ms);
}

TEST_F(SkeletonPlaying, QueuedClipsFollowInOrderAndALoopGoesOnWhileItFadesOut) {
    player.queue("Rest");
    player.queue("Wave", {.fade = 200ms});
    player.queue("Land", {.after_queued = true});
    step(1100ms);
    EXPECT_FLOAT_EQ(local(root).x, 5);
    EXPECT_THAT(step(1s), ElementsAre("hello/0@150", "end Wave/0@300", "Land/0@300", "end Land/0@600", "Rest/0@600"));
    for (int i = 0; i < 8; ++i) EXPECT_TRUE(player.queue("Wave", {.after_queued = true}));
    EXPECT_FALSE(player.queue("Wave", {.after_queued = true}));
}

TEST_F(SkeletonPlaying, PausingFreezesFadesAndPhysics) {
    player.play("Wave", {.fade = 1s});
    step(100ms);
    player.pause();
    SkeletonState expected = player.state();
    expected.clock += Flicks{1s}.count();
    step(1s);
    EXPECT_EQ(player.state(), expected);
}

TEST_F(SkeletonPlaying, ASwappedAttachmentOutlastsClipsAndFollowsTheSets) {
    player.play("Wave");
    EXPECT_TRUE(player.set_attachment("hand", "open"));
    EXPECT_EQ(blended(player).attachments[0], palm);
    EXPECT_TRUE(player.wear({"winter"}));
    EXPECT_EQ(blended(player).attachments[0], glove);
    EXPECT_TRUE(player.set_attachment("hand", ""));
    EXPECT_EQ(blended(player).attachments[0], AttachmentId::none);
    EXPECT_TRUE(player.reset_attachment("hand"));
    EXPECT_EQ(blended(player).attachments[0], knuckles);
}

TEST_F(SkeletonPlaying, RootMotionIsTakenOutOfThePoseAndCountsAcrossLoopsAndClips) {
    player.set_root_bone("root", RootAxes::x);
    step(2500ms);
    EXPECT_EQ(player.take_root_motion(), (Vec2{250, 0}));
    EXPECT_EQ(local(root).x, 0);
    EXPECT_EQ(local(root).y, -8);
    player.queue("Land");
    step(2s);
    EXPECT_EQ(player.take_root_motion(), (Vec2{80, 0}));
    player.play("Walk", {.backward = true});
    step(1500ms);
    EXPECT_EQ(player.take_root_motion(), (Vec2{-150, 0}));
}

TEST_F(SkeletonPlaying, PhysicsFeelsClipsEditsAndMoves) {
    step(100ms);
    EXPECT_NE(tail_lag(), 0);

    player.clear(0);
    player.reset_physics();
    step(100ms);
    EXPECT_NEAR(tail_lag(), 0, 1e-5);
    SkeletonPlayer still = player;

    player.move_physics({0, 20});
    step(50ms);
    EXPECT_GT(std::abs(tail_lag()), 0.01);

    int steps = 0;
    still.advance(50ms, [&](SkeletonPose& pose) { move_bone(pose, root, {0, static_cast<float>(++steps)}); });
    EXPECT_EQ(steps, 3);
    EXPECT_GT(std::abs(still.state().physics.bodies[0].turn.offset), 0.01);
}

TEST_F(SkeletonPlaying, AResetKeyPutsTheSpringsAtRest) {
    step(200ms);
    player.play("Land");
    step(99ms);
    EXPECT_GT(std::abs(tail_lag()), 0.01);
    step(1ms);
    EXPECT_NEAR(tail_lag(), 0, 1e-5);
}

TEST_F(SkeletonPlaying, AVeryLongStepIsExactAndReportsFewPasses) {
    builder.clips[3].loop = false;
    builder.clips[3].next = "Land";
    player = SkeletonPlayer{build()};
    player.set_root_bone("root");
    player.play("Land");
    player.play("Walk", {.track = 1});
    constexpr int rounds = 1'000'000;
    EXPECT_LT(step(rounds * 1300ms + 100ms).size(), 1000);
    EXPECT_EQ(player.time(), 100ms);
    EXPECT_EQ(player.cycles(1), 1'300'000);
    EXPECT_FLOAT_EQ(player.take_root_motion().x, 30.0F * rounds + 10);
}

TEST_F(SkeletonPlaying, RebindingKeepsEverythingByName) {
    player.wear({"winter"});
    player.set_attachment("hand", "open");
    player.play("Wave", {.track = 1});
    step(200ms);

    Puppet edited;
    edited.with_clips();
    std::ranges::reverse(edited.builder.clips);
    edited.builder.clips[3].frames = event_frames(2s);
    std::swap(edited.skeleton.sets[1], edited.skeleton.sets[2]);
    const PhysicsState springs = player.state().physics;
    EXPECT_TRUE(player.rebind(edited.build()));
    EXPECT_EQ(player.clip_name(), "Walk");
    EXPECT_EQ(player.time(), 400ms);
    EXPECT_EQ(player.clip_name(1), "Wave");
    EXPECT_EQ(blended(player).attachments[0], glove);
    EXPECT_EQ(player.state().physics, springs);

    AssetBuilder other{.clips = {{.name = "Only"}}};
    other.skeleton.emplace().add("only", Bone{});
    EXPECT_FALSE(player.rebind(*other.build()));
    EXPECT_EQ(player.clip_name(), "Only");
    EXPECT_EQ(player.clip(1), ClipId::none);
    EXPECT_TRUE(player.worn().empty());
    EXPECT_EQ(world_of(player).size(), 1);
}

TEST_F(SkeletonPlaying, ASteadyTickAndARollbackAllocateNothing) {
    player.wear({"winter"});
    player.set_root_bone("root");
    SkeletonPose pose;
    SkeletonPlayer snapshot;
    const auto play_a_while = [&] {
        for (int tick = 0; tick < 240; ++tick) {
            if (tick % 40 == 0) player.play("Wave", {.track = 1, .fade = 100ms, .restart = true});
            if (tick % 40 == 2) player.clear(1, 300ms);
            if (tick % 80 == 0) player.play("Land", {.fade = 200ms});
            if (tick % 80 == 30) player.play("Walk", {.fade = 200ms});
            player.advance(1 / 60.0, events);
            player.pose(pose);
            snapshot = player;
        }
    };
    play_a_while();
    const std::size_t before = allocations();
    play_a_while();
    EXPECT_EQ(allocations(), before);
}

TEST_F(SkeletonPlaying, AnInstanceIsSmall) {
    player.play("Wave", {.track = 1});
    step(100ms);
    const std::ptrdiff_t before = bytes_in_use();
    const std::optional copy{player};
    EXPECT_LT(sizeof(*copy) + static_cast<std::size_t>(bytes_in_use() - before), 1500);
}

}  // namespace
}  // namespace kineo::test
