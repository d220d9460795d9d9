#include <gtest/gtest.h>

#include <algorithm>

#include "kineo/world/world.hpp"
#include "support/assets.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

/// A picture to the right of its origin, with a point on it.
Asset lopsided() {
    AssetBuilder builder;
    FrameDraft frame = timed(100ms);
    frame.parts.push_back({builder.add_region(builder.add_texture({"sheet.png", {8, 8}}), {0, 0, 8, 8})});
    frame.points.push_back({"hand", Affine::translation({6, 2})});
    builder.clips = {{"idle", true, 1, {}, {frame}}, {"fall", false, 1, {}, {frame}}};
    return built(builder);
}

Animator two_way() {
    const Parameter side{.name = "side", .type = ParameterType::text, .values = {"r", "l"}, .mirrors = {{"l", "r"}}};
    return Animator{*GraphBuilder{.parameters = {side}, .states = {{"idle"}}}.build()};
}

std::vector<Vertex> vertices_of(World& world) {
    DrawList list;
    world.draw(list);
    return {list.vertices().begin(), list.vertices().end()};
}

TEST(Mirroring, IsAFlipThatTheGameDoesNotSee) {
    for (const bool own_flip : {false, true}) {
        const auto holder = [&](World& world, bool flip_x) {
            const SpriteId id = world.add(lopsided(), {.position = {50, 9}, .rotation = 0.3F, .flip_x = flip_x});
            world.attach(world.add(lopsided()), id, {.point = "hand"});
            return id;
        };
        World mirrored;
        World flipped;
        const SpriteId id = holder(mirrored, own_flip);
        holder(flipped, !own_flip);
        mirrored.set_animator(id, two_way());
        EXPECT_TRUE(mirrored.face(id, "side", {-1, 0}));
        EXPECT_NE(vertices_of(mirrored), vertices_of(flipped));
        mirrored.advance(10ms);
        const Placement placement = mirrored.placement(id).value_or(Placement{});
        EXPECT_EQ(placement.flip_x, own_flip);
        EXPECT_EQ(mirrored.matrix(id), flipped.matrix(id));
        mirrored.set_placement(id, placement);
        EXPECT_EQ(vertices_of(mirrored), vertices_of(flipped));
        EXPECT_EQ(mirrored.placed(id).matrix(), flipped.placed(id).matrix());
        EXPECT_EQ((PlacedPose{mirrored.pose(id), placement}.matrix()), flipped.placed(id).matrix());

        mirrored.face(id, "side", {1, 0});
        mirrored.advance(10ms);
        flipped.set_flips(id, own_flip, false);
        EXPECT_EQ(vertices_of(mirrored), vertices_of(flipped));
    }
}

TEST(Mirroring, ReachesAPlayersPoseAndLastsFromClipToClip) {
    Player player{lopsided()};
    player.play("idle", {.mirrored = true});
    player.play("fall");
    const Pose plain{player.asset(), "fall", 0};
    for (const bool isolated : {false, true}) {
        DrawList mirrored;
        DrawList flipped;
        mirrored.add(player.pose(), {.rotation = 1, .isolated = isolated});
        flipped.add(plain, {.rotation = 1, .flip_x = true, .isolated = isolated});
        EXPECT_TRUE(std::ranges::equal(mirrored.vertices(), flipped.vertices()));
    }
    EXPECT_EQ((PlacedPose{player.pose(), Placement{}}.clip_bounds()), (Rect{-8, 0, 8, 8}));

    World world;
    EXPECT_EQ(world.placed(world.add(lopsided(), {.play = {.mirrored = true}})).bounds(), (Rect{-8, 0, 8, 8}));
}

TEST(WorldPlayback, AClipNamedBeforeItsAssetStartsOnRebindAndFinishes) {
    World world;
    const SpriteId added = world.add(Asset{}, {.clip = "fall"});
    const SpriteId played = world.add(Asset{});
    const SpriteId layer = world.add(lopsided());
    world.attach(layer, added, {.share_clock = true});
    EXPECT_TRUE(world.play(played, "fall"));
    world.advance(1s);
    EXPECT_EQ(world.rebind(Asset{}, lopsided()), 0);
    world.advance(99ms);
    EXPECT_EQ(world.player(played)->clip_name(), "fall");
    EXPECT_FALSE(world.finished(added) || world.finished(played) || world.finished(layer));
    world.advance(1ms);
    EXPECT_TRUE(world.finished(added) && world.finished(played) && world.finished(layer));
    EXPECT_FALSE(world.finished({}));
}

}  // namespace
}  // namespace kineo::test
