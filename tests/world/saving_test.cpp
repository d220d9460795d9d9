#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <iterator>
#include <vector>

#include "kineo/world/world.hpp"
#include "support/saved_scene.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class SavedWorld : public testing::Test {
protected:
    /// Restores `world` into `restored`, and gives the diagnostics.
    std::string restore_with(const Catalog& patched) {
        return to_string(restored.restore(bytes_of(world, catalog), patched).diagnostics());
    }
    [[nodiscard]] Player player(SpriteId id) const { return restored.player(id).value_or(Player{}); }

    Catalog catalog = catalog_of();
    Asset hero = *catalog.find_asset("hero");
    Graph brain = *catalog.find_graph("brain");
    World world;
    World restored;
};

TEST_F(SavedWorld, StaleIdsStayStaleAndNewOnesAreTheSame) {
    const SpriteId gone = world.add(hero);
    const SpriteId parent = world.add(hero);
    const std::array children{world.add(hero), world.add(hero), world.add(hero)};
    for (const std::size_t i : {1U, 2U, 0U}) world.attach(children[i], parent);
    world.remove(gone);
    ASSERT_EQ(restore_with(catalog), "");
    EXPECT_FALSE(restored.contains(gone));
    world.remove(parent);
    restored.remove(parent);
    for (int i = 0; i < 7; ++i) EXPECT_EQ(restored.add(hero), world.add(hero));
}

TEST_F(SavedWorld, AnAssetOrGraphWithNoIdIsAnErrorThatSaysWhich) {
    world.set_animator(world.add(hero, {.user_data = 42}), Animator{brain});
    world.add(hero);
    const Result<std::vector<std::byte>> saved = world.save({});
    EXPECT_FALSE(saved);
    ASSERT_EQ(saved.diagnostics().size(), 2);
    EXPECT_THAT(saved.diagnostics()[0].message,
                HasSubstr("the asset \"hero\" of sprite 0 with user data 42 has no id"));
    EXPECT_THAT(saved.diagnostics()[1].message, HasSubstr("the graph \"brain\" of sprite 0"));
}

TEST_F(SavedWorld, AMissingAssetOrGraphIsAnErrorThatChangesNothing) {
    world = saved_scene(catalog);
    const SpriteId kept = restored.add(hero);
    const std::string errors = restore_with({});
    EXPECT_THAT(errors, HasSubstr("error: the saved world needs the asset \"hero\""));
    EXPECT_THAT(errors, HasSubstr("error: the saved world needs the graph \"brain\""));
    EXPECT_THAT(restore_with(Catalog{catalog}.add("hero", Asset{})), HasSubstr("it is an empty handle"));
    EXPECT_EQ(restored.sprites(), std::vector{kept});
}

TEST_F(SavedWorld, ClipsThatWereAddedOrMovedChangeNothing) {
    const SpriteId id = world.add(hero, {.clip = "Walk"});
    world.queue(id, "Attack");
    world.advance(250ms);
    AssetBuilder patched = saved_hero();
    patched.clips.push_back({"Jump", true, 1, {}, {timed(1s)}});
    std::ranges::reverse(patched.clips);
    ASSERT_EQ(restore_with(catalog_of(patched)), "");
    EXPECT_EQ(player(id).clip_name(), "Walk");
    EXPECT_EQ(player(id).time(), 250ms);
    restored.advance(200ms);
    EXPECT_EQ(player(id).clip_name(), "Attack");
}

TEST_F(SavedWorld, APatchDoesWhatRebindDoesAndWarnsOnceForEachClip) {
    for (const char* clip : {"Idle", "Walk", "Attack"}) {
        world.add(hero, {.clip = clip});
        world.add(hero, {.clip = clip, .play = {.direction = Direction::ping_pong}});
        world.stretch_to(world.add(hero, {.clip = clip}), 1s);
        world.queue(world.add(hero, {.clip = clip}), "Attack");
    }
    world.advance(170ms);
    world.add(hero, {.clip = "Walk", .play = {.direction = Direction::backward}});
    AssetBuilder patched = saved_hero();
    patched.clips.pop_back();
    patched.clips[0].loop = false;
    patched.clips[0].speed = 2;
    patched.clips[1].frames.resize(1);
    const Catalog next = catalog_of(patched);
    const std::string warnings = restore_with(next);
    EXPECT_THAT(warnings, HasSubstr("the asset \"hero\" lacks the clip \"Attack\""));
    EXPECT_THAT(warnings, HasSubstr("the length of the clip \"Walk\" from 0.4 s to 0.1 s"));
    EXPECT_EQ(std::ranges::count(warnings, '"'), 8);

    world.rebind(hero, *next.find_asset("hero"));
    for (const SpriteId id : world.sprites()) EXPECT_EQ(player(id).state(), world.player(id)->state()) << id.index;
}

