#include "kineo/world/world.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "support/allocations.hpp"
#include "support/assets.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

Asset hero(int walk_frames = 2) {
    AssetBuilder builder;
    FrameDraft frame = timed(100ms);
    frame.parts.push_back({builder.add_region(builder.add_texture({"hero.png", {8, 8}}), {0, 0, 8, 8})});
    builder.clips = {{"walk", true, 1, {}, std::vector(walk_frames, frame)}, {"hit", false, 1, "walk", {frame, frame}}};
    builder.clips[1].frames[1].events = {{"a name too long to be stored inline", "payload"}};
    return built(builder);
}

/// The x of each sprite that is drawn, in order.
std::vector<float> drawn(World& world, const DrawOptions& options = {}) {
    DrawList list;
    world.draw(list, options);
    std::vector<float> xs;
    xs.reserve(list.quad_count());
    for (std::size_t quad = 0; quad < list.quad_count(); ++quad) xs.push_back(list.vertices()[4 * quad].position.x);
    return xs;
}

TEST(World, RefusesStaleIds) {
    World world;
    const SpriteId old = world.add(hero());
    EXPECT_TRUE(world.remove(old));
    const SpriteId fresh = world.add(hero());
    EXPECT_EQ(fresh.index, old.index);
    for (const SpriteId stale : {old, SpriteId{}, SpriteId{7, 1}, SpriteId{0, 2}}) {
        EXPECT_FALSE(world.contains(stale) || world.remove(stale) || world.play(stale, "hit") ||
                     world.set_tint(stale, {}));
        EXPECT_FALSE(world.frame(stale) || world.player(stale) || world.placement(stale) || world.restore(stale, {}));
    }
    EXPECT_TRUE(world.contains(fresh));
    EXPECT_FALSE(world.add(hero(), {.clip = "swim"}));
    EXPECT_EQ(world.size(), 1);
}

TEST(World, RemovesManyAtOnce) {
    World world;
    const Asset asset = hero();
    std::vector<SpriteId> ids(100);
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = world.add(asset, {.position = {static_cast<float>(i), 0}});
    world.attach(ids[98], ids[3]);
    world.attach(ids[4], ids[5]);
    world.attach(ids[99], ids[1]);
    const Paint flash{{.add = {1, 0, 0, 0}}};
    world.set_paint(ids[97], flash);

    std::vector<SpriteId> doomed{ids.begin() + 2, ids.end() - 3};
    doomed.insert(doomed.end(), {ids[2], SpriteId{}, SpriteId{500, 1}});
    EXPECT_EQ(world.remove_sprites(doomed), 96);
    EXPECT_THAT(world.sprites(), ElementsAre(ids[0], ids[1], ids[97], ids[99]));
    EXPECT_THAT(drawn(world), ElementsAre(0, 1, 97, 100));
    EXPECT_EQ(world.placement(ids[97])->paint, flash);
    EXPECT_EQ(world.placement(ids[99])->paint, Paint{});
    EXPECT_EQ(world.remove_sprites(doomed), 0);
}

TEST(World, DrawsByOrderThenByAge) {
    World world;
    const Asset asset = hero();
    std::vector<SpriteId> ids;
    for (const float x : {0.F, 1.F, 2.F, 3.F, 4.F}) ids.push_back(world.add(asset, {.position = {x, 0}}));
    world.remove(ids[1]);
    world.add(asset, {.position = {5, 0}});
    EXPECT_THAT(drawn(world), ElementsAre(0, 2, 3, 4, 5));
    EXPECT_THAT(drawn(world, {.from = 1}), ElementsAre());

    world.set_order(ids[0], 2.5F);
    world.set_order(ids[4], -1000);
    world.set_visible(ids[2], false);
    EXPECT_THAT(drawn(world), ElementsAre(4, 3, 5, 0));
    EXPECT_THAT(drawn(world, {.to = 0}), ElementsAre(4));
    EXPECT_THAT(drawn(world, {0, 2.5F}), ElementsAre(3, 5));
    EXPECT_THAT(drawn(world, {.from = 2.5F}), ElementsAre(0));
}

