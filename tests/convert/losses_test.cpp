// What a target can hold is kept, and all else is reported.

#include "convert/fixture.hpp"
#include "kineo/model/pose.hpp"

namespace kineo {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Losses : public Convert {
protected:
    Losses() { options.strict = true; }

    void name_regions(const std::vector<std::string>& names) {
        for (const std::string& name : names)
            builder.named_regions.push_back({name, static_cast<RegionId>(builder.named_regions.size())});
    }
};

TEST_F(Losses, SparrowKeepsRegionNamesAndOtherTargetsSayThatTheyDoNot) {
    constexpr Flicks step = Flicks{1s} / 24;
    builder.clips = {{.name = "run", .frames = {frame(step), frame(step, {4, 0, 4, 4})}}};
    name_regions({"run_1.png", "run_2.png"});
    EXPECT_NE(read_back(run(OutputFormat::sparrow)).find_region("run_2.png"), nullptr);
    EXPECT_THAT(
        messages(run(OutputFormat::godot)),
        HasSubstr(
            R"(error: a Godot resource cannot hold the names of regions, which are left out: regions "run_1.png", "run_2.png")"));

    // These would read back in the wrong order.
    std::swap(builder.named_regions[0].name, builder.named_regions[1].name);
    EXPECT_THAT(messages(run(OutputFormat::sparrow)), HasSubstr("the names of regions"));
    for (NamedRegion& region : builder.named_regions) region.is_name_generated = true;
    EXPECT_EQ(messages(run(OutputFormat::godot)), "");
}

TEST_F(Losses, SpritesInNoClipAreKeptWhereTheyCanBe) {
    builder.clips = {{.name = "a", .frames = {frame()}}};
    builder.named_regions = {{"spare", builder.add_region({}, {4, 4, 4, 4}), {}, 70ms}};
    for (const bool repack : {false, true}) {
        options.repack = repack;
        const Asset aseprite = read_back(run(OutputFormat::aseprite));
        EXPECT_EQ(aseprite.clips().size(), 1U);
        ASSERT_NE(aseprite.find_region("spare"), nullptr);
        EXPECT_EQ(aseprite.find_region("spare")->duration, 70ms);
        EXPECT_NE(read_back(run(OutputFormat::sparrow)).find_region("spare"), nullptr);
        EXPECT_THAT(messages(run(OutputFormat::godot)), HasSubstr(R"(in no clip, which are left out: region "spare")"));
    }
    builder.named_regions[0].name = "0";
    builder.named_regions[0].is_name_generated = true;
    EXPECT_EQ(read_back(run(OutputFormat::aseprite)).named_regions()[1].name, "1");
    builder.named_regions[0].name = "a_9";
    EXPECT_THAT(messages(run(OutputFormat::sparrow)), HasSubstr("in no clip"));
}

TEST_F(Losses, AnAnchorAndAChangedBoxAreReported) {
    builder.clips = {{.name = "a", .frames = {frame(125ms, {0, 0, 4, 4}, Affine::translation({-2, -2}))}}};
    EXPECT_EQ(messages(run(OutputFormat::achx)), "");
    builder.clips[0].box = {-2, -2, 9, 9};
    EXPECT_THAT(messages(run(OutputFormat::achx)), HasSubstr("the box that anchors and sizes refer to"));
    EXPECT_EQ(read_back(run(OutputFormat::aseprite)).clips()[0].box, (Rect{-2, -2, 9, 9}));
    builder.anchor = {"a", {0, 0, 4, 4}};
    EXPECT_THAT(messages(run(OutputFormat::aseprite)), HasSubstr("a rig's anchor"));
}

TEST_F(Losses, ClipsThatShareACornerKeepTheirSizes) {
    builder.clips = {{.name = "a", .frames = {frame()}}, {.name = "b", .frames = {frame(125ms, {0, 0, 7, 2})}}};
    for (const OutputFormat target : {OutputFormat::aseprite, OutputFormat::sparrow, OutputFormat::godot}) {
        EXPECT_EQ(read_back(run(target)).clips()[1].box, (Rect{0, 0, 7, 2}));
    }
}

TEST_F(Losses, AsepriteKeepsBordersAndEvents) {
    builder.clips = {{.name = "a", .frames = {frame(125ms, {0, 0, 8, 8}, Affine::translation({-3, -3}))}}};
    builder.clips[0].frames[0].borders = {1, 2, 3, 4};
    builder.clips[0].frames[0].events = {{"open"}, {"creak"}};
    for (const float scale : {1.F, 2.F}) {
        options.scale = scale;
        const Asset asset = read_back(run(OutputFormat::aseprite));
        const Pose pose{asset, "a", 0};
        EXPECT_EQ(asset.borders(pose.frame_data()), (Borders{scale, 2 * scale, 3 * scale, 4 * scale}));
        EXPECT_THAT(asset.events(pose.frame_data()), ElementsAre(FrameEvent{"open"}, FrameEvent{"creak"}));
        EXPECT_TRUE(pose.shapes().empty());
    }
    EXPECT_THAT(messages(run(OutputFormat::bank_keyed)),
                AllOf(HasSubstr("nine-slice borders"), HasSubstr("all of a frame's events")));
}

TEST_F(Losses, WhatTheReaderLeftOutIsALossToo) {
    files.add("/game/a.json", R"({"bankId": "a", "frameWidth": 4, "frameHeight": 4, "hitPoints": 3,
        "animations": {"a": {"spritesheet": "art/hero.png", "frameCount": 1}}})");
    EXPECT_THAT(messages(convert("/game/a.json", "/game/a.achx", options)),
                HasSubstr(R"(error: $.hitPoints: the unknown key)"));
    options.strict = false;
    EXPECT_THAT(messages(convert("/game/a.json", "/game/a.achx", options)), Not(HasSubstr("error")));
}

TEST_F(Losses, KineosMarkIsNotReportedAsLost) {
    builder.clips = {{.name = "a", .frames = {frame(125ms, {0, 0, 4, 4}, Affine::translation({-2, -2}))}}};
    ASSERT_TRUE(run(OutputFormat::achx, "/game/a.achx"));
    options.format.reset();
    EXPECT_EQ(messages(keep(convert("/game/a.achx", "/game/b.achj", options))), "");
    EXPECT_EQ(text(convert("/game/b.achj", "/game/c.achx", options)), *files.read("/game/a.achx", 10'000));
}

}  // namespace
}  // namespace kineo
