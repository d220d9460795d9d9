#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "kineo/convert/bake.hpp"
#include "kineo/draw/draw_list.hpp"
#include "kineo/load/load.hpp"
#include "kineo/model/asset_builder.hpp"
#include "kineo/play/player.hpp"

namespace kineo::test {
namespace {

using testing::HasSubstr;

/// A 4x2 block about the origin, red or else blue, which `slide` moves 20 to the right in a second.
class SkeletonCommand : public Command {
protected:
    SkeletonCommand() {
        Image page{{16, 8}, red};
        for (int y = 0; y < 8; ++y) std::ranges::fill(page.row(y).subspan(8), blue);
        EXPECT_TRUE(save_png(page, folder.path("block.png")));
        folder.write("block.atlas", "block.png\nred\nbounds:2,2,4,2\nblue\nbounds:10,2,4,2\n");
        folder.write("block.json", R"({"skeleton":{"spine":"4.2.1","x":-2,"y":-1,"width":4,"height":2},
            "bones":[{"name":"root","length":6}],
            "slots":[{"name":"art","bone":"root","attachment":"red"},{"name":"hand","bone":"root","attachment":"tip"},
                     {"name":"Body","bone":"root","attachment":"box"}],
            "skins":[{"name":"default","attachments":{"art":{"red":{"width":4,"height":2}},
                         "hand":{"tip":{"type":"point","y":3}},
                         "Body":{"box":{"type":"boundingbox","vertexCount":3,"vertices":[0,0,2,0,0,2]}}}},
                     {"name":"cold","attachments":{"art":{"red":{"path":"blue","width":4,"height":2}}}}],
            "events":{"step":{}},
            "animations":{
                "slide":{"bones":{"root":{"translate":[{},{"time":1,"x":20}]}},"events":[{"time":0.45,"name":"step"}]},
                "rise":{"bones":{"root":{"translate":[{"y":4}]}}}}})");
    }

    /// Pixel (10, 10) is just below and to the right of the origin.
    Image still(const std::string& arguments) {
        EXPECT_EQ(kineo("render block.json --view -10,-10,40,20 -o out.png " + arguments).err, "");
        return picture("out.png");
    }