TEST(World, SetsManyAtOnceAndKeepsFlipsApart) {
    World world;
    const std::vector ids{world.add(hero(), {.flip_x = true, .user_data = 9}), SpriteId{}, world.add(hero())};
    EXPECT_EQ(world.set_transforms(ids, std::vector<Transform>(3, {.scale = {2, 3}})), 2);
    EXPECT_EQ(world.set_positions(ids, std::vector<Vec2>{{10, 1}, {20, 2}, {30, 3}}), 2);
    EXPECT_EQ(world.set_tints(ids, std::vector<Color>(3, {1, 2, 3})), 2);
    EXPECT_EQ(world.set_orders(ids, std::vector{2.F, 0.F, 1.F}), 2);
    EXPECT_THAT(drawn(world), ElementsAre(30, 10));

    const Placement first = *world.placement(ids[0]);
    EXPECT_EQ(world.matrix(ids[0]), (Affine{2, 0, 0, 3, 10, 1}));
    EXPECT_EQ(first.tint, (Color{1, 2, 3}));
    EXPECT_TRUE(first.flip_x);
    EXPECT_EQ(world.user_data(ids[0]), 9);
    EXPECT_EQ(world.user_data(ids[2]), 0);

    EXPECT_EQ(world.set_matrices(ids, std::vector<Affine>(3, {1, 2, 3, 4, 5, 6})), 2);
    EXPECT_EQ(world.matrix(ids[2]), (Affine{1, 2, 3, 4, 5, 6}));
    EXPECT_TRUE(world.set_user_data(ids[2], 4));
    EXPECT_EQ(world.user_data(ids[2]), 4);
}

TEST(World, EventsSayWhoseTheyAreAndOutliveTheirAsset) {
    World world;
    world.add(hero());
    const SpriteId hitter = world.add(hero(), {.clip = "hit", .user_data = 77});
    const auto events = world.advance(150ms);
    world.rebind(hitter, hero());
    world.remove(hitter);
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].sprite, hitter);
    EXPECT_EQ(events[0].user_data, 77);
    EXPECT_EQ(events[0].at, 100ms);
    EXPECT_EQ(events[0].name, "a name too long to be stored inline");
    EXPECT_TRUE(world.advance(1s).empty());
}

TEST(World, RebindsAllOfAnAssetsSprites) {
    World world;
    const Asset old = hero(2);
    const SpriteId walker = world.add(old);
    const SpriteId waiting = world.add({}, {.clip = "hit"});
    world.set_clock(10s);
    world.advance_to(10'150ms);
    EXPECT_THAT(drawn(world), ElementsAre(0));
    EXPECT_EQ(world.rebind(old, hero(8)), 0);
    EXPECT_EQ(world.frame(walker), 6);
    EXPECT_EQ(world.rebind(Asset{}, old), 0);
    EXPECT_EQ(world.pose(waiting).clip(), old.find("hit"));
    EXPECT_EQ(world.rebind(old, asset_of({{"other"}})), 1);
}

TEST(World, RestoresTheSameClipOrRefuses) {
    World world;
    const PlayerState saved = world.player(world.add(hero(), {.clip = "hit"}))->state();
    AssetBuilder patch = AssetBuilder::from(hero());
    patch.clips.insert(patch.clips.begin(), {.name = "new"});
    const SpriteId patched = world.add(built(patch));
    ASSERT_TRUE(world.restore(patched, saved));
    EXPECT_EQ(world.player(patched)->clip_name(), "hit");
    EXPECT_EQ(world.player(patched)->state(), saved);

    const SpriteId slime = world.add(asset_of({{"sit"}, {"hop"}}));
    EXPECT_FALSE(world.restore(slime, saved));
    EXPECT_EQ(world.player(slime)->clip_name(), "sit");
}

TEST(World, LetsGoOfAnAssetThatNoSpriteUses) {
    const Texture texture = texture_of("t", {1, 1}, {white});
    World world;
    const SpriteId sprite = world.add(still_of(texture, {0, 0, 1, 1}));
    EXPECT_EQ(texture.pixels.use_count(), 2);
    world.remove(sprite);
    world.advance(0s);
    EXPECT_EQ(texture.pixels.use_count(), 1);
}

TEST(World, ACopyRollsItBack) {
    World world;
    const SpriteId sprite = world.add(hero(), {.clip = "hit"});
    world.advance(50ms);
    const World saved = world;
    world.remove(sprite);
    const SpriteId later = world.add(hero());
    world.advance(1s);

    world = saved;
    EXPECT_FALSE(world.contains(later));
    EXPECT_EQ(world.advance(50ms).size(), 1);
    EXPECT_EQ(world.frame(sprite), 1);
    EXPECT_EQ(saved.frame(sprite), 0);
}

TEST(World, ASteadyTickAllocatesNothing) {
    World world;
    const Asset asset = hero();
    std::vector<SpriteId> ids;
    ids.reserve(3000);
    for (int i = 0; i < 3000; ++i) ids.push_back(world.add(asset, {.clip = "hit", .speed = 1 + i / 1e4}));
    DrawList list;
    std::size_t events = 0;
    const auto tick = [&](int number) {
        world.play(ids[number], "hit");
        world.set_order(ids[number], static_cast<float>(number + 1));
        events += world.advance(number == 0 ? 1.F : 1 / 60.F).size();
        list.clear();
        world.draw(list);
    };
    world.set_order(ids.back(), 1);
    tick(0);
    events = 0;
    const std::size_t before = allocations();
    for (int number = 1; number < 200; ++number) tick(number);
    EXPECT_EQ(allocations(), before);
    EXPECT_GT(events, 500);
    EXPECT_EQ(list.quad_count(), 3000);
}

TEST(World, PlaysManyClipsAtOnce) {
    const Asset asset = asset_of({{"a", true, 1, {}, {timed(0.1)}}, {"b", true, 1, {}, {timed(0.1)}}});
    World world;
    std::vector<SpriteId> sprites(40);
    for (SpriteId& sprite : sprites) sprite = world.add(asset);
    std::vector clips(sprites.size(), ClipId{1});
    clips[3] = ClipId{7};
    world.remove(sprites[30]);
    EXPECT_EQ(world.play_clips(sprites, clips), 38);
    EXPECT_EQ(world.advance(0.01).size(), 38);
    EXPECT_EQ(world.player(sprites[3])->clip_name(), "a");
    EXPECT_EQ(world.player(sprites[39])->clip_name(), "b");
}

TEST(World, StepsAndSpeedsThatMakeNoSenseDoAsTheyDoForAPlayer) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::array numbers{std::nan(""), infinity, -infinity, -1.0, 1e300, -1e300, 1e-300, 0.25};
    const Asset asset = asset_of({{"a", true, 1, {}, {timed(0.1, "e"), timed(0.07), timed(0.2)}}});
    for (const double speed : numbers) {
        World world;
        const SpriteId sprite = world.add(asset, {.speed = speed});
        Player player{asset};
        player.set_speed(speed);
        EXPECT_LE(std::abs(player.speed()), 1000);
        Events events;
        for (const double dt : numbers) {
            const Flicks before = player.clock();
            player.advance(dt, events);
            if (!(dt > 0)) EXPECT_EQ(player.clock(), before);
            EXPECT_EQ(world.advance(dt).size(), events.size());
            EXPECT_EQ(world.player(sprite)->state(), player.state());
            EXPECT_LT(player.frame(), 3);
        }
    }
}

