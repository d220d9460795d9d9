#include "model/portable_math.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace kineo::detail::portable {
namespace {

TEST(PortableMath, DirectionIsTheCosineAndSine) {
    for (int i = -20'000; i <= 20'000; ++i) {
        const float angle = static_cast<float>(i) * (i % 2 == 0 ? 0.0007F : 0.3141F);
        ASSERT_NEAR(direction(angle).x, std::cos(double{angle}), 2e-7) << angle;
        ASSERT_NEAR(direction(angle).y, std::sin(double{angle}), 2e-7) << angle;
    }
}

TEST(PortableMath, AnglesOutOfRangeCountAsZero) {
    using Limits = std::numeric_limits<float>;
    for (const float angle : {0.F, 3e6F, -Limits::max(), Limits::infinity(), Limits::quiet_NaN()}) {
        EXPECT_EQ(direction(angle), (Vec2{1, 0}));
    }
}

TEST(PortableMath, AngleOfIsTheArcTangent) {
    for (int x = -70; x <= 70; ++x) {
        for (int y = -70; y <= 70; ++y) {
            ASSERT_NEAR(angle_of({static_cast<float>(x), static_cast<float>(y)}), std::atan2(y, x), 4e-7);
        }
    }
}

TEST(PortableMath, WrapsAnglesByWholeTurns) {
    EXPECT_EQ(wrap_angle(-3), -3);
    EXPECT_NEAR(wrap_angle(1 + 3 * full_turn), 1, 1e-5);
    EXPECT_NEAR(wrap_angle(-4), full_turn - 4, 1e-6);
    EXPECT_EQ(wrap_angle(half_turn), half_turn);
    EXPECT_EQ(wrap_angle(-half_turn), half_turn);
}

TEST(PortableMath, RaisesToPowers) {
    for (const float base : {0.01F, 0.5F, 0.85F, 1.F, 7.F}) {
        for (const float exponent : {-2.F, 0.F, 0.235F, 1.F, 2.F, 12.F}) {
            EXPECT_FLOAT_EQ(power(base, exponent), std::pow(base, exponent));
        }
    }
    EXPECT_EQ(power(0, 2), 0);
    EXPECT_EQ(power(-1, 0.5F), 0);
    EXPECT_TRUE(std::isfinite(power(1e30F, 60)));
}

}  // namespace
}  // namespace kineo::detail::portable
