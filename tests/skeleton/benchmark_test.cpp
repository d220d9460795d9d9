#include <gtest/gtest.h>

#include "../bench/skeleton/kineo_skeletons.hpp"
#include "../bench/skeleton/plain_skeletons.hpp"
#include "support/allocations.hpp"

namespace kineo::bench {
namespace {

TEST(SkeletonBenchmark, BothSidesGiveTheSameVertices) {
    const Asset asset = Character::build();
    ASSERT_EQ(asset.skeleton()->bones.size(), 65U);
    KineoSkeletons ours{asset, 6, ClipId{0}, 2};
    PlainSkeletons plain{asset, 6};
    for (int tick = 0; tick < 70; ++tick) {
        const std::span<const Vec2> expected = plain.tick();
        const std::span<const Vec2> actual = ours.tick();
        ASSERT_EQ(actual.size(), 6U * (300 + 12 * 4));
        ASSERT_EQ(actual.size(), expected.size());
        for (std::size_t i = 0; i < actual.size(); ++i) {
            ASSERT_LT(std::hypot(actual[i].x - expected[i].x, actual[i].y - expected[i].y), 0.05) << tick << ", " << i;
        }
    }
}

TEST(SkeletonBenchmark, ASteadyTickAllocatesNothing) {
    KineoSkeletons ours{Character::build(), 3};
    ours.tick();
    const std::size_t before = test::allocations();
    for (int tick = 0; tick < 70; ++tick) ours.tick();
    EXPECT_EQ(test::allocations(), before);
}

TEST(SkeletonBenchmark, ACharacterTakesLessThanEightKilobytes) {
    KineoSkeletons ours{Character::build(), 1};
    ours.tick();
    const std::ptrdiff_t before = test::bytes_in_use();
    const auto copy = std::make_unique<SkeletonPlayer>(ours.first_player());
    const std::ptrdiff_t bytes = test::bytes_in_use() - before;
    RecordProperty("bytes", static_cast<int>(bytes));
    EXPECT_LT(bytes, 8192);
}

}  // namespace
}  // namespace kineo::bench
