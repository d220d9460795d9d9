#include "support/loading.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Libgdx = Loading;

TEST_F(Libgdx, IndicesMakeClipsAcrossPages) {
    files.add("more.png", png(8, 8));
    const Asset asset = load_clean("a.atlas", "sheet.png\nsize: 96, 64\nfilter: Linear, Linear\n"
                                              "run2\nbounds: 3, 0, 4, 4\nrun2\nindex: 10\nbounds: 2, 0, 4, 4\n"
                                              "hit2\nbounds: 5, 0, 4, 4\nhit1\nbounds: 4, 0, 4, 4\nindex: -1\n\n"
                                              "more.png\npma: true\nrun2\nindex: 9\nbounds: 1, 0, 4, 4\n");
    EXPECT_THAT(rects(asset, "run2"), ElementsAre(Rect{1, 0, 4, 4}, Rect{2, 0, 4, 4}, Rect{3, 0, 4, 4}));
    EXPECT_THAT(rects(asset, "hit"), ElementsAre(Rect{4, 0, 4, 4}, Rect{5, 0, 4, 4}));
    ASSERT_TRUE(asset.find_region("run2_9"));
    const Texture& page = asset.texture(asset.region(asset.find_region("run2_9")->region).texture);
    EXPECT_EQ(page.path, "more.png");
    EXPECT_EQ(page.premultiplied, Premultiplied::yes);
    EXPECT_EQ(asset.textures()[0].premultiplied, Premultiplied::no);
}

TEST_F(Libgdx, BothSyntaxesPlaceATurnedAndTrimmedFrame) {
    // 10 × 6 of a frame of 20 × 16, with 2 stripped on the left and 1 at the bottom.
    for (const auto& [name, text] :
         {std::pair{"pack.txt",
                    "\r\nsheet.png\r\nformat: RGBA8888\r\nrepeat: none\r\na\r\n  rotate: true\r\n  xy: 3, 4\r\n"
                    "  size: 10, 6\r\n  orig: 20, 16\r\n  offset: 2, 1\r\n  index: 0\r\n"},
          {"a.atlas", "sheet.png\na\nindex:0\nbounds:3,4,10,6\noffsets:2,1,20,16\nrotate:90\n"}}) {
        const Asset asset = load_clean(name, text);
        EXPECT_THAT(rects(asset, "a"), ElementsAre(Rect{3, 4, 6, 10}));
        // It is turned counter-clockwise, so the top-left that is stored is the picture's top-right.
        EXPECT_THAT(quads(asset, "a"), ElementsAre(Quad{{{12, 9}, {12, 15}, {2, 15}, {2, 9}}}));
        EXPECT_EQ(asset.clips()[0].box, (Rect{0, 0, 20, 16}));
    }
    const auto turned = [&](const std::string& degrees) {
        return quads(load_clean("a.atlas", "sheet.png\na\nbounds:3,4,10,6\noffsets:2,1,20,16\nrotate:" + degrees), "a");
    };
    EXPECT_THAT(turned("0"), ElementsAre(box(2, 9, 12, 15)));
    EXPECT_THAT(turned("180"), ElementsAre(box(12, 15, 2, 9)));
    EXPECT_THAT(turned("270"), ElementsAre(Quad{{{2, 15}, {2, 9}, {12, 9}, {12, 15}}}));
}

TEST_F(Libgdx, ASplitGivesNineSliceBorders) {
    const Asset asset = load_clean("a.atlas", "sheet.png\na\nbounds:0,0,20,20\nsplit:1,2,3,4\npad:0,0,0,0\n");
    EXPECT_EQ(AssetBuilder::from(asset).clips[0].frames[0].borders, (Borders{1, 3, 2, 4}));
}

TEST_F(Libgdx, ErrorsAndWarningsNameTheirLine) {
    const auto with = [&](const std::string& field) {
        return messages("a.atlas", "sheet.png\na\nbounds:0,0,4,4\n" + field);
    };
    EXPECT_THAT(with("index: one"),
                ElementsAre(R"(a.atlas:2: error: region "a": index must be a whole number from -1, not "one")"));
    EXPECT_THAT(with("rotate: 45"), ElementsAre(HasSubstr("a.atlas:4: error")));
    EXPECT_THAT(with("split: 1, 2"), ElementsAre(HasSubstr(R"(a.atlas:2: warning: region "a": split "1, 2" is not)")));
    EXPECT_THAT(with("\ngone.png\nb\nbounds:0,0,1,1"),
                ElementsAre(HasSubstr(R"(a.atlas:5: warning: image "gone.png" not found)")));
    EXPECT_THAT(messages("a.atlas", "sheet.png\n"), ElementsAre(HasSubstr("warning: there is no region")));
    options.limits.frames = 1;
    EXPECT_THAT(with("b\nbounds:0,0,1,1"), ElementsAre(HasSubstr("the limit frames=1")));
    options.limits.parts = 2;
    EXPECT_THAT(with("b\nbounds:0,0,1,1"), ElementsAre(HasSubstr("the limit parts=2")));
}

TEST_F(Libgdx, OtherTextIsOfUnknownFormat) {
    for (const auto& [name, text] : {std::pair{"defold.atlas", "images {\n  image: \"/a.png\"\n}\n"},
                                     {"notes.txt", "sheet.png\nsize: too large\n"}})
        EXPECT_EQ(load_text(name, text).diagnostics()[0].cause, Cause::unknown_format) << name;
}

}  // namespace
}  // namespace kineo::test
