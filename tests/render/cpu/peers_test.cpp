#include <gtest/gtest.h>

#include <cstdlib>

#include "painters.hpp"

// The benchmarks' peers draw what kineo draws.
namespace kineo::test {
namespace {

struct Gap {
    int largest = 0;  ///< In any channel of any pixel.
    double mean = 0;  ///< Of the largest in each pixel that either of them drew on.
};

Gap difference_from_kineo(bench::Painter (&peer)(Canvas&), bool turned) {
    // The top-left of the benchmarks' picture, which has some hundreds of their sprites.
    constexpr Size corner{480, 270};
    std::vector<bench::Ball> balls = bench::random_balls(5000, turned);
    std::erase_if(balls, [&](const bench::Ball& ball) { return ball.center.x > 520 || ball.center.y > 310; });
    Canvas ours{corner};
    Canvas theirs{corner};
    bench::kineo_painter(ours)(balls);
    peer(theirs)(balls);

    const std::uint32_t background = Canvas{{1, 1}, bench::background}.row(0)[0];
    Gap gap;
    int drawn = 0;
    for (int y = 0; y < corner.height; ++y) {
        const std::uint32_t* a = ours.row(y).data();
        const std::uint32_t* b = theirs.row(y).data();
        for (int x = 0; x < corner.width; ++x) {
            int most = 0;
            for (int shift = 0; shift < 32; shift += 8)
                most = std::max(most, std::abs(static_cast<int>((a[x] >> shift & 255) - (b[x] >> shift & 255))));
            gap.largest = std::max(gap.largest, most);
            gap.mean += most;
            if (a[x] != background || b[x] != background) ++drawn;
        }
    }
    EXPECT_GT(drawn, corner.width * corner.height * 9 / 10);
    gap.mean /= drawn;
    return gap;
}

TEST(RasterPeers, PixmanBlitsTheSamePixels) {
    EXPECT_EQ(difference_from_kineo(bench::pixman_painter, false).largest, 0);
}

TEST(RasterPeers, PixmanTurnsSpritesAlikeButForRounding) {
    const Gap gap = difference_from_kineo(bench::pixman_painter, true);
    EXPECT_LE(gap.largest, 5);
    EXPECT_LT(gap.mean, 1.2);
}

TEST(RasterPeers, SdlTurnsSpritesAlikeToATexelOrTwo) {
    const Gap gap = difference_from_kineo(bench::sdl_painter, true);
    EXPECT_LT(gap.mean, 8);
}

}  // namespace
}  // namespace kineo::test