TEST(World, AnAssetsLastSpriteComesBackWithoutAllocating) {
    const Asset asset = hero();
    World world;
    const auto respawn = [&] {
        const SpriteId id = world.add(asset);
        world.advance(1ms);
        world.remove(id);
        world.advance(1ms);
    };
    respawn();
    const std::size_t before = allocations();
    respawn();
    EXPECT_EQ(allocations(), before);
}

TEST(World, GivesBackThePlacementThatItWasGiven) {
    const Asset asset = still_of({"a.png", {8, 8}}, {0, 0, 8, 8});
    const Placement given{.position = {3, 4},
                          .rotation = 7,
                          .scale = {-2, 0.5F},
                          .flip_y = true,
                          .tint = {1, 2, 3},
                          .paint = {{.add = {1, 0, 0, 0}}},
                          .properties = {.alpha = 0.5F},
                          .layout = {anchors::center}};
    World world;
    const SpriteId id = world.add(asset);
    EXPECT_TRUE(world.set_placement(id, given));
    EXPECT_EQ(world.placement(id), given);

    DrawList expected;
    expected.add(world.pose(id), given);
    DrawList actual;
    world.draw(actual);
    EXPECT_TRUE(std::ranges::equal(actual.vertices(), expected.vertices()));

    world.set_matrix(id, {0, 2, -3, 0, 5, 6});
    EXPECT_FLOAT_EQ(world.placement(id)->rotation, std::numbers::pi_v<float> / 2);
    EXPECT_EQ(world.placement(id)->scale, (Vec2{2, 3}));
}

TEST(World, DrawsTheColourThatALoopOfNoLengthLeaves) {
    const Asset before = hero();
    AssetBuilder builder = AssetBuilder::from(before);
    for (FrameDraft& frame : builder.clips[0].frames) frame.duration = {};
    builder.clips[0].frames[1].color_change.rgb = Color{255, 0, 0};
    World world;
    const SpriteId id = world.add(before);
    world.advance(10ms);
    world.rebind(id, built(builder));
    world.advance(10ms);
    DrawList list;
    world.draw(list);
    EXPECT_EQ(world.pose(id).color(), (Color{255, 0, 0}));
    EXPECT_EQ(list.vertices()[0].color, (Color{255, 0, 0}));
}

}  // namespace
}  // namespace kineo::test
