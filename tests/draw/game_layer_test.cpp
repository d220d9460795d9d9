#include <gmock/gmock.h>

#include <map>
#include <numbers>
#include <sstream>

#include "kineo/draw/draw_list.hpp"
#include "kineo/draw/shapes.hpp"
#include "support/assets.hpp"

namespace kineo::test {
namespace {

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

/// The sheet's size is unknown, so UVs are in texels.
Pose panel(float width, float height) { return {still_of({"panel.png"}, {0, 0, width, height}), ClipId{0}, 0}; }

/// The columns, then the rows, each as "source,length>target,length".
std::string cuts(const Pose& pose, Vec2 size, const NineSlice& slice = {}) {
    DrawList list;
    list.add(pose, {.layout = {.size = size, .nine_slice = slice}});
    std::ostringstream text;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        std::map<float, std::array<float, 3>> found;
        for (std::size_t quad = 0; quad < list.quad_count(); ++quad) {
            const Vertex& first = list.vertices()[4 * quad];
            const Vertex& last = list.vertices()[4 * quad + 2];
            found[first.position.*axis] = {first.uv.*axis, (last.uv - first.uv).*axis,
                                           (last.position - first.position).*axis};
        }
        for (const auto& [at, cut] : found) text << cut[0] << ',' << cut[1] << '>' << at << ',' << cut[2] << ' ';
        text << "| ";
    }
    text << list.quad_count();
    return text.str();
}

TEST(NineSlice, CutsAsGumDoes) {
    EXPECT_EQ(cuts(panel(24, 24), {100, 40}), "0,8>0,8 8,8>8,84 16,8>92,8 | 0,8>0,8 8,8>8,24 16,8>32,8 | 9");
    EXPECT_EQ(cuts(panel(16, 20), {50, 50}, {.border_scale = 2}),
              "0,5>0,10 5,6>10,30 11,5>40,10 | 0,7>0,14 7,6>14,22 13,7>36,14 | 9");
    EXPECT_EQ(cuts(panel(24, 24), {30, 20}, {.border = 4}),
              "0,4>0,4 4,16>4,22 20,4>26,4 | 0,4>0,4 4,16>4,12 20,4>16,4 | 9");
    EXPECT_EQ(cuts(panel(24, 24), {10, 11}), "0,5>0,5 19,5>5,5 | 0,6>0,5.5 19,5>5.5,5.5 | 4");
    EXPECT_EQ(cuts(panel(24, 24), {36, 24}, {.tile = true}),
              "0,8>0,8 8,8>8,8 8,8>16,8 8,4>24,4 16,8>28,8 | 0,8>0,8 8,8>8,8 16,8>16,8 | 15");
    EXPECT_EQ(cuts(panel(24, 24), {36, 24}, {.border = 0}), "0,24>0,36 | 0,24>0,24 | 1");
    EXPECT_EQ(cuts(panel(24, 24), {0, 24}), "| | 0");
}

TEST(NineSlice, TakesAFramesOwnBordersAndSurvivesOddOnes) {
    AssetBuilder builder = AssetBuilder::from(panel(24, 24).asset());
    builder.clips[0].frames[0].borders = {2, 0, 6, 4};
    EXPECT_EQ(cuts({built(builder), ClipId{0}, 0}, {50, 30}), "0,2>0,2 2,16>2,42 18,6>44,6 | 0,20>0,26 20,4>26,4 | 6");
    EXPECT_EQ(cuts(panel(4, 4), {10, 4}, {.border = 1e30F}), "0,2>0,2 1,1>2,6 2,2>8,2 | 0,2>0,2 2,2>2,2 | 6");
    EXPECT_EQ(cuts(panel(3, 3), {1e6F, 3}, {.tile = true}).back(), '9');
    EXPECT_NE(cuts(panel(3, 3), {300, 3}, {.tile = true, .max_tiles = 300}),
              cuts(panel(3, 3), {300, 3}, {.tile = true}));
}

TEST(NineSlice, FollowsFlipsColourAndOffsets) {
    AssetBuilder builder = AssetBuilder::from(panel(12, 6).asset());
    PartDraft& part = builder.clips[0].frames[0].parts[0];
    part.matrix = {-1, 0, 0, 1, 12 + 3, 1};
    part.paint.color.add = {0.5F, 0, 0, 0};
    DrawList list;
    list.add({built(builder), ClipId{0}, 0}, {.layout = {anchors::top_left, Vec2{40, 20}, NineSlice{}}});
    EXPECT_EQ(list.bounds(), (Rect{3, 1, 40, 20}));
    EXPECT_EQ(list.vertices()[0], (Vertex{{43, 1}, white, {0, 0}}));
    ASSERT_EQ(list.colors().size(), 9);
    EXPECT_EQ(list.colors()[8].add[0], 0.5F);
}

Rect drawn_bounds(const Pose& pose, const Placement& placement) {
    DrawList list;
    list.add(pose, placement);
    EXPECT_EQ(list.bounds(), PlacedPose(pose, placement).bounds());
    return list.bounds();
}

TEST(Layout, AnchorsAndSizesReferToTheClipsBox) {
    AssetBuilder builder = AssetBuilder::from(panel(20, 10).asset());
    EXPECT_EQ(drawn_bounds(panel(20, 10), {.layout = {anchors::center}}), (Rect{-10, -5, 20, 10}));
    EXPECT_EQ(drawn_bounds(panel(20, 10), {.position = {1, 1}, .layout = {Vec2{0.25F, 1}, Vec2{40, 40}}}),
              (Rect{-9, -39, 40, 40}));

    EXPECT_FALSE(builder.offset_clip("other", {}));
    EXPECT_TRUE(builder.offset_clip("", {4, 0}));
    const Pose moved{built(builder), ClipId{0}, 0};
    EXPECT_EQ(drawn_bounds(moved, {.layout = {anchors::top_left}}), (Rect{4, 0, 20, 10}));
    EXPECT_NEAR(drawn_bounds(moved, {.rotation = quarter_turn}).y, 4, 1e-4);
}

TEST(Layout, ANineSlicesBoundsAreWhereItIsDrawn) {
    AssetBuilder builder = AssetBuilder::from(panel(24, 24).asset());
    builder.clips[0].frames.push_back(
        {.parts = {{builder.add_region(TextureId{0}, {0, 0, 12, 12}), Affine::translation({10, 6})}}});
    const Placement placement{.layout = {anchors::center, Vec2{240, 240}, NineSlice{}}};
    const Pose small{built(builder), ClipId{0}, 1};
    EXPECT_EQ(drawn_bounds(small, placement), (Rect{-116, -120, 240, 240}));
    EXPECT_EQ(PlacedPose(small, placement).clip_bounds(), (Rect{-120, -120, 244, 240}));
}

TEST(Skin, FollowsWhetherTheOriginalsSizeIsKnown) {
    const Skin skin{{"hero.png"}, {"gold.png"}};
    EXPECT_TRUE(skin[Texture{"hero.png"}].size.empty());
    EXPECT_FALSE((skin[Texture{"hero.png", {8, 8}}].size.empty()));
}

TEST(Skin, SwapsOneSpritesTexture) {
    const Pose pose{still_of({"hero.png", {8, 8}}, {4, 0, 4, 4}), ClipId{0}, 0};
    const Texture& original = pose.asset().textures()[0];
    DrawList list;
    list.add(pose, {.skin = Skin{original, {"blue.png"}}.with(original, {"red@4x.png"})});
    list.add(pose, {.skin = Skin{{"other.png"}, {"green.png"}}});
    ASSERT_EQ(list.runs().size(), 2);
    EXPECT_EQ(list.runs()[0].texture->path, "red@4x.png");
    EXPECT_EQ(list.runs()[0].texture->size, (Size{8, 8}));
    EXPECT_EQ(list.runs()[1].texture->path, "hero.png");
    EXPECT_EQ(list.vertices()[2], list.vertices()[6]);
}

Pose fighter() {
    AssetBuilder builder = AssetBuilder::from(panel(8, 8).asset());
    FrameDraft& frame = builder.clips[0].frames[0];
    frame.shapes = {
        {"fist", ShapeKind::rectangle, {10, -4}, {2, 1}},
        {"head", ShapeKind::circle, {0, -20}, {3, 3}},
        {"cup", ShapeKind::polygon, {0, 10}, {}, {{0, 0}, {2, 0}, {2, 6}, {8, 6}, {8, 0}, {10, 0}, {10, 8}, {0, 8}}}};
    frame.points = {{"hand", Affine::translation({6, -2})}};
    builder.clips[0].frames.push_back({.parts = {{frame.parts[0].region, Affine::translation({0, -30})}}});
    return {built(builder), ClipId{0}, 0};
}

TEST(Shapes, FlipScaleAndTurnWithTheSprite) {
    const PlacedPose flipped{fighter(), {.position = {100, 50}, .scale = {2, 2}, .flip_x = true}};
    EXPECT_EQ(flipped.shapes().size(), 3);
    EXPECT_EQ(flipped.shapes("fist")[0].bounds(), (Rect{76, 40, 8, 4}));
    EXPECT_EQ(flipped.shapes("head")[0].bounds(), (Rect{94, 4, 12, 12}));
    EXPECT_EQ(flipped.point("hand"), (Affine{-2, 0, 0, 2, 88, 46}));
    EXPECT_FALSE(flipped.point("foot"));
    EXPECT_EQ(flipped.clip_bounds(), (Rect{84, -10, 16, 76}));

    EXPECT_TRUE(PlacedPose(fighter(), {.rotation = quarter_turn}).contains({4, 11.5F}, "fist"));
    EXPECT_TRUE(PlacedPose(fighter(), {}, YAxis::up).contains({0, 22}, "head"));
    const PlacedPose squashed{fighter(), Placement{.scale = {2, 1}}};
    EXPECT_TRUE(squashed.contains({5.5F, -20}));
    EXPECT_FALSE(squashed.contains({0, -24}));
}

TEST(Shapes, PointsAndOverlapsRespectEdgesAndHollows) {
    const PlacedPose pose{fighter(), Affine{}};
    EXPECT_TRUE(pose.contains({12, -3}));
    EXPECT_FALSE(pose.contains({12.01F, -3}));
    EXPECT_FALSE(pose.contains({12, -3}, "head"));
    EXPECT_TRUE(pose.contains({1, 12}));
    EXPECT_FALSE(pose.contains({5, 12}));
    EXPECT_FALSE(pose.overlaps(PlacedShape::circle({5, 12}, 2.9F)));
    EXPECT_TRUE(pose.overlaps(PlacedShape::circle({5, 12}, 3)));
    EXPECT_TRUE(pose.overlaps(PlacedShape::circle({0, -25}, 2)));
    EXPECT_FALSE(pose.overlaps(PlacedShape::rectangle({3, 5, 4, 10})));
    EXPECT_TRUE(pose.overlaps(PlacedShape::rectangle({9, -9, 1, 9}), "fist"));  // A cross: no corner is inside.
    EXPECT_TRUE(pose.overlaps(PlacedShape::rectangle({-50, -50, 100, 100}), "cup"));

    const PlacedPose rival{fighter(), Affine::translation({14, 16})};
    EXPECT_TRUE(pose.overlaps(rival, "fist", "head"));
    EXPECT_FALSE(pose.overlaps(rival, "head", "fist"));
}

}  // namespace
}  // namespace kineo::test
