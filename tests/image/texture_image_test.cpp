#include "kineo/image/texture_image.hpp"

#include <gmock/gmock.h>

namespace kineo::test {
namespace {

/// Loads a picture whose pixels are letters, and gives its rows back.
std::vector<std::string> extruded(std::vector<std::string> rows, const std::vector<Rect>& rects, Size authored = {}) {
    Image image{{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}};
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) image.at(x, y) = {static_cast<std::uint8_t>(rows[y][x])};
    }
    image = *load_texture({.size = authored,
                           .pixels = std::make_shared<const Image>(image),
                           .extruded = std::make_shared<const std::vector<Rect>>(rects)});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) rows[y][x] = static_cast<char>(image.at(x, y).r);
    }
    return rows;
}

TEST(Extruding, RepeatsEdgesAndCorners) {
    const std::vector<std::string> picture{".....", ".ab..", ".cd..", ".....", "....."};
    const auto expected = testing::ElementsAre("aabb.", "aabb.", "ccdd.", "ccdd.", ".....");
    EXPECT_THAT(extruded(picture, {{1, 1, 2, 2}, {1, 1, 2, 2}}), expected);
    EXPECT_THAT(extruded(picture, {{2, 2, 4, 4}}, {10, 10}), expected);
}

TEST(Extruding, LeavesNeighboursAndSharedGapsAlone) {
    EXPECT_THAT(extruded({"ab.c..d"}, {{0, 0, 1, 1}, {1, 0, 1, 1}, {3, 0, 1, 1}, {6, -5, 1e30F, 9}}),
                testing::ElementsAre("ab.ccdd"));
}

}  // namespace
}  // namespace kineo::test
