#include <gmock/gmock.h>

#include "kineo/draw/shapes.hpp"
#include "kineo/load/load.hpp"
#include "kineo/world/world.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::FloatNear;
using testing::Pointwise;

/// A chain whose frames last a second each. They are 8x8 unless their own fields, which come first, say otherwise.
std::string chain(const std::string& fields, const std::vector<std::string>& frames) {
    std::string text = "<AnimationChain>" + fields;
    for (const std::string& own : frames) {
        text += "<Frame>" + own;
        text += "<TextureName>a.png</TextureName><FrameLength>1</FrameLength><RightCoordinate>8</RightCoordinate>"
                "<BottomCoordinate>8</BottomCoordinate></Frame>";
    }
    return text + "</AnimationChain>";
}

std::string tag(const std::string& name, const std::string& value) {
    return "<" + name + ">" + value + "</" + name + ">";
}

Asset loaded_chains(const std::string& text, const LoadOptions& options = {}) {
    const Result<Asset> asset =
        load_bytes(tag("AnimationChainArraySave", tag("CoordinateType", "Pixel") + text), "a.achx", options);
    EXPECT_TRUE(asset) << to_string(asset.diagnostics());
    return asset ? *asset : Asset{};
}

/// Where the frame's centre is drawn, every half second.
std::vector<float> centres(const Asset& asset, int count) {
    World world;
    world.add(asset);
    std::vector<float> xs;
    for (int i = 0; i < count; ++i) {
        DrawList list;
        world.draw(list);
        xs.push_back(list.bounds().x + 4);
        EXPECT_EQ(sample(asset, ClipId{0}, i * 500ms).bounds().x + 4, xs.back());
        world.advance(500ms);
    }
    return xs;
}

auto close_to(const std::vector<float>& values) { return Pointwise(FloatNear(1e-4F), values); }

TEST(AchxCurves, OffsetsAreInterpolatedBetweenKeys) {
    const std::string linear = tag("OffsetInterpolation", "linear");
    const std::vector frames{linear, tag("SkipOffsetKeyframe", "true") + tag("RelativeX", "99"),
                             tag("RelativeX", "8") + linear};
    EXPECT_THAT(centres(loaded_chains(chain("", frames)), 7), close_to({0, 2, 4, 6, 8, 4, 0}));
    EXPECT_THAT(centres(loaded_chains(chain(tag("Loop", "false"), frames)), 7), close_to({0, 2, 4, 6, 8, 8, 8}));
    EXPECT_THAT(centres(loaded_chains(chain(tag("PingPong", "true"), frames)), 12),
                close_to({0, 2, 4, 6, 8, 8, 8, 8, 8, 6, 4, 2}));
    EXPECT_EQ(
        loaded_chains(chain("", frames)).bounds(Pose{loaded_chains(chain("", frames)), ClipId{0}, 1}.frame_data()).x,
        95);
}

TEST(AchxCurves, EasesDefaultToOutAndOthersHold) {
    const auto halfway = [](const std::string& fields) {
        return centres(loaded_chains(chain("", {fields, tag("RelativeX", "8")})), 2)[1];
    };
    EXPECT_EQ(halfway(tag("OffsetInterpolation", "Quadratic")), 6);
    EXPECT_EQ(halfway(tag("OffsetInterpolation", "Cubic") + tag("OffsetEasing", "IN")), 1);
    EXPECT_EQ(halfway(tag("OffsetInterpolation", "Instant")), 0);
    EXPECT_THAT(centres(loaded_chains(chain("", {tag("RelativeX", "3"), tag("SkipOffsetKeyframe", "true")})), 4),
                close_to({3, 3, 3, 3}));
}

TEST(AchxCurves, ColoursAreInterpolatedAfterInheritance) {
    const Asset asset = loaded_chains(chain("", {tag("ColorOperation", "Multiply") + tag("Red", "0") +
                                                     tag("Green", "50") + tag("ColorInterpolation", "Linear"),
                                                 tag("Red", "101") + tag("Alpha", "55")}));
    DrawList list;
    list.add(sample(asset, ClipId{0}, 250ms));
    EXPECT_EQ(list.vertices()[0].color, (Color{25, 50, 255, 205}));
}

TEST(AchxCurves, ShapesAreInterpolatedByName) {
    const auto circle = [](const std::string& fields) {
        return tag("ShapeCollectionSave", tag("CircleSaves", tag("CircleSave", tag("Name", "c") + fields)));
    };
    const Asset asset = loaded_chains(chain(
        "", {circle(tag("Radius", "2") + tag("OffsetInterpolation", "Linear") + tag("SizeInterpolation", "Linear")),
             circle(tag("Y", "8") + tag("Radius", "6"))}));
    const PlacedShape shape = PlacedPose{sample(asset, ClipId{0}, 750ms), Affine{}}.shapes("c").at(0);
    EXPECT_EQ(shape.center, (Vec2{0, -6}));
    EXPECT_EQ(shape.radius, 5);
}

TEST(AchxAnchor, ATopLeftAnchorKeepsAShrinkingFramesBottomStill) {
    const auto shrunk = [](int height) {
        return tag("BottomCoordinate", std::to_string(height)) + tag("RelativeY", std::to_string((height - 20) / 2));
    };
    const Asset asset = loaded_chains(chain("", {shrunk(20), shrunk(14), shrunk(2)}));
    for (const std::uint32_t frame : {0, 1, 2}) {
        const Rect bounds = PlacedPose{{asset, ClipId{0}, frame}, {.layout = {anchors::top_left}}}.bounds();
        EXPECT_EQ(bounds.bottom(), 20);
        EXPECT_EQ(bounds.x, 0);
    }
}

TEST(GumColors, AFrameSetsOnlyWhatItStatesAndThatStays) {
    const std::string text = chain(tag("Name", "a"), {"", tag("ColorOperation", "Multiply") + tag("Green", "10"),
                                                      tag("Alpha", "20") + tag("Red", "30"), ""}) +
                             chain(tag("Name", "b"), {"", tag("ColorOperation", "Multiply") + tag("Blue", "40")});
    World world;
    const SpriteId sprite = world.add(loaded_chains(text, {.gum_colors = true}));
    const auto color_after = [&](Duration dt) {
        world.advance(dt);
        DrawList list;
        world.draw(list);
        return list.vertices()[0].color;
    };
    EXPECT_EQ(color_after(500ms), white);
    EXPECT_EQ(color_after(1s), (Color{255, 10, 255, 255}));
    EXPECT_EQ(color_after(3s), (Color{255, 10, 255, 20}));
    world.play(sprite, "b");
    EXPECT_EQ(color_after(0s), (Color{255, 10, 255, 20}));
    EXPECT_EQ(color_after(1s), (Color{255, 255, 40, 20}));
}

TEST(ClipOffsets, MoveNamedClipsAtLoad) {
    const Result<Asset> asset =
        load_bytes(tag("AnimationChainArraySave", tag("CoordinateType", "Pixel") + chain(tag("Name", "a"), {""})),
                   "a.achx", {.clip_offsets = {{"a", {5, -1}}, {"z", {}}}});
    EXPECT_EQ(Pose(*asset, "a", 0).bounds(), (Rect{1, -5, 8, 8}));
    EXPECT_THAT(to_string(asset.diagnostics()), testing::HasSubstr("no clip \"z\" to offset"));
}

}  // namespace
}  // namespace kineo::test
