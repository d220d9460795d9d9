#include <gmock/gmock.h>

#include "cli/command.hpp"

namespace kineo::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using PictureFolders = Command;

TEST_F(PictureFolders, AFolderOfFramesIsOneAssetToEveryCommand) {
    for (const std::string clip : {"run", "hit"}) {
        folder.write("art/knight/" + clip + "/1.png", *encode_png(Image{{2, 2}, red}));
        folder.write("art/knight/" + clip + "/2.png", *encode_png(Image{{2, 2}, blue}));
    }
    EXPECT_THAT(kineo("info art/knight/").out, HasSubstr("art/knight/: Numbered pictures, 2 clips"));
    ASSERT_EQ(kineo("render art/knight/ --clip run --frame 1 -o a.png").status, 0);
    EXPECT_EQ(picture("a.png").at(1, 1), blue);
    ASSERT_EQ(kineo("convert art/knight/ art/knight.achx").status, 0);

    // The chains now use the pictures.
    EXPECT_THAT(kineo("info art").out, AllOf(HasSubstr("knight.achx"), Not(HasSubstr("Numbered"))));
    EXPECT_EQ(kineo("check art").out, "Checked 1 file: 0 errors, 0 warnings.\n");
}

TEST_F(PictureFolders, AMovieIsReadAndNeverDrawnOverItself) {
    ASSERT_EQ(kineo("render coin.achj -o out/coin.gif").status, 0);
    EXPECT_THAT(kineo("info out").out, HasSubstr("out/coin.gif: Animated picture, 1 clip"));
    EXPECT_THAT(kineo("render out/coin.gif --scale 2 -o out/coin.gif").err,
                HasSubstr("a picture that the source uses"));
}

}  // namespace
}  // namespace kineo::test
