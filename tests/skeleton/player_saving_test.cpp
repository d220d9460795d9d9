#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <iterator>

#include "skeleton/puppet.hpp"

namespace kineo::test {
namespace {

using testing::HasSubstr;

struct SkeletonSaving : testing::Test, Puppet {
    SkeletonSaving() {
        player.wear({"winter"});
        player.set_attachment("hand", "open");
        player.set_root_bone("root", RootAxes::x);
        player.advance(300ms);
        player.play("Rest", {.fade = 400ms});
        player.queue("Land", {.fade = 50ms});
        player.play("Wave", {.track = 1, .repeat = 2});
        player.set_weight(1, 0.5F);
        player.advance(100ms);
        player.set_speed(1.5);
    }

    std::string error_with(const Asset& asset) const {
        SkeletonPlayer other{asset};
        const SkeletonState before = other.state();
        const Result<void> restored = other.restore(player.save());
        EXPECT_EQ(other.state(), before);
        return to_string(restored.diagnostics());
    }

    SkeletonPlayer player{with_clips().build()};
};

TEST_F(SkeletonSaving, SetBonesMirroringAndTheMovementScaleAreSavedAndRebound) {
    EXPECT_FALSE(player.set_bone_position("leg", {}));
    EXPECT_FALSE(player.set_bone_aim("arm", {NAN, 0}));
    ASSERT_TRUE(player.set_bone_aim("arm", {3, 50}));
    ASSERT_TRUE(player.set_bone_position("arm", {3, 4}));
    player.set_movement_scale({1, -1});
    player.play("Rest", {.mirrored = true});
    const Affine placed = world_of(player)[1];
    EXPECT_NEAR(placed.tx, 3, 1e-4);
    EXPECT_NEAR(placed.a, 0, 1e-4);

    SkeletonPlayer restored{build()};
    ASSERT_TRUE(restored.restore(player.save()));
    EXPECT_TRUE(restored.rebind(build()));
    EXPECT_EQ(restored.state(), player.state());
    EXPECT_TRUE(restored.reset_bone("arm"));
    EXPECT_NE(world_of(restored)[1], placed);
}

TEST_F(SkeletonSaving, TheKeptFileOfVersion1Restores) {
    std::ifstream file{KINEO_SAVED_PLAYERS "/version-1.bin", std::ios::binary};
    const std::vector<char> bytes{std::istreambuf_iterator<char>{file}, {}};
    std::ranges::reverse(builder.clips);
    SkeletonPlayer restored{build()};
    ASSERT_EQ(to_string(restored.restore(std::as_bytes(std::span{bytes})).diagnostics()), "");

    EXPECT_EQ(restored.clip_name(), "Rest");
    EXPECT_EQ(restored.time(), 70ms);
    EXPECT_EQ(restored.speed(), 1.5);
    EXPECT_EQ(restored.take_root_motion(), (Vec2{30, 0}));
    EXPECT_EQ(blended(restored).bones, blended(player).bones);
    EXPECT_EQ(blended(restored).attachments[0], glove);
    EXPECT_NEAR(world_of(restored)[2].b, world_of(player)[2].b, 1e-3);
    restored.advance(700ms);
    EXPECT_EQ(restored.clip_name(), "Land");
    EXPECT_EQ(restored.cycles(1), 2);
}

TEST_F(SkeletonSaving, FitsAClipThatWasEdited) {
    const auto restored = [&](const SkeletonPlayer& saved) {
        SkeletonPlayer now{build()};
        EXPECT_EQ(to_string(now.restore(saved.save()).diagnostics()), "");
        return now;
    };
    SkeletonPlayer waving{build()};
    waving.play("Wave");
    waving.advance(300ms);
    SkeletonPlayer done = waving;
    done.advance(1s);

    builder.clips[1].frames = event_frames(100ms);
    EXPECT_EQ(restored(waving).time(), 100ms);
    builder.clips[1].frames = event_frames(2s);
    EXPECT_EQ(restored(waving).time(), 300ms);
    EXPECT_EQ(restored(done).time(), 2s);
    EXPECT_TRUE(restored(done).finished());
    builder.clips[1].loop = true;
    SkeletonPlayer looping = restored(done);
    looping.advance(50ms);
    EXPECT_EQ(looping.time(), 450ms);
}

TEST_F(SkeletonSaving, SaysWhatTheAssetLacks) {
    skeleton.sets[1].name = skeleton.add_name("summer");
    EXPECT_THAT(error_with(build()), HasSubstr(R"(needs the attachment set "winter", which the asset lacks)"));
    builder.clips[2].name = "Fall";
    EXPECT_THAT(error_with(build()), HasSubstr(R"(needs the clip "Land")"));
}

TEST_F(SkeletonSaving, AStateOfAnotherAssetIsRefused) {
    builder.clips.resize(2);
    SkeletonPlayer other{build()};
    EXPECT_THAT(to_string(other.restore(player.state()).diagnostics()), HasSubstr("is of another asset"));
}

TEST_F(SkeletonSaving, BytesThatAreCutShortOrTooNewAreRefused) {
    std::vector<std::byte> saved = player.save();
    for (std::size_t size = 0; size < saved.size(); ++size) {
        EXPECT_FALSE(player.restore(std::span{saved}.first(size))) << size;
    }
    saved[0] = std::byte{2};
    EXPECT_THAT(to_string(player.restore(saved).diagnostics()), HasSubstr("unknown version 2"));
}

TEST_F(SkeletonSaving, DamagedBytesAreRefusedOrSafeToPlay) {
    const std::vector<std::byte> saved = player.save();
    for (std::size_t i = 0; i < 3 * saved.size(); ++i) {
        std::vector<std::byte> damaged = saved;
        damaged[i / 3] = std::array{std::byte{0}, std::byte{0x7F}, std::byte{0xFF}}[i % 3];
        SkeletonPlayer other = player;
        if (!other.restore(damaged)) {
            EXPECT_EQ(other.state(), player.state()) << i;
            continue;
        }
        other.advance(20ms);
        EXPECT_TRUE(std::isfinite(world_of(other)[2].tx)) << i;
        EXPECT_TRUE(other.restore(other.save())) << i;
    }
}

}  // namespace
}  // namespace kineo::test
