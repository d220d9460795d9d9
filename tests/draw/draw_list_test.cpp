#include "kineo/draw/draw_list.hpp"

#include <gmock/gmock.h>

#include "support/assets.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;

Pose sprite(const std::string& path = "a.png", const Paint& paint = {}) {
    return {still_of({path, {32, 16}}, {8, 4, 4, 8}, paint), ClipId{0}, 0};
}

Quad corners(const DrawList& list, std::size_t quad = 0) {
    const Vertex* v = &list.vertices()[4 * quad];
    return {v[0].position, v[1].position, v[2].position, v[3].position};
}

/// A letter for each command: a run's quad count, or the brackets of a layer with '|' before its mask.
std::string outline(const DrawList& list) {
    std::string text;
    for (const Command& command : list.commands()) {
        const auto* run = std::get_if<kineo::Run>(&command);
        text += run != nullptr ? static_cast<char>('0' + run->quads.count) : " (|)"[command.index()];
    }
    return text;
}

TEST(DrawList, PlacesAQuad) {
    DrawList list;
    list.add(sprite(), {.position = {100, 50}, .scale = {2, 1}, .flip_x = true, .tint = {255, 128, 0, 200}});
    EXPECT_EQ(corners(list), (Quad{{{100, 50}, {92, 50}, {92, 58}, {100, 58}}}));
    EXPECT_EQ(list.vertices()[0].uv, (Vec2{0.25F, 0.25F}));
    EXPECT_EQ(list.vertices()[2].uv, (Vec2{0.375F, 0.75F}));
    EXPECT_EQ(list.vertices()[3].color, (Color{255, 128, 0, 200}));
    EXPECT_EQ(list.bounds(), (Rect{92, 50, 8, 8}));
    EXPECT_EQ(list.runs()[0].texture->path, "a.png");
}

TEST(DrawList, MergesRunsWithoutReordering) {
    DrawList list;
    for (const char* path : {"a.png", "a.png", "b.png", "a.png"}) list.add(sprite(path));
    list.add(sprite("a.png", {.blend = Blend::add}));
    EXPECT_EQ(outline(list), "2111");
    ASSERT_EQ(list.runs().size(), 4);
    EXPECT_EQ(list.runs()[0].quads, (Range{0, 2}));
    EXPECT_EQ(list.runs()[3].blend, Blend::add);
    const auto indices = list.indices(list.runs()[1]);
    EXPECT_THAT(std::vector(indices.begin(), indices.end()), ElementsAre(8, 9, 10, 8, 10, 11));

    list.clear();
    EXPECT_TRUE(list.vertices().empty() && list.runs().empty() && list.commands().empty());
}

TEST(DrawList, OnlyColourThatAVertexCannotHoldGoesAside) {
    DrawList list;
    list.add(sprite("a.png", {{.mul = {1, 0.5F, 0, 1}}}), {.tint = {128, 255, 255, 255}});
    EXPECT_EQ(list.vertices()[0].color, (Color{128, 128, 0, 255}));
    EXPECT_TRUE(list.colors().empty());

    const ColorTransform flash{.add = {1, 1, 1, 0}};
    list.add(sprite(), {.paint = {flash}});
    list.add(sprite());
    ASSERT_EQ(list.colors().size(), 3);
    EXPECT_TRUE(list.colors()[0] == ColorTransform{} && list.colors()[1] == flash &&
                list.colors()[2] == ColorTransform{});
    EXPECT_EQ(outline(list), "3");
}

TEST(DrawList, ArtStandsUprightWhenYIsUp) {
    DrawList list{{.y_axis = YAxis::up}};
    list.add(sprite(), {.position = {10, 20}});
    EXPECT_EQ(corners(list), (Quad{{{10, 20}, {14, 20}, {14, 12}, {10, 12}}}));

    list.set_view(View::showing({0, 0, 50, 50}, {100, 100}, YAxis::up));
    list.add(sprite(), {.position = {10, 20}});
    EXPECT_EQ(corners(list, 1), (Quad{{{20, 60}, {28, 60}, {28, 76}, {20, 76}}}));
}

TEST(DrawList, SnapsToTheTargetsPixels) {
    DrawList list{{.camera = Affine::scaling({2, 2}), .snap = true}};
    list.add(sprite(), {.position = {1.3F, -0.3F}});
    EXPECT_EQ(corners(list), (Quad{{{3, -1}, {11, -1}, {11, 15}, {3, 15}}}));
}

TEST(DrawList, CropsARegionToItsTexture) {
    DrawList list;
    list.add({still_of({"a.png", {8, 8}}, {-2, 6, 4, 4}), ClipId{0}, 0});
    list.add({still_of({"a.png", {8, 8}}, {20, 0, 4, 4}), ClipId{0}, 0});
    list.add({still_of({"late.png"}, {20, 0, 4, 4}), ClipId{0}, 0});
    ASSERT_EQ(list.quad_count(), 2);
    EXPECT_EQ(corners(list), (Quad{{{2, 0}, {4, 0}, {4, 2}, {2, 2}}}));
    EXPECT_EQ(list.vertices()[2].uv, (Vec2{0.25F, 1}));
    EXPECT_EQ(list.vertices()[6].uv, (Vec2{24, 4}));
}

