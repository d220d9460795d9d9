#include <gmock/gmock.h>

#include <thread>
#include <tuple>

#include "support/allocations.hpp"
#include "world/knight.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct WorldSkeletons : testing::Test {
    [[nodiscard]] const SkeletonPlayer& player() const { return *world.skeleton(id); }
    [[nodiscard]] Vec2 place_of(SpriteId sprite, YAxis y_axis = YAxis::down) const {
        return world.placed(sprite, y_axis).matrix() * Vec2{};
    }
    std::vector<Vec2> drawn(const DrawOptions& options = {}, const View& view = {}) {
        DrawList list{view};
        world.draw(list, options);
        return mesh_of(list);
    }
    static std::vector<Vec2> mesh_of(const DrawList& list) {
        std::vector<Vec2> points;
        for (const Vertex& vertex : list.mesh_vertices()) points.push_back(vertex.position);
        return points;
    }

    Asset asset = knight();
    Asset tile = still_of({"tile.png", {4, 4}}, {0, 0, 4, 4});
    Asset flipbook = asset_of({{"Rest", true, 1, {}, {timed(1s)}}, {"Walk", true, 1, {}, {timed(1s), timed(1s)}}});
    World world;
    SpriteId id = world.add(asset);
};

TEST_F(WorldSkeletons, ShapesAndPointsOnItsFramesCountToo) {
    AssetBuilder edited = AssetBuilder::from(asset);
    FrameDraft& first = edited.clips[0].frames[0];
    first.shapes.push_back({"Aura", ShapeKind::circle, {500, 0}, {2, 2}});
    first.points.push_back({"label", Affine::translation({0, -70})});
    world.rebind(id, built(edited));
    world.set_position(id, {10, 0});
    const SpriteId label = world.add(tile);
    world.attach(label, id, {.point = "label"});
    EXPECT_THAT(world.overlapping(PlacedShape::circle({510, 0}, 0), "Aura"), ElementsAre(id));
    EXPECT_TRUE(world.placed(id).contains({510, 0}, "Aura"));
    EXPECT_EQ(world.placed(id).point("label"), Affine::translation({10, -70}));
    EXPECT_EQ(place_of(label), (Vec2{10, -70}));
    EXPECT_EQ(to_string(world.check()), "");
}

TEST_F(WorldSkeletons, RootMotionTurnsWithTheSpriteAndLeavesItsLayersWithIt) {
    const SpriteId layer = world.add(asset);
    world.attach(layer, id, {.share_clock = true});
    world.edit_skeleton(id, [](SkeletonPlayer& character) { character.set_root_bone("root"); });
    world.advance(250ms);
    EXPECT_EQ(bones_of(world, layer)[0], bones_of(world, id)[0]);
    EXPECT_EQ(world.take_root_motion(id), (Vec2{25, -4}));

    world.set_placement(id, {.scale = {2, 2}, .flip_x = true});
    world.advance(250ms);
    EXPECT_EQ(world.take_root_motion(id, YAxis::up), (Vec2{-50, 8}));
    EXPECT_EQ(world.take_root_motion(id), Vec2{});
    EXPECT_EQ(world.take_root_motion(world.add(tile)), Vec2{});
}

TEST_F(WorldSkeletons, SpringsFeelOnlyWhatIsInherited) {
    const SpriteId parent = world.add(tile, {.rotation = 1, .flip_x = true});
    const SpriteId child = world.add(asset);
    world.attach(child, parent, {.inherit = {.rotation = false, .flips = false}});
    for (float y = 0; y < 50; y += 5) {
        world.set_position(parent, {y, y});
        world.set_position(id, {y, y});
        world.advance(20ms);
    }
    EXPECT_NEAR(bones_of(world, child)[2].b, bones_of(world, id)[2].b, 1e-3);
}

TEST_F(WorldSkeletons, AMergedFlipbookClipShowsItsOwnPictures) {
    world.rebind(id, *merge(asset, tile));
    world.play(id, "");
    DrawList list;
    world.draw(list);
    EXPECT_EQ(list.vertices().size(), 4U);
    EXPECT_THAT(list.mesh_vertices(), IsEmpty());
    EXPECT_EQ(world.placed(id).bounds(), (Rect{0, 0, 4, 4}));
    EXPECT_EQ(world.pick({1, 1}), id);
    EXPECT_THAT(world.overlapping(PlacedShape::circle({0, 0}, 1), "hurt"), IsEmpty());
}