TEST_F(SavedWorld, ASkeletonThatLostAClipKeepsItsOtherTracks) {
    const SpriteId id = world.add(*catalog.find_asset("puppet"), {.clip = "Wave"});
    world.edit_skeleton(id, [](SkeletonPlayer& it) { it.play("Rest", {.track = 1}); });
    world.advance(300ms);
    AssetBuilder patched = saved_puppet();
    patched.clips.pop_back();
    const std::string warnings = restore_with(Catalog{catalog}.add("puppet", built(patched)));
    EXPECT_THAT(warnings, HasSubstr("warning: the asset \"puppet\" lacks the clip \"Wave\""));
    ASSERT_NE(restored.skeleton(id), nullptr);
    EXPECT_EQ(restored.skeleton(id)->clip_name(), "Rest");
    EXPECT_EQ(restored.skeleton(id)->time(1), 300ms);
}

TEST_F(SavedWorld, ASkeletonWhoseClipWasShortenedCanBeSavedAgain) {
    const SpriteId id = world.add(*catalog.find_asset("puppet"), {.speed = 0.333333});
    world.advance(Flicks{2s} + Flicks{1});
    AssetBuilder patched = saved_puppet();
    patched.clips[0].frames = {timed(100ms)};
    const Catalog next = Catalog{catalog}.add("puppet", built(patched));
    EXPECT_THAT(restore_with(next), HasSubstr("from 1 s to 0.1 s"));
    EXPECT_EQ(player(id).time(), 100ms);
    EXPECT_EQ(to_string(world.restore(bytes_of(restored, next), next).diagnostics()), "");
}

TEST_F(SavedWorld, Version1StillRestores) {
    std::ifstream file{KINEO_SOURCE "/tests/world/saved-world-1.bin", std::ios::binary};
    const std::string bytes{std::istreambuf_iterator<char>{file}, {}};
    ASSERT_EQ(to_string(restored.restore(std::as_bytes(std::span{bytes}), catalog).diagnostics()), "");
    const SpriteId knight{1, 1};
    const SpriteId sword{2, 1};
    const SpriteId panel{3, 1};
    const SpriteId puppet{5, 1};
    ASSERT_EQ(restored.sprites(), (std::vector{knight, sword, panel, {4, 1}, puppet}));
    EXPECT_EQ(restored.clock(), 180ms);
    EXPECT_EQ(restored.user_data(knight), 7);
    EXPECT_EQ(restored.teams(knight), (Teams{2, 4}));
    EXPECT_EQ(restored.animator(knight)->state(), "Walk");
    EXPECT_EQ(restored.frozen_for(knight), 50ms);
    EXPECT_EQ(restored.placement(knight).value_or(Placement{}).skin[hero.textures()[0]].path, "gold");
    EXPECT_EQ(restored.parent(sword), knight);
    EXPECT_EQ(restored.rotation(sword), 0.5F);
    EXPECT_EQ(restored.matrix(panel), (Affine{1, 0.25F, 0, 1, 50, 60}));
    EXPECT_FALSE(restored.hittable(panel));
    EXPECT_TRUE(restored.skeleton(puppet)->fading());

    restored.advance(150ms);
    EXPECT_EQ(player(knight).time(), 200ms);
    EXPECT_EQ(player(sword).clip_name(), "Idle");
    EXPECT_FLOAT_EQ(restored.position(knight).x, 30);
    EXPECT_NEAR(restored.alpha(panel), 0.67, 1e-5);
    EXPECT_NEAR(restored.number("zoom").value_or(0), 0.66, 1e-5);
    EXPECT_EQ(restored.add(hero), (SpriteId{0, 3}));
}

TEST_F(SavedWorld, ClipsOfOneNameAreToldApart) {
    AssetBuilder twins = saved_hero();
    twins.clips[2].name = "Walk";
    catalog = catalog_of(twins);
    const SpriteId id = world.add(*catalog.find_asset("hero"), {.clip = ClipId{2}});
    ASSERT_EQ(restore_with(catalog), "");
    EXPECT_EQ(player(id).clip(), ClipId{2});
}