TEST(DrawList, GroupsBecomeLayers) {
    AssetBuilder builder = AssetBuilder::from(sprite().asset());
    FrameDraft& frame = builder.clips[0].frames[0];
    const PartDraft part = frame.parts[0];
    const PartDraft eraser{part.region, {}, {.blend = Blend::erase}};
    frame.parts = {eraser, part, part, eraser, part};
    frame.groups = {{.parts = {1, 3}, .mask_parts = {{part.region, Affine::translation({1, 1})}}},
                    {.parts = {2, 2}, .filters = {ShadowFilter{.blur = {{5, 1}}, .offset = {0, 3}}}}};

    DrawList list{{.camera = Affine::scaling({2, 2})}};
    list.add({built(builder), ClipId{0}, 0}, {.scale = {3, 3}, .tint = {255, 255, 255, 51}});
    EXPECT_EQ(outline(list), "(1(11)|1)1");
    EXPECT_EQ(list.runs().size(), 4);
    EXPECT_EQ(std::get<BeginLayer>(list.commands()[0]).bounds, (Rect{6, 6, 23, 48}));

    const auto& inner = std::get<BeginLayer>(list.commands()[2]);
    const auto& shadow = std::get<ShadowFilter>(list.filters(inner)[0]);
    EXPECT_EQ(shadow.blur.size, (Vec2{10, 2}));
    EXPECT_EQ(shadow.offset, (Vec2{0, 6}));
    EXPECT_FLOAT_EQ(inner.paint.color.mul[3], 0.2F);
    EXPECT_EQ(list.vertices()[0].color.a, 51);
    EXPECT_EQ(list.vertices()[4].color.a, 255);
}

TEST(DrawList, AnIsolatedRigBlendsAsOnePicture) {
    const Asset single = still_of({"a.png", {8, 8}}, {0, 0, 8, 8});
    AssetBuilder builder = AssetBuilder::from(single);
    builder.clips[0].frames[0].parts.resize(2);
    const Placement placement{.paint = {.blend = Blend::add}, .isolated = true};

    DrawList list;
    list.add({single, ClipId{0}, 0}, placement);
    EXPECT_EQ(list.commands().size(), 1);
    list.clear();
    list.add({built(builder), ClipId{0}, 0}, placement);
    ASSERT_EQ(list.commands().size(), 3);
    EXPECT_EQ(std::get<BeginLayer>(list.commands()[0]).paint.blend, Blend::add);
    EXPECT_EQ(list.runs()[0].blend, Blend::normal);
}

TEST(DrawList, ALayerAppearsOnlyOnceItHasEnded) {
    DrawList list;
    list.add(sprite());
    list.begin_layer({});
    list.add(sprite());
    list.begin_layer({});
    list.add(sprite("b.png"), {.position = {10, 0}});
    list.end_layer();
    EXPECT_EQ(outline(list), "1");
    ASSERT_EQ(list.runs().size(), 1);
    EXPECT_EQ(list.runs()[0].quads, (Range{0, 1}));

    list.end_layer();
    EXPECT_EQ(outline(list), "1(1(1))");
    EXPECT_EQ(list.runs().size(), 3);
    EXPECT_EQ(list.bounds(), (Rect{0, 0, 14, 8}));
}

TEST(DrawList, KeepsEveryAssetOfARunUntilItIsCleared) {
    const auto pixels = std::make_shared<const Image>(Size{8, 8});
    DrawList list;
    for (const int count : {3, 40, 700, 40}) {
        for (int i = 0; i < count; ++i) {
            const Pose pose{still_of({"a.png", {8, 8}, pixels}, {0, 0, 8, 8}), ClipId{0}, 0};
            list.add(pose);
            list.add(pose);
        }
        EXPECT_EQ(list.runs().size(), 1);
        EXPECT_EQ(pixels.use_count(), 1 + count);
        list.clear();
        EXPECT_EQ(pixels.use_count(), 1);
    }
}

TEST(DrawList, APosePastItsClipsEndDoesNotShowTheNextClip) {
    AssetBuilder builder;
    const RegionId region = builder.add_region(builder.add_texture({"a.png", {8, 8}}), {0, 0, 8, 8});
    for (const char* name : {"first", "second"})
        builder.clips.push_back({.name = name, .frames = {{.parts = {{region}}}}});
    const Asset asset = built(builder);
    DrawList list;
    list.add({asset, "first", 0});
    list.add({asset, "first", 1});
    EXPECT_EQ(list.quad_count(), 1);
}

TEST(DrawList, OneThatWasMovedFromIsEmptyAndCanBeFilledAgain) {
    DrawList first{{.camera = Affine::scaling({2, 2})}};
    first.add(sprite(), {.paint = {{.add = {1, 1, 1, 0}}}});
    DrawList second = std::move(first);
    DrawList third;
    third = std::move(second);
    EXPECT_EQ(corners(third), (Quad{{{0, 0}, {8, 0}, {8, 16}, {0, 16}}}));

    for (DrawList* list : {&first, &second}) {  // NOLINT(bugprone-use-after-move)
        ASSERT_EQ(list->quad_count(), 0);
        EXPECT_TRUE(list->vertices().empty() && list->indices().empty() && list->colors().empty());
        EXPECT_TRUE(list->runs().empty() && list->commands().empty());
        list->add(sprite());
        EXPECT_EQ(list->runs()[0].quads, (Range{0, 1}));
        EXPECT_EQ(corners(*list), corners(third));
    }
}

}  // namespace
}  // namespace kineo::test
