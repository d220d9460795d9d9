// Output that each format's own engines play rightly.

#include "convert/fixture.hpp"
#include "kineo/formats/achx.hpp"
#include "kineo/model/pose.hpp"

namespace kineo {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Players : public Convert {
protected:
    /// Two frames that differ in size and place.
    Players() {
        builder.clips = {{.name = "a",
                          .frames = {frame(125ms, {0, 0, 4, 4}, Affine::translation({-3, -4})),
                                     frame(125ms, {1, 1, 2, 6}, Affine::translation({0, -1}))}}};
    }

    std::vector<achx::Frame> chain() {
        return achx::load_bytes(text(run(OutputFormat::achx)), "a.achx")->chains[0].frames;
    }
};

TEST_F(Players, GetWholeEqualCellsUnlessTrimmingIsAllowed) {
    for (const achx::Frame& cell : chain()) {
        EXPECT_THAT((std::array{cell.right - cell.left, cell.bottom - cell.top, cell.relative_x, cell.relative_y}),
                    ElementsAre(6, 10, 0, 0));
    }
    EXPECT_THAT(text(run(OutputFormat::sparrow)),
                AllOf(HasSubstr(R"(width="5" height="9")"), Not(HasSubstr("frameX"))));
    EXPECT_THAT(text(run(OutputFormat::aseprite)), Not(HasSubstr(R"("trimmed": true)")));

    options.trim = true;
    const Result<Conversion> trimmed = run(OutputFormat::sparrow);
    EXPECT_THAT(text(trimmed), AllOf(HasSubstr("../art/hero.png"), HasSubstr(R"(frameX="-3" frameY="-3")")));
    EXPECT_THAT(messages(trimmed), Not(HasSubstr("misplace")));
}

TEST_F(Players, AreNamedWhenWholeCellsDoNotFit) {
    options.pack.max_size = {8, 9};
    for (const bool repack : {false, true}) {
        options.repack = repack;
        const Result<Conversion> conversion = run(OutputFormat::sparrow);
        EXPECT_THAT(text(conversion), HasSubstr("frameX"));
        EXPECT_THAT(messages(conversion), HasSubstr("warning: the frames are trimmed, and Phaser will misplace them"));
    }
}

TEST_F(Players, GetNoTurnedRegionAndNoFractionalSparrowOffset) {
    options.trim = true;
    builder.clips[0].frames[1].parts[0].matrix = {0, -1, 1, 0, 0.5F, 0};
    const achx::Frame turned = chain()[1];
    EXPECT_FALSE(turned.flip_diagonal);
    EXPECT_EQ(turned.right - turned.left, 6);
    const Result<Conversion> sparrow = run(OutputFormat::sparrow);
    EXPECT_THAT(text(sparrow), AllOf(Not(HasSubstr("rotated")), Not(HasSubstr(".5\"")), HasSubstr(R"(frameX="-4")")));
    EXPECT_THAT(messages(sparrow), HasSubstr("fractions of a pixel"));
}

TEST_F(Players, ABlankFrameOfAChainShowsClearTexels) {
    builder.clips[0].frames[1].parts.clear();
    for (const int way : {0, 1, 2}) {
        options.repack = way > 0;
        options.trim = way > 1;
        const Asset asset = read_back(run(OutputFormat::achx));
        const Pose blank{asset, "a", 1};
        ASSERT_EQ(blank.parts().size(), 1U);
        EXPECT_EQ(blank.bounds(), Pose(asset, "a", 0).bounds());
        const auto [texture, rect] = asset.region(blank.parts()[0].region);
        EXPECT_EQ(
            load_image(asset.texture(texture).path, files)->at(static_cast<int>(rect.x), static_cast<int>(rect.y)),
            transparent);
    }
}

TEST_F(Players, EachShapeOfAChainsFrameHasItsOwnName) {
    builder.clips[0].frames[0].shapes = {{"hit"}, {""}, {"hit", ShapeKind::circle}};
    const Result<Conversion> conversion = run(OutputFormat::achx);
    const Asset asset = read_back(conversion);
    std::vector<std::string> names;
    for (const Shape& shape : Pose{asset, "a", 0}.shapes()) names.push_back(shape.name);
    EXPECT_THAT(names, ElementsAre("hit", "Shape", "hit 2"));
    EXPECT_THAT(messages(conversion), HasSubstr("they are renamed"));
}

TEST_F(Players, GodotClipsItsFilterUnlessTheSheetIsPadded) {
    EXPECT_THAT(text(run(OutputFormat::godot)), HasSubstr("filter_clip = true"));
    options.repack = true;
    EXPECT_THAT(text(run(OutputFormat::godot)), Not(HasSubstr("filter_clip")));
    options.pack.padding = 0;
    EXPECT_THAT(text(run(OutputFormat::godot)), HasSubstr("filter_clip = true"));
}

TEST_F(Players, AClipThatIsAPrefixOfAnotherIsNamed) {
    builder.clips = {{.name = "IdleUp", .frames = {frame()}},
                     {.name = "Idle", .frames = {frame()}},
                     {.name = "Jump", .frames = {frame()}}};
    options.strict = true;
    const Result<Conversion> conversion = run(OutputFormat::sparrow);
    ASSERT_EQ(conversion.diagnostics().size(), 1U);
    EXPECT_THAT(
        messages(conversion),
        HasSubstr(
            R"(warning: HaxeFlixel and Starling select frames by prefix, so "Idle" also takes those of "IdleUp")"));
}

TEST_F(Players, OlympeGetsTheKeyedDialectOnOneSheet) {
    builder.clips.push_back({.name = "b", .loop = false, .next = "a", .frames = {frame(125ms, {0, 0, 4, 4}, {}, 1)}});
    EXPECT_THAT(messages(run(OutputFormat::bank)),
                HasSubstr("no version of Olympe loads; for Olympe itself use --to bank-keyed"));
    const Result<Conversion> conversion = run(OutputFormat::bank_keyed);
    const Asset asset = read_back(conversion);
    EXPECT_EQ(messages(conversion), "");
    EXPECT_EQ(asset.format(), "Olympe bank (keyed)");
    EXPECT_EQ(asset.textures().size(), 1U);
    EXPECT_EQ(asset.clips()[1].next, ClipId{0});
    // Olympe would keep the last hot spot in place of (0, 0).
    EXPECT_LT(Pose(asset, "b", 0).bounds().x, 0);
}

TEST_F(Players, AsepriteJsonHasWhatStrictReadersRequire) {
    EXPECT_THAT(text(run(OutputFormat::aseprite)),
                AllOf(HasSubstr(R"("filename": "1")"), HasSubstr(R"("version": ")"), HasSubstr(R"("size": {)")));
}

}  // namespace
}  // namespace kineo