TEST_F(WorldSkeletons, AGraphsSpeedScalesAReloadedClip) {
    for (const Asset& before : {asset, flipbook}) {
        AssetBuilder longer = AssetBuilder::from(before);
        longer.clips[0].frames = {timed(40s)};
        const SpriteId sprite = world.add(before);
        world.set_animator(sprite,
                           Animator{*GraphBuilder{.states = {{.name = longer.clips[0].name, .speed = 2}}}.build()});
        world.advance(0s);
        world.rebind(sprite, built(longer));
        world.advance(100ms);
        EXPECT_EQ(world.player(sprite).value_or(Player{}).time(), 200ms);
    }
}

TEST_F(WorldSkeletons, PlaybackCallsAreAboutTheFirstTrack) {
    world.advance(250ms);
    ASSERT_TRUE(world.play(id, "Wave", {.fade = 100ms}));
    EXPECT_TRUE(player().fading());
    EXPECT_FALSE(world.play(id, "Fly"));
    EXPECT_FALSE(world.play(id, "Walk", {.direction = Direction::ping_pong}));
    EXPECT_FALSE(world.add(asset, {.play = {.direction = Direction::ping_pong}}));

    ASSERT_TRUE(world.stretch_to(id, 800ms));
    world.advance(600ms);
    EXPECT_EQ(world.player(id).value_or(Player{}).time(), 300ms);
    EXPECT_EQ(world.frame(id), 1);
    EXPECT_EQ(world.pose(id).clip(), asset.find("Wave"));
    EXPECT_FALSE(world.finished(id));
    world.advance(200ms);
    EXPECT_TRUE(world.finished(id));

    const PlayerState ended = world.player(id).value_or(Player{}).state();
    const ClipId walk = asset.find("Walk");
    EXPECT_EQ(world.play_clips({&id, 1}, {&walk, 1}), 1);
    ASSERT_TRUE(world.seek_frame(id, 1));
    EXPECT_EQ(player().time(), 500ms);
    ASSERT_TRUE(world.restore(id, ended));
    EXPECT_EQ(player().clip_name(), "Wave");
    EXPECT_TRUE(player().finished());
}

TEST_F(WorldSkeletons, EventsComeSpriteBySpriteAmongThoseOfFlipbooks) {
    const SpriteId frames = world.add(asset_of({{"tick", true, 1, {}, {timed(1s, "t")}}}));
    const SpriteId last = world.add(asset, {.clip = "Wave", .user_data = 7});
    std::vector<std::tuple<SpriteId, std::string_view, Flicks>> fired;
    for (const SpriteEvent& event : world.advance(300ms)) fired.emplace_back(event.sprite, event.name, event.at);
    EXPECT_THAT(fired, ElementsAre(std::tuple{id, "step", 0ms}, std::tuple{frames, "t", 0ms},
                                   std::tuple{last, "hello", 250ms}));
    EXPECT_EQ(world.events().back().user_data, 7);
    EXPECT_FALSE(world.dropped_events());
    world.advance(1h);
    EXPECT_TRUE(world.dropped_events());
}

TEST_F(WorldSkeletons, TheyDrawAsALonePlayerWithTheSamePlacement) {
    Placement placement{.position = {30, 7}, .rotation = 0.5F, .scale = {2, 3}, .tint = {255, 0, 0, 255}};
    placement.layout = {anchors::center, Vec2{100, 100}};
    placement.properties.position = {4, 4};
    world.set_placement(id, placement);
    world.play(id, "Walk", {.mirrored = true});
    world.advance(300ms);

    SkeletonPose pose;
    player().pose(pose);
    DrawList lone;
    lone.add(pose, placement);
    DrawList list;
    world.draw(list);
    ASSERT_EQ(list.mesh_vertices().size(), 7);
    EXPECT_EQ(mesh_of(list), mesh_of(lone));
    EXPECT_EQ(list.mesh_vertices()[0].color, placement.tint);
    EXPECT_NEAR(world.placed(id).bounds().x, list.bounds().x, 1e-3);
    EXPECT_NEAR(world.placed(id).bounds().bottom(), list.bounds().bottom(), 1e-3);
}

TEST_F(WorldSkeletons, TheyAreSortedHiddenAndCulledAmongFlipbooks) {
    world.add(tile, {.position = {0, -1}});
    world.add(tile, {.position = {0, 1}});
    const auto kinds = [&] {
        DrawList list;
        world.draw(list);
        std::string found;
        for (const kineo::Run& run : list.runs()) found += run.triangles.count > 0 ? "m" : "q";
        return found;
    };
    EXPECT_EQ(kinds(), "mq");
    world.set_y_sort(true);
    EXPECT_EQ(kinds(), "qmq");
    EXPECT_THAT(drawn({.cull_to = Rect{500, 0, 10, 10}}), IsEmpty());
    EXPECT_EQ(drawn({.cull_to = Rect{100, 0, 10, 10}}).size(), 7);
    world.set_visible(id, false);
    EXPECT_EQ(kinds(), "q");
}

