#include <gtest/gtest.h>

#include <cmath>

#include "kineo/model/asset_builder.hpp"
#include "kineo/model/pose.hpp"

namespace kineo {
namespace {

using namespace std::chrono_literals;

Result<Asset> asset_with(const Motion& motion) {
    const FrameDraft frame{.duration = 100ms, .motion = std::make_shared<const Motion>(motion)};
    return AssetBuilder{.clips = {{.name = "move", .frames = {frame}}}}.build();
}

float x_at(const Motion& motion, float phase) { return Pose{*asset_with(motion), "move", 0, phase}.offset().x; }

/// It goes to 8, then to 4, and jumps to 100 at its end.
const KeyframeCurve<Vec2> zigzag{{0s, 1s, 2s, 2s}, {{}, {}, Curve::quadratic, {}}, {{0, 0}, {8, 0}, {4, 0}, {100, 0}}};

TEST(Motion, AFramePlaysItsPartOfACurveInEitherDirection) {
    EXPECT_EQ(x_at({0s, 2s, zigzag}, 0.25F), 4);
    EXPECT_EQ(x_at({0s, 2s, zigzag}, 0.75F), 7);
    EXPECT_EQ(x_at({0s, 2s, zigzag}, 1), 4);
    EXPECT_EQ(x_at({2s, 3s, zigzag}, 0), 100);
    EXPECT_EQ(x_at({2s, 0s, zigzag}, 0), 4);
    EXPECT_EQ(x_at({2s, 0s, zigzag}, 0.75F), 4);
    EXPECT_EQ(x_at({500ms, 1s, zigzag}, 0.5F), 6);
}

TEST(Motion, ACurveThatIsNotSafeToSampleIsRefused) {
    const auto builds_after = [](auto damage) {
        Motion motion{0s, 2s, zigzag};
        damage(motion);
        return static_cast<bool>(asset_with(motion));
    };
    EXPECT_TRUE(builds_after([](Motion&) {}));
    EXPECT_FALSE(builds_after([](Motion& motion) { motion.offset.eases.pop_back(); }));
    EXPECT_FALSE(builds_after([](Motion& motion) { motion.offset.values.pop_back(); }));
    EXPECT_FALSE(builds_after([](Motion& motion) { motion.offset.channels = 0; }));
    EXPECT_FALSE(builds_after([](Motion& motion) { motion.offset.times[0] = 5s; }));
    EXPECT_FALSE(builds_after([](Motion& motion) { motion.offset.times[0] = Flicks::min(); }));
    EXPECT_FALSE(builds_after([](Motion& motion) { motion.offset.values[1].x = NAN; }));
    EXPECT_FALSE(builds_after([](Motion& motion) { motion.end = Flicks::max(); }));
}

}  // namespace
}  // namespace kineo
