#include <gmock/gmock.h>

#include "cli/command.hpp"

namespace kineo::test {
namespace {

/// A letter for each pixel, with '/' between rows.
std::string letters(const Image& image) {
    const std::array known{Color{255, 0, 0}, Color{0, 255, 0}, Color{0, 0, 255}, white, transparent};
    std::string text;
    for (int y = 0; y < image.height(); ++y) {
        for (const Color color : image.row(y)) text += "rgbw.?"[std::ranges::find(known, color) - known.begin()];
        text += '/';
    }
    return text;
}

class CliLayout : public Command {
protected:
    /// A 3x3 frame with a red top-left corner, green other corners, blue edges and a white middle.
    CliLayout() {
        Image image{{3, 3}, {0, 0, 255}};
        image.at(0, 0) = {255, 0, 0};
        image.at(2, 0) = image.at(0, 2) = image.at(2, 2) = {0, 255, 0};
        image.at(1, 1) = white;
        folder.write("box.png", *encode_png(image));
        folder.write("box.achj", R"({"animationChains": [{"name": "a=b", "frames": [
            {"textureName": "box.png", "frameLength": 0.5, "offsetInterpolation": "Linear"},
            {"textureName": "box.png", "frameLength": 0.5, "flipHorizontal": true, "relativeX": 2, "alpha": 0}]}]})");
    }

    std::string drawn(const std::string& arguments) {
        EXPECT_EQ(kineo("render -o out.png " + arguments).err, "");
        return letters(picture("out.png"));
    }
};

TEST_F(CliLayout, NineSlicesKeepTheirCorners) {
    EXPECT_EQ(drawn("box.png --nine-slice 5x4"), "rbbbg/bwwwb/bwwwb/gbbbg/");
    EXPECT_EQ(drawn("box.png --nine-slice 5x4 --border-scale 2"), "rrbgg/rrbgg/ggbgg/ggbgg/");
    EXPECT_EQ(drawn("box.png --size 6x3"), "rrbbgg/bbwwbb/ggbbgg/");
}

TEST_F(CliLayout, AnchorsAndOffsetsMoveTheArt) {
    EXPECT_EQ(drawn("box.achj --anchor top-left --view 0,0,4,2"), "rbg./bwb./");
    EXPECT_EQ(drawn("box.achj --anchor 1,1 --view -2,-1,3,2"), "bg./.../");
    EXPECT_EQ(drawn("box.achj --anchor top-left --offset a=b=1,-1 --view 0,0,4,1"), ".bwb/");
    EXPECT_EQ(drawn("box.png --anchor center --view -0.5,-0.5,1,1"), "w/");
    for (const char* bad : {"--anchor left", "--nine-slice 5", "--size 0x4", "--offset 1,1", "--tile"}) {
        EXPECT_EQ(kineo(std::string{"render box.png -o out.png "} + bad).status, 2) << bad;
    }
}

TEST_F(CliLayout, CurvesAreSampledSmoothly) {
    EXPECT_EQ(drawn("box.achj --anchor top-left --at 0.25 --view 0,0,4,1"), ".rbg/");
    EXPECT_THAT(kineo("render box.achj -o out.webp").out, testing::HasSubstr("50 frames drawn"));
    EXPECT_EQ(drawn("box.achj --gum-colors --at 1 --view -1,-1,1,1"), "./");
}

TEST_F(CliLayout, DebugMarksShapesOriginAndBounds) {
    kineo("render hero.achx --clip Attack --frame 3 --debug --view -60,-80,140,100 -o out.png");
    const Image image = picture("out.png");
    EXPECT_EQ(image.at(60, 80), (Color{255, 0, 60}));
    EXPECT_GT(std::ranges::count(image.pixels(), Color{0, 220, 60}), 40);
    EXPECT_GT(std::ranges::count(image.pixels(), Color{40, 120, 255}), 150);
}

}  // namespace
}  // namespace kineo::test