TEST_F(WorldSkeletons, BoxesAreShapesAndPicturesArePicked) {
    const SpriteId other = world.add(asset, {.clip = "Rest", .position = {55, -8}});
    EXPECT_THAT(world.contacts("hurt", "hurt"), IsEmpty());
    world.advance(500ms);  // Walk has taken the root to (50, -8).
    EXPECT_THAT(world.contacts("hurt", "hurt"), ElementsAre(Contact{id, other}));
    std::vector<SpriteId> found;
    world.touching(Rect{45, -9, 2, 2}, found, {.name = "hurt"});
    EXPECT_THAT(found, ElementsAre(id));
    ASSERT_EQ(world.placed(id).shapes().size(), 1);
    EXPECT_NEAR(world.placed(id).shapes("hurt")[0].bounds().x, 46, 1e-4);
    EXPECT_THAT(world.placed(id).shapes("hit"), IsEmpty());

    world.pick({60, 0}, found);
    EXPECT_THAT(found, ElementsAre(other, id));
    EXPECT_EQ(world.pick({52, 0}), id);
    EXPECT_FALSE(world.pick({90, 30}));  // Within their bounds, but past the triangles' long sides.
    EXPECT_EQ(to_string(world.check()), "");
}

TEST_F(WorldSkeletons, SpritesHangOnBonesAndPoints) {
    world.set_position(id, {0, 100});
    const SpriteId sword = world.add(tile);
    const SpriteId rider = world.add(asset, {.position = {2, 0}});
    world.attach(sword, id, {.point = "arm"});
    world.attach(rider, id, {.point = "grip"});
    world.advance(500ms);
    EXPECT_EQ(place_of(sword), (Vec2{150, 92}));
    EXPECT_EQ(place_of(sword, YAxis::up), (Vec2{150, 108}));
    EXPECT_NEAR(place_of(rider).x, 50, 1e-4);
    EXPECT_NEAR(place_of(rider).y, 99, 1e-4);
    DrawList list;
    world.draw(list);
    EXPECT_EQ(list.vertices()[0].position, (Vec2{150, 92}));
    EXPECT_EQ(world.placed(id).point("arm"), world.placed(sword).matrix());

    world.set_layout(id, {.anchor = anchors::center});
    world.play(id, "Drop", {.mirrored = true});
    EXPECT_EQ(place_of(sword), (Vec2{0, 80}));
    EXPECT_EQ(drawn().size(), 7);  // The rider's point does not show.
    EXPECT_EQ(to_string(world.check()), "");
    world.attach(sword, id, {.point = "leg"});
    EXPECT_THAT(to_string(world.check()), HasSubstr("its parent has no bone or point \"leg\""));
}

TEST_F(WorldSkeletons, PausesPassThroughThem) {
    const SpriteId child = world.add(asset);
    const SpriteId grandchild = world.add(flipbook);
    world.attach(child, id);
    world.attach(grandchild, child);
    world.edit_skeleton(id, &SkeletonPlayer::pause);
    world.advance(100ms);
    world.resume(id);
    world.advance(30ms);
    EXPECT_EQ(world.skeleton(child)->time(), 30ms);
    EXPECT_EQ(world.player(grandchild).value_or(Player{}).time(), 30ms);
}

TEST_F(WorldSkeletons, LayersShareAClockWithEitherKind) {
    world.rebind(id, stiff_knight());
    const SpriteId armour = world.add(stiff_knight(), {.clip = "Rest"});
    const SpriteId glow = world.add(flipbook);
    world.attach(armour, id, {.share_clock = true});
    world.attach(glow, id, {.share_clock = true});
    world.advance(300ms);
    EXPECT_EQ(world.pose(glow).clip(), flipbook.find("Walk"));
    world.play(id, "Wave", {.fade = 200ms});
    world.advance(50ms);
    EXPECT_EQ(bones_of(world, armour), bones_of(world, id));

    const SpriteId leader = world.add(flipbook, {.clip = "Walk"});
    world.attach(armour, leader, {.share_clock = true});
    world.advance(500ms);
    EXPECT_FLOAT_EQ(bones_of(world, armour)[0].tx, 50);
    world.rebind(leader, tile);
    EXPECT_THAT(bones_of(world, armour), IsEmpty());
}

