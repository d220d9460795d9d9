#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "draw/skeleton_writer.hpp"
#include "draw/triangles.hpp"
#include "kineo/skeleton/blend.hpp"
#include "support/allocations.hpp"
#include "support/assets.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;

const Texture page{"page.png", {64, 32}};

/// One triangle, 10 wide and 20 high.
Mesh wedge(const Asset& asset) {
    static constexpr std::array<Vertex, 3> corners{{{{0, 0}}, {{10, 0}}, {{0, 20}}}};
    static constexpr std::array<std::uint32_t, 3> indices{0, 1, 2};
    return {asset, TextureId{0}, corners, indices};
}

TEST(Meshes, HaveRunsOfTheirOwnThatHoldNoQuads) {
    const Asset asset = still_of(page, {0, 0, 8, 8});
    DrawList list;
    list.add({asset, ClipId{0}, 0});
    list.add_mesh(wedge(asset));
    list.add_mesh(wedge(asset), {.position = {50, 0}});
    list.add({asset, ClipId{0}, 0});
    ASSERT_EQ(list.runs().size(), 3);
    EXPECT_TRUE(list.indices(list.runs()[1]).empty());
    EXPECT_THAT(list.mesh_indices(list.runs()[1]), ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_EQ(list.runs()[2].quads, (Range{1, 1}));
    EXPECT_TRUE(list.mesh_indices(list.runs()[2]).empty());
    EXPECT_EQ(list.bounds(), (Rect{0, 0, 60, 20}));
    list.clear();
    EXPECT_TRUE(list.mesh_vertices().empty() && list.mesh_indices().empty() && list.runs().empty());
}

TEST(Meshes, LeaveOutWhatDoesNotExist) {
    Mesh mesh = wedge(still_of(page, {0, 0, 8, 8}));
    const std::array<std::uint32_t, 8> indices{0, 1, 3, 2, 1, 0, 1, 2};
    mesh.indices = indices;
    DrawList list;
    list.add_mesh(mesh);
    mesh.texture = TextureId{1};
    list.add_mesh(mesh);
    list.add_mesh({});
    EXPECT_THAT(list.mesh_indices(), ElementsAre(2, 1, 0));
}

TEST(Meshes, CanBeCulledAndMasked) {
    const Asset asset = still_of(page, {0, 0, 8, 8});
    DrawList list;
    list.add_mesh(wedge(asset));
    detail::ListWriter writer{list};
    const detail::ListWriter::Mark mark = writer.mark();
    list.add_mesh(wedge(asset), {.position = {30, 0}});
    list.add_mesh(wedge(asset), {.position = {50, 0}, .paint = {{.add = {1, 0, 0, 0}}}});
    EXPECT_EQ(writer.bounds_since(mark), (Rect{30, 0, 30, 20}));
    writer.rewind(mark);
    ASSERT_EQ(list.runs().size(), 1);
    EXPECT_EQ(list.runs()[0].triangles, (Range{0, 1}));

    writer.begin_masked();
    list.add_mesh(wedge(asset), {.position = {100, 0}});
    writer.begin_mask();
    std::ranges::copy(wedge(asset).vertices, writer.mesh_room(3, 1).vertices);
    std::ranges::copy(std::array{3U, 4U, 5U}, writer.mesh_room(3, 1).indices);
    writer.commit_mesh(3, 1, detail::PreparedTexture::of(page), Blend::normal, nullptr);
    writer.end_layer();
    EXPECT_EQ(list.runs().size(), 2);
    EXPECT_EQ(list.bounds(), (Rect{0, 0, 110, 20}));
}

/// A skeleton of one bone, and a slot for each call.
class SkeletonDrawing : public testing::Test {
protected:
    SkeletonDrawing() {
        builder.add_region(builder.add_texture(page), {16, 0, 32, 16});
        skeleton.add("root", Bone{});
    }

    SlotId slot_with(const Attachment& attachment, Slot slot = {}) {
        const std::string name = std::to_string(skeleton.slots.size());
        slot.placeholder = skeleton.add(name, Placeholder{.slot = static_cast<SlotId>(skeleton.slots.size())});
        skeleton.set_entries.push_back({slot.placeholder, skeleton.add(name, attachment)});
        return skeleton.add(name, slot);
    }

    SlotId picture(const Rect& area, const Slot& slot = {}) {
        const AttachmentPicture shown{RegionId{0}, {32, 0, 0, 16, 16, 0}, Affine{} * area};
        return slot_with({.pictures = SkeletonBuilder::append(skeleton.pictures, {shown})}, slot);
    }

    void clipping(const std::vector<Vec2>& polygon, Attachment attachment = {}) {
        attachment.kind = AttachmentKind::clipping;
        attachment.vertices.positions = SkeletonBuilder::append(skeleton.positions, polygon);
        slot_with(attachment);
    }

    SkeletonPose posed() {
        SkeletonBuilder& dressed = builder.skeleton.emplace(skeleton);
        const Range entries{0, static_cast<std::uint32_t>(skeleton.set_entries.size())};
        dressed.default_set = dressed.add("default", AttachmentSet{.entries = entries});
        SkeletonPose pose;
        set_to_setup(pose.local, built(builder));
        solve(pose);
        return pose;
    }

    DrawList drawn(const Placement& placement = {}, const View& view = {}) {
        DrawList list{view};
        list.add(posed(), placement);
        return list;
    }

    static double area_of(const DrawList& list) {
        double area = 0;
        for (std::size_t i = 0; i < list.mesh_indices().size() / 3; ++i) {
            const detail::Triangle t = detail::triangle_at(list, i);
            area += std::abs(detail::signed_area(t[0].position, t[1].position, t[2].position)) / 2;
        }
        return area;
    }

    AssetBuilder builder;
    SkeletonBuilder skeleton;
    const std::vector<Vec2> l_shape{{0, 0}, {4, 0}, {4, 6}, {10, 6}, {10, 10}, {0, 10}};
};

TEST_F(SkeletonDrawing, SlotsAreOneRunInTheirDrawOrder) {
    picture({0, 0, 10, 10});
    picture({20, 0, 10, 10}, {.colors = {.light = {1, 0, 0, 0.2F}}});
    picture({40, 0, 10, 10}, {.colors = {.light = {1, 1, 1, 0}}});
    SkeletonPose pose = posed();
    std::ranges::reverse(pose.local.draw_order);
    DrawList list;
    list.add(pose);
    list.add(pose);
    ASSERT_EQ(list.runs().size(), 1);
    EXPECT_EQ(list.runs()[0].triangles.count, 8);
    EXPECT_EQ(list.mesh_vertices()[0], (Vertex{{20, 0}, {255, 0, 0, 51}, {0.25F, 0}}));
    EXPECT_EQ(list.mesh_vertices()[6], (Vertex{{10, 10}, white, {0.75F, 0.5F}}));
}

TEST_F(SkeletonDrawing, IsPlacedAsARigIs) {
    picture({0, 0, 32, 16});
    builder.clips.push_back({.name = "still", .frames = {{.duration = Flicks{1000}}}, .box = Rect{0, 0, 32, 16}});
    AssetBuilder rig;
    rig.add_region(rig.add_texture(page), {16, 0, 32, 16});
    rig.clips.push_back({.frames = {{.parts = {{}, {}}}}, .box = Rect{0, 0, 32, 16}});
    const Skin skin{page, {"other.png"}};
    for (const View& view : {View{}, View{{2.5F, 0, 0, -2.5F, 3.3F, 90.6F}, YAxis::up, true}}) {
        for (const Placement& placement :
             {Placement{{5.3F, 7.6F}, 0.3F, {2, 3}, true, false, {9, 8, 7, 200}},
              Placement{.position = {1.3F, 2.7F}, .layout = {anchors::center, Vec2{50, 60}}, .skin = skin}}) {
            DrawList expected{view};
            expected.add({built(rig), ClipId{0}, 0}, placement);
            const DrawList list = drawn(placement, view);
            EXPECT_EQ(list.runs()[0].texture->path, expected.runs()[0].texture->path);
            for (std::size_t i = 0; i < 4; ++i) {
                EXPECT_NEAR(list.mesh_vertices()[i].position.x, expected.vertices()[i].position.x, 1e-3);
                EXPECT_NEAR(list.mesh_vertices()[i].position.y, expected.vertices()[i].position.y, 1e-3);
                EXPECT_EQ(list.mesh_vertices()[i].color, expected.vertices()[i].color);
            }
        }
    }
}

TEST_F(SkeletonDrawing, ADarkTintAndAFlashAreTheRunsColour) {
    const Slot two_colors{.colors = {{1, 0.75F, 0.5F, 0.5F}, {0.25F, 0.25F, 0}}, .has_dark = true};
    picture({0, 0, 10, 10}, two_colors);
    picture({0, 0, 10, 10}, two_colors);
    picture({0, 0, 10, 10});
    const DrawList plain = drawn();
    ASSERT_EQ(plain.runs().size(), 2);
    EXPECT_EQ(*plain.mesh_color(plain.runs()[0]), (ColorTransform{{0.75F, 0.5F, 0.5F, 0.5F}, {0.25F, 0.25F, 0, 0}}));
    EXPECT_EQ(plain.mesh_color(plain.runs()[1]), nullptr);

    const DrawList flashing = drawn({.paint = {{.add = {0, 0.5F, 0.5F, 0}}}});
    EXPECT_THAT(flashing.mesh_color(flashing.runs()[0])->add, ElementsAre(0.25F, 0.75F, 0.5F, 0));
    EXPECT_THAT(flashing.mesh_color(flashing.runs()[1])->add, ElementsAre(0, 0.5F, 0.5F, 0));
}

TEST_F(SkeletonDrawing, FadesAsOneLayerUnlessASlotBlends) {
    picture({0, 0, 10, 10});
    picture({5, 5, 10, 10});
    const Placement faded{.properties = {.alpha = 0.2F}};
    const DrawList layered = drawn(faded);
    const auto& layer = std::get<BeginLayer>(layered.commands()[0]);
    EXPECT_EQ(layer.bounds, (Rect{0, 0, 15, 15}));
    EXPECT_FLOAT_EQ(layer.paint.color.mul[3], 0.2F);
    EXPECT_EQ(layered.mesh_vertices()[0].color, white);

    picture({0, 0, 10, 10}, {.blend = Blend::add});
    const DrawList list = drawn(faded);
    EXPECT_EQ(list.commands().size(), 2);
    EXPECT_EQ(list.mesh_vertices()[0].color.a, 51);
}

TEST_F(SkeletonDrawing, AClipLastsToItsEndSlotAndIgnoresOthers) {
    clipping(l_shape, {.end_slot = SlotId{3}});
    picture({0, 0, 10, 10});
    clipping({{0, 0}, {1, 0}, {0, 1}});
    picture({-50, -50, 100, 100});
    picture({0, 0, 10, 10});
    EXPECT_NEAR(area_of(drawn()), 64 + 64 + 100, 1e-3);
    EXPECT_NEAR(area_of(drawn({.rotation = 1, .scale = {2, 1}, .flip_x = true})), 2 * (64 + 64 + 100), 1e-2);
}

TEST_F(SkeletonDrawing, ClippingKeepsThePictureInPlace) {
    clipping(l_shape);
    picture({2, 2, 16, 8});
    const DrawList list = drawn();
    EXPECT_NEAR(area_of(list), 40, 1e-3);
    for (const Vertex& vertex : list.mesh_vertices()) {
        EXPECT_NEAR(vertex.uv.x, 0.25F + (vertex.position.x - 2) / 32, 1e-6);
        EXPECT_NEAR(vertex.uv.y, (vertex.position.y - 2) / 16, 1e-6);
    }
}

TEST_F(SkeletonDrawing, AClipCanBeAHullOrItsOutside) {
    clipping(l_shape, {.convex = true});
    picture({-5, -5, 20, 20});
    EXPECT_NEAR(area_of(drawn()), 82, 1e-3);
    skeleton.attachments[0].inverse = true;
    EXPECT_NEAR(area_of(drawn()), 400 - 82, 1e-3);
}

TEST_F(SkeletonDrawing, AnyStarShowsItsOwnArea) {
    constexpr std::size_t corners = 24;
    clipping(std::vector<Vec2>(corners));
    picture({-100, -100, 200, 200});
    EXPECT_EQ(area_of(drawn()), 0);
    std::mt19937 random{5};
    for (int round = 0; round < 30; ++round) {
        const float step = (round % 2 == 0 ? 2.0F : -2.0F) * std::numbers::pi_v<float> / corners;
        for (std::size_t i = 0; i < corners; ++i) {
            const Vec2 p =
                Affine::rotation(step * static_cast<float>(i)) * Vec2{static_cast<float>(20 + random() % 70), 0};
            skeleton.positions[i] = {std::round(p.x), std::round(p.y)};
        }
        double area = 0;
        for (std::size_t i = 0; i < corners; ++i)
            area += detail::signed_area({}, skeleton.positions[i], skeleton.positions[(i + 1) % corners]) / 2;
        EXPECT_NEAR(area_of(drawn()), std::abs(area), 0.05);
    }
}

TEST_F(SkeletonDrawing, AHugePolygonThatCrossesItselfTakesBoundedMemory) {
    std::mt19937 random{5};
    std::vector<Vec2> scribble(20'000);
    for (Vec2& p : scribble) p = {static_cast<float>(random() % 1000), static_cast<float>(random() % 1000)};
    clipping(scribble);
    for (int i = 0; i < 200; ++i) picture({0, 0, 1000, 1000});
    EXPECT_LT(drawn().mesh_vertices().size(), 1 << 22);
}

TEST_F(SkeletonDrawing, AllocatesNothingWhenSteady) {
    picture({0, 0, 10, 10}, {.colors = {.dark = {0.5F, 0, 0}}, .has_dark = true});
    clipping(l_shape);
    picture({0, 0, 10, 10});
    const SkeletonPose pose = posed();
    DrawList list;
    std::size_t before = 0;
    for (int frame = 0; frame < 4; ++frame) {
        before = allocations();
        list.clear();
        list.add(pose);
        list.add(pose, {.properties = {.alpha = 0.5F}});
    }
    EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace kineo::test
