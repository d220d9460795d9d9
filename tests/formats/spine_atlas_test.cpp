#include "formats/spine_fixture.hpp"
#include "kineo/formats/library.hpp"

namespace kineo::test::spine {
namespace {

std::string gloved() { return skeleton(glove(R"({"width":20,"height":10})")); }

std::vector<float> page_corners(const Asset& asset) {
    if (asset.skeleton() == nullptr) return {};
    return flat(asset.skeleton()->pictures[0].uv_matrix * Rect{0, 0, 1, 1});
}

TEST_F(Spine, BothAtlasDialectsPlaceATrimmedAndTurnedRegionAlike) {
    for (const char* atlas :
         {"sheet.png\nsize:96,64\nglove\nbounds:30,4,12,6\noffsets:2,1,20,10\nrotate:90\n",
          "\nsheet.png\nsize: 96,64\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\nglove\n"
          "  rotate: true\n  xy: 30, 4\n  size: 12, 6\n  orig: 20, 10\n  offset: 2, 1\n  index: -1\n"}) {
        files.add("hero.atlas", atlas);
        const Asset asset = clean(gloved());
        EXPECT_THAT(page_corners(asset), near({30, 16, 30, 4, 36, 4, 36, 16}));
        EXPECT_THAT(flat(posed(asset).vertices(SlotId{0})), near({2, -7, 14, -7, 14, -1, 2, -1}));
        EXPECT_EQ(asset.region(RegionId{0}).rect, (Rect{30, 4, 6, 12}));
    }
}

TEST_F(Spine, ARegionMayBeTurnedByAnyRightAngle) {
    files.add("hero.atlas", "sheet.png\nglove\nbounds:0,0,20,10\nrotate:180\n");
    EXPECT_THAT(page_corners(clean(gloved())), near({20, 10, 0, 10, 0, 0, 20, 0}));
    files.add("hero.atlas", "sheet.png\nglove\nbounds:0,0,20,10\nrotate:270\n");
    EXPECT_THAT(page_corners(clean(gloved())), near({10, 0, 10, 20, 0, 20, 0, 0}));
}

TEST_F(Spine, FilesReadAlikeHoweverTheyWereSaved) {
    const std::string mark = "\xEF\xBB\xBF";
    for (const std::string& atlas :
         {mark + "sheet.png\r\nglove\r\nbounds: 2, 4, 20, 10\r\n", std::string{"sheet.png \rglove\t\rbounds:2,4,20,10"},
          utf16(u"sheet.png\nglove\nbounds:2,4,20,10\n\n\n", false)}) {
        files.add("hero.atlas", atlas);
        EXPECT_THAT(page_corners(clean(mark + gloved() + "\r\n")), near({2, 4, 22, 4, 22, 14, 2, 14}));
    }
}

TEST_F(Spine, PagesHaveTheirDeclaredSizeAndSayWhetherTheyArePremultiplied) {
    for (const char* page : {"art/a.png", "art/b.png", "art/c.png"}) files.add(page, png(8, 8));
    files.add("art/pages.atlas",
              "a.png\nsize:32,16\npma:true\nglove\nbounds:0,0,4,4\n\nb.png\nglove\nbounds:1,1,4,4\n\n"
              "c.png\nsize: 0,0\nold\n xy: 0, 0\n size: 4, 4\n");
    options.atlas = "art/pages.atlas";
    const Asset asset = clean(gloved());
    ASSERT_EQ(asset.textures().size(), 3U);
    EXPECT_EQ(asset.textures()[0].path, "art/a.png");
    EXPECT_EQ(asset.textures()[0].size, (Size{32, 16}));
    EXPECT_EQ(asset.textures()[2].size, (Size{8, 8}));
    EXPECT_EQ(asset.textures()[0].premultiplied, Premultiplied::yes);
    EXPECT_EQ(asset.textures()[1].premultiplied, Premultiplied::no);
    EXPECT_EQ(asset.textures()[2].premultiplied, Premultiplied::detect);
    EXPECT_EQ(asset.region(RegionId{0}).texture, TextureId{0}) << "the first region of a name counts";
}

TEST_F(Spine, TheAtlasIsFoundByTheNearestName) {
    files.add("a/sheet.png", png(96, 64));
    int x = 0;
    for (const char* name :
         {"other.atlas", "orc-pma.atlas", "orc.atlas.bytes", "orc-pro-pma.atlas", "orc-pro.atlas.txt"}) {
        files.add(std::string{"a/"} + name, "sheet.png\nglove\nbounds:" + std::to_string(++x) + ",0,4,4\n");
        const Asset asset = load_clean("a/orc-pro.json.txt", gloved());
        EXPECT_EQ(asset.region(RegionId{0}).rect.x, x) << name;
        EXPECT_EQ(asset.name(), "orc-pro");
    }
    EXPECT_THAT(error_of(gloved(), "a/elf.json"), HasSubstr("\"elf.atlas\" is not beside it, and there are several"));
}

TEST_F(Spine, OnlyPicturesNeedAnAtlas) {
    EXPECT_THAT(error_of(gloved(), "b/elf.json"),
                HasSubstr("b/elf.json: error: its atlas \"elf.atlas\" is not beside it"));
    EXPECT_TRUE(load_clean("b/elf.json", skeleton(glove(R"({"type":"point"})") + "," + wave(""))));
}

TEST_F(Spine, ABadAtlasNamesItsLine) {
    const auto error_with = [&](const std::string& atlas) {
        files.add("hero.atlas", atlas);
        return error_of(gloved());
    };
    EXPECT_THAT(error_with("sheet.png\r\nglove\r\nbounds: 1, 2, 3\r\n"),
                HasSubstr(R"(hero.atlas:3: error: region "glove": bounds must be 4 whole numbers, not "1, 2, 3")"));
    EXPECT_THAT(error_with("sheet.png\nglove\nbounds:0,0,4,4\nrotate:45\n"), HasSubstr("hero.atlas:4: error"));
    EXPECT_THAT(error_with("sheet.png\nglove\nbounds:0,0,-4,4\n"), HasSubstr("has a negative size"));
    EXPECT_THAT(error_with("sheet.png\nglove\n"), HasSubstr(R"(hero.atlas:2: error: region "glove" has no size)"));
    EXPECT_THAT(error_with("sheet.png\n\nglove\nbounds:0,0,4,4\n"), HasSubstr("follows a blank line"));
    EXPECT_THAT(error_with(""), HasSubstr("the atlas has no pages"));
    EXPECT_THAT(error_with(png(2, 2)), HasSubstr("save it as UTF-8"));
}

TEST_F(Spine, AMissingPageOrRegionIsAWarning) {
    files.add("hero.atlas", "gone.png\nboot\nbounds:0,0,4,4\n");
    const Result<Asset> asset = load_text("hero.json", gloved());
    ASSERT_TRUE(asset);
    EXPECT_THAT(to_string(asset.diagnostics()), HasSubstr(R"(hero.atlas:1: warning: page "gone.png" not found)"));
    EXPECT_THAT(to_string(asset.diagnostics()), HasSubstr(R"(the atlas "hero.atlas" has no region "glove")"));
    EXPECT_EQ(posed(*asset).attachment(SlotId{0}), AttachmentId::none);
}

TEST_F(Spine, PagesObeyTheRuleForPaths) {
    files.add("mod/orc.atlas", "../sheet.png\nglove\nbounds:0,0,4,4\n");
    EXPECT_TRUE(load_clean("mod/orc.json", gloved()));
    options.follow_paths = FollowPaths::inside;
    EXPECT_THAT(error_of(gloved(), "mod/orc.json"),
                HasSubstr(R"(mod/orc.atlas:1: error: page "../sheet.png" leads outside)"));
}

TEST_F(Spine, OtherAssetsHaveNoAtlas) {
    options.atlas = "hero.atlas";
    EXPECT_THAT(lines(load("sheet.png", options)), ElementsAre(HasSubstr("the atlas is ignored")));
}

TEST_F(Spine, ALibraryLoadsASkeletonOnceAndReloadsItWithItsAtlas) {
    files.add("art/orc.json.txt", gloved());
    files.add("art/orc.png", png(96, 64));
    files.add("art/orc.atlas.txt", "orc.png\nsize:96,64\nglove\nbounds:0,0,20,10\n");
    Library library{options};
    const Library::FolderReport report = library.load_folder("art");
    EXPECT_EQ(to_string(report.diagnostics), "");
    EXPECT_EQ(report.loaded, 1U);
    EXPECT_TRUE(library.reload().assets.empty());

    files.add("art/orc.atlas.txt", "orc.png\nsize:96,64\nglove\nbounds:40,0,20,10\n");
    EXPECT_EQ(library.reload().assets.size(), 1U);
    EXPECT_EQ(library.asset("orc").region(RegionId{0}).rect.x, 40);
}

}  // namespace
}  // namespace kineo::test::spine