TEST_F(WorldSkeletons, EditsPersistAndRollBack) {
    const PlacedPose before = world.placed(id);
    const World snapshot = world;
    EXPECT_TRUE(world.edit_skeleton(id, [&](SkeletonPlayer& edited) {
        edited.set_bone_position("arm", {7, 9});
        world.add(asset);
    }));
    world.advance(500ms);
    EXPECT_EQ(world.placed(id).point("arm").value_or(Affine{}) * Vec2{}, (Vec2{7, 9}));
    EXPECT_EQ(before.point("arm").value_or(Affine{}) * Vec2{}, (Vec2{100, 0}));
    world = snapshot;
    EXPECT_EQ(bones_of(world, id), before.skeleton()->world);

    EXPECT_FALSE(world.edit_skeleton(id, [&](SkeletonPlayer& edited) { edited.rebind(flipbook); }));
    EXPECT_EQ(player().asset(), asset);
    EXPECT_FALSE(world.edit_skeleton(world.add(tile), &SkeletonPlayer::pause));
    EXPECT_FALSE(world.edit_skeleton(id, [&](SkeletonPlayer& /*edited*/) { world.remove(id); }));
    EXPECT_EQ(world.skeleton(id), nullptr);
}

TEST_F(WorldSkeletons, ReloadingKeepsTheClipAndPhaseFromKindToKind) {
    world.edit_skeleton(id, [](SkeletonPlayer& edited) { edited.wear({"winter"}); });
    world.advance(250ms);
    const World snapshot = world;
    const Asset reloaded = knight();
    world.replace(asset, reloaded);
    world = snapshot;
    EXPECT_EQ(player().asset(), reloaded);
    EXPECT_EQ(player().worn().size(), 1);

    EXPECT_EQ(world.rebind(player().asset(), flipbook), 0);
    EXPECT_EQ(world.skeleton(id), nullptr);
    EXPECT_THAT(drawn(), IsEmpty());
    world.advance(1s);
    EXPECT_TRUE(world.rebind(id, asset));
    EXPECT_EQ(bones_of(world, id)[0].tx, 75);

    const SpriteId early = world.add(Asset{}, {.clip = "Rest", .speed = 2});
    EXPECT_TRUE(world.rebind(early, asset));
    EXPECT_EQ(world.skeleton(early)->clip_name(), "Rest");
    EXPECT_EQ(world.skeleton(early)->speed(), 2);
}

TEST_F(WorldSkeletons, SpringsFeelTheMovesThatTheGameMakes) {
    const SpriteId cart = world.add(tile, {.scale = {2, 2}});
    world.advance(100ms);
    world.set_position(cart, {500, 0});
    world.attach(id, cart);
    world.advance(100ms);
    SkeletonPlayer lone{asset};
    lone.advance(200ms);
    EXPECT_EQ(bones_of(world, id), world_of(lone));

    SkeletonPlayer unmoved = lone;
    world.set_position(cart, {500, 12});
    lone.move_physics({0, 6});
    world.advance(50ms);
    lone.advance(50ms);
    unmoved.advance(50ms);
    EXPECT_EQ(bones_of(world, id), world_of(lone));
    EXPECT_NE(bones_of(world, id), world_of(unmoved));
}

TEST_F(WorldSkeletons, ThreadsShareThePosingAndEachIsPosedOnce) {
    for (int i = 0; i < 40; ++i) world.add(asset, {.speed = i / 10.0});
    world.advance(300ms);
    World alone = world;
    std::size_t jobs = 0;
    const ParallelFor threads = [&](std::size_t count, const std::function<void(std::size_t)>& job) {
        jobs += count;
        std::vector<std::thread> running;
        running.reserve(count);
        for (std::size_t i = 0; i < count; ++i) running.emplace_back(job, i);
        for (std::thread& thread : running) thread.join();
    };
    DrawList list;
    alone.draw(list);
    EXPECT_EQ(drawn({.parallel_for = threads}), mesh_of(list));
    EXPECT_GT(jobs, 1);
    jobs = 0;
    world.set_position(id, {1, 1});
    drawn({.parallel_for = threads});
    EXPECT_EQ(jobs, 0);
}

TEST_F(WorldSkeletons, ASteadyTickWithARollbackAllocatesNothing) {
    world.attach(world.add(tile), id, {.point = "arm"});
    world.add(asset);
    World snapshot;
    DrawList list;
    const auto tick = [&](int number) {
        world.play(id, number % 20 < 10 ? "Walk" : "Wave", {.fade = 100ms});
        world.edit_skeleton(id, [](SkeletonPlayer& edited) { edited.set_bone_aim("arm", {0, 50}); });
        snapshot = world;
        world.advance(50ms);
        world = snapshot;
        world.advance(50ms);
        std::ignore = world.contacts("hurt", "hurt");
        std::ignore = world.pick({60, 0});
        std::ignore = world.placed(id).point("grip");
        list.clear();
        world.draw(list);
    };
    for (int i = 0; i < 60; ++i) tick(i);
    const std::size_t before = allocations();
    for (int i = 0; i < 60; ++i) tick(i);
    EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace kineo::test
