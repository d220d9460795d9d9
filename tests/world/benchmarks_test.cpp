#include <gtest/gtest.h>

#include <cmath>

#include "../bench/playing/mixed_scene.hpp"

// The two sides of each benchmark do the same work. The plain loop's floats now and then put a change of frame on the
// other side of a tick, which is all that the tolerances allow for.
namespace kineo::test {
namespace {

const std::vector<bench::SpriteSetup> setups = bench::random_sprites(5000);

/// Of a million comparisons.
template <class Ours, class Plain, class Each>
std::size_t differing_frames(Ours& ours, Plain& plain, Each after_each_tick) {
    std::size_t differing = 0;
    for (int tick = 0; tick < 200; ++tick) {
        ours.tick();
        plain.tick();
        after_each_tick();
        for (std::size_t i = 0; i < setups.size(); ++i) differing += ours.frame(i) != plain.frame(i) ? 1 : 0;
    }
    return differing;
}

TEST(Benchmarks, TickShowsThePlainLoopsFrames) {
    bench::KineoSprites ours{setups};
    bench::PlainSprites plain{setups};
    EXPECT_LT(differing_frames(ours, plain, [] {}), 50);
}

TEST(Benchmarks, PlayersShowThePlainLoopsFrames) {
    bench::PlayerSprites ours{setups};
    bench::PlainSprites plain{setups};
    EXPECT_LT(differing_frames(ours, plain, [] {}), 50);
}

TEST(Benchmarks, TheMixedTickShowsThePlainLoopsFramesAndFiresItsEvents) {
    bench::KineoMixedSprites ours{setups};
    bench::PlainMixedSprites plain{setups};
    double our_events = 0;
    double plain_events = 0;
    const auto count_events = [&] {
        our_events += static_cast<double>(ours.events());
        plain_events += static_cast<double>(plain.events());
    };
    EXPECT_LT(differing_frames(ours, plain, count_events), 50);
    EXPECT_GT(plain_events, 30'000);
    EXPECT_NEAR(our_events, plain_events, 5);
}

TEST(Benchmarks, AFrameHasThePlainLoopsVertices) {
    bench::KineoSprites ours{setups};
    bench::PlainDrawnSprites plain{setups};
    ours.tick();
    plain.tick();
    const std::span<const Vertex> actual = ours.draw();
    const std::span<const Vertex> expected = plain.draw();
    ASSERT_EQ(actual.size(), expected.size());
    std::size_t differing = 0;
    for (std::size_t i = 0; i < actual.size(); ++i) differing += actual[i] != expected[i] ? 1 : 0;
    EXPECT_LE(differing, 4);
}

TEST(Benchmarks, ARigFrameWritesAsManyBytesAsAreCopied) {
    bench::KineoSprites rigs{setups, bench::rig_asset()};
    EXPECT_EQ(rigs.draw().size(), setups.size() * 4 * bench::rig_parts);
}

}  // namespace
}  // namespace kineo::test