TEST_F(SavedWorld, AStateThatIsGoneOrPlaysAnotherClipIsAsAfterRebind) {
    const SpriteId walker = world.add(hero);
    const SpriteId fighter = world.add(hero);
    for (const SpriteId id : {walker, fighter}) world.set_animator(id, Animator{brain});
    world.set_parameter(walker, "speed", 1.0);
    world.fire(fighter, "attack");
    world.advance(50ms);
    GraphBuilder patched = saved_brain();
    patched.states = {{"Idle"}, {"Walk", "Attack"}};
    patched.transitions.resize(2);
    const Catalog next = catalog_of(saved_hero(), patched);
    EXPECT_THAT(restore_with(next),
                HasSubstr("warning: the graph \"brain\" has changed: the state \"Attack\" is gone"));

    world.rebind(brain, *next.find_graph("brain"));
    for (const SpriteId id : {walker, fighter}) EXPECT_EQ(*restored.animator(id), *world.animator(id));
    restored.advance(10ms);
    EXPECT_EQ(player(walker).clip_name(), "Attack");
    EXPECT_EQ(player(fighter).clip_name(), "Idle");
}

TEST_F(SavedWorld, ACopyFromBeforeARestoreStillGetsReloads) {
    const SpriteId id = restored.add(hero);
    const World snapshot = restored;
    ASSERT_EQ(restore_with(catalog), "");
    const Asset reloaded = built(saved_hero());
    restored.replace(hero, reloaded);
    restored = snapshot;
    EXPECT_EQ(restored.asset(id), reloaded);
}

TEST_F(SavedWorld, WhatSpritesShareIsSavedOnce) {
    const Skin skin{hero.textures()[0], texture_of("big", {64, 64}, {white})};
    for (int i = 0; i < 100; ++i) world.add(hero, {.skin = i % 2 == 0 ? skin : skin.with(Palette{{white, white}})});
    EXPECT_LT(bytes_of(world, catalog).size(), 2 * sizeof(Color) * 64 * 64 + 10'000);
    ASSERT_EQ(restore_with(catalog), "");
    const std::vector<SpriteId> ids = restored.sprites();
    EXPECT_EQ(restored.placement(ids[0])->skin, restored.placement(ids[2])->skin);
}

TEST_F(SavedWorld, ALongChainRestores) {
    SpriteId parent = world.add(hero);
    const SpriteId root = parent;
    for (int i = 0; i < 20'000; ++i) {
        const SpriteId child = world.add(hero);
        world.attach(child, std::exchange(parent, child));
    }
    world.freeze(root, 1s);
    ASSERT_EQ(restore_with(catalog), "");
    restored.advance(1050ms);
    EXPECT_EQ(player(parent).time(), 50ms);
}

TEST_F(SavedWorld, ACycleIsRefused) {
    const std::array link{world.add(hero), world.add(hero), world.add(hero)};
    world.attach(link[0], link[1]);
    world.attach(link[1], link[2]);
    std::vector<std::byte> bytes = bytes_of(world, catalog);
    const auto upper_link = std::ranges::search(bytes, std::as_bytes(std::span{link}.last(2)));
    ASSERT_FALSE(upper_link.empty());
    std::memcpy(upper_link.data() + sizeof(SpriteId), link.data(), sizeof(SpriteId));
    EXPECT_THAT(to_string(restored.restore(bytes, catalog).diagnostics()), HasSubstr("in a cycle"));
}

TEST_F(SavedWorld, TilesAreLimited) {
    const SpriteId id = world.add(hero, {.layout = {.nine_slice = NineSlice{.tile = true, .max_tiles = 60'000}}});
    EXPECT_THAT(restore_with(catalog), HasSubstr("max_tiles is lowered to 1024"));
    EXPECT_EQ(restored.placement(id)->layout.nine_slice, (NineSlice{.tile = true, .max_tiles = 1024}));
}

TEST_F(SavedWorld, ALaterVersionIsRefused) {
    std::vector<std::byte> bytes = bytes_of(world, catalog);
    bytes[0] = std::byte{99};
    EXPECT_THAT(to_string(restored.restore(bytes, catalog).diagnostics()), HasSubstr("unknown version 99"));
}

TEST_F(SavedWorld, DamageToAnyByteIsRefusedOrSafe) {
    const std::vector<std::byte> bytes = bytes_of(saved_scene(catalog), catalog);
    std::size_t accepted = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        SCOPED_TRACE(at);
        EXPECT_FALSE(try_saved_world(std::span{bytes}.first(at)));
        for (const std::byte flip : {std::byte{0x01}, std::byte{0x40}, std::byte{0xFF}}) {
            std::vector<std::byte> damaged = bytes;
            damaged[at] ^= flip;
            accepted += try_saved_world(damaged) ? 1 : 0;
        }
    }
    EXPECT_GT(accepted, 0);
}

}  // namespace
}  // namespace kineo::test