    Asset block(const LoadOptions& options = {}) const { return *load(folder.path("block.json"), options); }
};

TEST_F(SkeletonCommand, RenderTakesThePoseOptions) {
    EXPECT_EQ(still("").at(10, 10), red);
    EXPECT_EQ(still("--skin cold").at(10, 10), blue);
    EXPECT_EQ(still("--clip slide --at 0.5").at(20, 10), red);
    EXPECT_EQ(still("--clip slide --at 0.5").at(10, 10), transparent);
    EXPECT_EQ(still("--clip slide --at 0.5 --add rise,0").at(20, 6), red);
    EXPECT_EQ(still("--clip rise --fade-from slide,0.5,1,2").at(15, 8), red);
    EXPECT_EQ(still("--debug").at(16, 10), white);
    EXPECT_EQ(still("--origin -2,-1").at(13, 11), red);
    EXPECT_THAT(kineo("render block.json --frame 1 -o out.png").err, HasSubstr("--at"));
    EXPECT_THAT(kineo("render hero.achx --skin cold -o out.png").err, HasSubstr("no skeleton"));
}

TEST_F(SkeletonCommand, APlainPlayerDrawsItToo) {
    Player player{block()};
    player.advance(0.25);
    DrawList list;
    list.add(player.pose(), {.position = {100, 0}});
    player.advance(0.5);
    list.add(player.pose(), {.position = {100, 10}, .flip_x = true});
    EXPECT_NEAR(list.bounds().x, 83, 1e-3);
    EXPECT_NEAR(list.bounds().right(), 107, 1e-3);
}

TEST_F(SkeletonCommand, ASidecarNamesTheAtlas) {
    folder.write("swapped.txt", "block.png\nred\nbounds:10,2,4,2\nblue\nbounds:2,2,4,2\n");
    folder.write("block.kineo.json", R"({"version":1,"load":{"atlas":"swapped.txt"}})");
    EXPECT_EQ(still("").at(10, 10), blue);
}

TEST_F(SkeletonCommand, AMovieAdvancesItsLayers) {
    EXPECT_THAT(kineo("render block.json -o out.gif").out, HasSubstr("50 frames"));
    ASSERT_EQ(
        kineo("render block.json --clip rise --add slide,0.25 --view -10,-10,40,20 --fps 2 --duration 1 -o 'f#.png'")
            .err,
        "");
    EXPECT_EQ(picture("f1.png").at(25, 6), red);
}

TEST_F(SkeletonCommand, SheetsShowMomentsOfAClip) {
    EXPECT_THAT(kineo("render block.json --sheet -o out.png").out, HasSubstr("2 clips"));
    EXPECT_THAT(kineo("render block.json --sheet --clip slide -o out.png").out, HasSubstr("12 frames"));
}

TEST_F(SkeletonCommand, InfoListsBonesAndSkins) {
    EXPECT_THAT(kineo("info block.json").out, testing::AllOf(HasSubstr("1 bone, 3 slots"), HasSubstr("cold")));
    EXPECT_EQ(nlohmann::json::parse(kineo("info block.json --json").out)["files"][0]["skeleton"],
              nlohmann::json::parse(
                  R"({"bones":["root"],"slots":["art","hand","Body"],"skins":["default","cold"],"constraints":[]})"));
}

TEST_F(SkeletonCommand, BakingKeepsTimesEventsBoxesAndPoints) {
    const Result<Asset> baked = bake(block(), {.fps = 4, .scale = 2, .sets = {"cold"}});
    ASSERT_TRUE(baked) << to_string(baked.diagnostics());
    EXPECT_EQ(baked->skeleton(), nullptr);
    const Clip& slide = baked->clip(baked->find("slide"));
    EXPECT_EQ(slide.frames.count, 4);
    EXPECT_EQ(slide.duration, from_seconds(1.0));
    const Pose half{*baked, "slide", 2};
    EXPECT_EQ(half.bounds(), (Rect{8, -1, 4, 2}));
    ASSERT_EQ(baked->events(half.frame_data()).size(), 1);
    EXPECT_EQ(half.find_point("tip")->matrix, Affine::translation({10, -3}));
    ASSERT_EQ(half.shapes().size(), 1);
    EXPECT_EQ(half.shapes()[0].name, "box");
    EXPECT_THAT(half.shapes()[0].vertices, testing::ElementsAre(Vec2{10, 0}, Vec2{12, 0}, Vec2{10, -2}));
    // All five frames look alike.
    EXPECT_EQ(*baked->textures()[0].pixels, (Image{{8, 4}, blue}));
}

TEST_F(SkeletonCommand, ABakedClipThatEndsShowsItsEnd) {
    const Result<Asset> baked = bake(block({.edit = [](AssetBuilder& art) { art.clips[0].loop = false; }}), {.fps = 4});
    ASSERT_TRUE(baked);
    EXPECT_EQ((Pose{*baked, "slide", 3}.bounds()), (Rect{18, -1, 4, 2}));
}

TEST_F(SkeletonCommand, BakingKeepsMergedFlipbookClips) {
    const Asset hero = *load(folder.path("hero.achx"));
    const Result<Asset> baked = bake(*merge(block(), hero), {.fps = 4});
    ASSERT_TRUE(baked) << to_string(baked.diagnostics());
    EXPECT_EQ((Pose{*baked, "Walk", 1}.bounds()), (Pose{hero, "Walk", 1}.bounds()));
    EXPECT_EQ((Pose{*baked, "slide", 2}.bounds()), (Rect{8, -1, 4, 2}));
    EXPECT_THAT(kineo("info block.json --offset slide=5,0").err, HasSubstr("its offset is ignored"));
}

TEST_F(SkeletonCommand, BakingHasLimits) {
    const auto error = [&](const BakeOptions& options) { return to_string(bake(block(), options).diagnostics()); };
    EXPECT_THAT(error({.fps = 1e9}), HasSubstr("frames="));
    EXPECT_THAT(error({.fps = 0}), HasSubstr("above 0"));
    EXPECT_THAT(error({.scale = 1e6F}), HasSubstr("image_pixels="));
    EXPECT_THAT(error({.sets = {"warm"}}), HasSubstr("no attachment set \"warm\""));
}

TEST_F(SkeletonCommand, ConvertWritesASheetThatDrawsTheSame) {
    const Image before = still("--clip slide --at 0.5 --skin cold");
    const std::string page = text("block.png");
    EXPECT_THAT(kineo("convert block.json block.achx --fps 4 --skin cold").err, HasSubstr("baked into frames"));
    EXPECT_EQ(text("block.png"), page);
    ASSERT_EQ(kineo("render block.achx --view -10,-10,40,20 --clip slide --at 0.5 -o out.png").status, 0);
    EXPECT_EQ(picture("out.png"), before);
    EXPECT_EQ(kineo("convert block.json other.achx --strict").status, 1);
    EXPECT_EQ(kineo("convert hero.achx other.tres --skin cold").status, 1);
}

}  // namespace
}  // namespace kineo::test
