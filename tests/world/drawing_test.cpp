#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <random>
#include <thread>

#include "kineo/world/world.hpp"
#include "support/assets.hpp"
#include "support/vector_targets.hpp"

namespace kineo::test {
namespace {

Asset with_parts(const Asset& still, std::size_t parts) {
    AssetBuilder builder = AssetBuilder::from(still);
    builder.clips[0].frames[0].parts.resize(parts);
    builder.clips.push_back(AssetBuilder::from(still).clips[0]);
    builder.clips[1].name = "one part";
    return built(builder);
}

/// Sprites of two sheets strewn over 1000 × 1000, some of them hidden, tweened, flashing or blurred.
World strewn_world() {
    const std::array assets{still_of({"a.png", {64, 64}}, {0, 0, 30, 10}), still_of({"b.png", {8, 8}}, {0, 0, 8, 8})};
    std::mt19937 random{5};
    const auto number = [&](float most) { return most * static_cast<float>(random() % 1000) / 1000; };
    World world;
    for (int i = 0; i < 3000; ++i) {
        const SpriteId id = world.add(assets.at(i / 7 % 2), {.position = {number(1000), number(1000)},
                                                             .rotation = number(7),
                                                             .scale = {number(3), 1},
                                                             .visible = i % 19 != 0});
        if (i % 23 == 0) world.set_properties(id, {.position = {90, 0}, .alpha = 0.5F});
        if (i % 29 == 0) world.set_paint(id, {{.add = {1, 0, 0, 0}}});
        if (i % 31 == 0) world.set_properties(id, {.effects = {.blur = 20}});
    }
    return world;
}

void on_two_threads(std::size_t count, const std::function<void(std::size_t)>& job) {
    const auto every_other = [&](std::size_t first) {
        for (std::size_t i = first; i < count; i += 2) job(count - 1 - i);
    };
    std::thread other{every_other, 1};
    every_other(0);
    other.join();
}

DrawList list_of(World& world, const View& view, const DrawOptions& options) {
    DrawList list{view};
    world.draw(list, options);
    return list;
}

/// Of each quad, or layer with its effects' reach, that touches the area.
std::vector<Rect> touching(const DrawList& list, const Rect& area) {
    std::vector<Rect> found;
    Vec2 reach;
    for (const Command& command : list.commands()) {
        if (std::holds_alternative<BeginLayer>(command)) reach = {20, 20};
        if (std::holds_alternative<EndLayer>(command)) reach = {};
        const auto* run = std::get_if<kineo::Run>(&command);
        for (std::size_t quad = run ? run->quads.first : 0; run && quad < run->quads.end(); ++quad) {
            const Vertex* v = &list.vertices()[4 * quad];
            const Rect box = bounds({v[0].position, v[1].position, v[2].position, v[3].position});
            const Rect reached{box.x - reach.x, box.y - reach.y, box.width + 2 * reach.x, box.height + 2 * reach.y};
            if (!intersect(reached, area).empty()) found.push_back(box);
        }
    }
    return found;
}

const std::array views{View{}, View{Transform{{300, -50}, 0.3F, {1.5F, 1.5F}}.matrix(), YAxis::up, true}};

TEST(WorldDrawing, CullingKeepsAllThatTouchesTheAreaAndLittleElse) {
    World world = strewn_world();
    const Rect area{200, 300, 320, 180};
    on_every_vector_target([&] {
        for (const View& view : views) {
            const DrawList culled = list_of(world, view, {.cull_to = area});
            const std::vector<Rect> wanted = touching(list_of(world, view, {}), area);
            EXPECT_GT(wanted.size(), 50);
            EXPECT_EQ(touching(culled, area), wanted);
            EXPECT_LT(culled.quad_count(), wanted.size() * 5 / 4);
            EXPECT_EQ(culled.runs().back().quads.end(), culled.quad_count());
            EXPECT_THAT(culled.colors().size(), testing::AnyOf(0, culled.quad_count()));
        }
    });
    EXPECT_TRUE(list_of(world, {}, {.cull_to = Rect{}}).commands().empty());
    EXPECT_TRUE(list_of(world, {}, {.cull_to = Rect{5000, 0, 9, 9}}).commands().empty());
}

TEST(WorldDrawing, ThreadsGiveTheSameList) {
    World world = strewn_world();
    for (const View& view : views) {
        for (const std::optional<Rect> area : {std::optional<Rect>{}, std::optional{Rect{0, 0, 500, 900}}}) {
            const DrawList alone = list_of(world, view, {.cull_to = area});
            const DrawList shared = list_of(world, view, {.cull_to = area, .parallel_for = on_two_threads});
            EXPECT_TRUE(std::ranges::equal(shared.vertices(), alone.vertices()));
            EXPECT_TRUE(std::ranges::equal(shared.colors(), alone.colors()));
            EXPECT_TRUE(std::ranges::equal(shared.runs(), alone.runs(), {}, &kineo::Run::quads, &kineo::Run::quads));
            EXPECT_EQ(shared.commands().size(), alone.commands().size());
            EXPECT_EQ(shared.bounds(), alone.bounds());
        }
    }
}

/// One sheet in two assets with a point each, a second sheet, several parts, and a change of colour.
std::vector<Asset> mixed_assets() {
    std::vector<Asset> assets;
    for (const char* path : {"a.png", "a.png", "b.png"}) {
        AssetBuilder builder = AssetBuilder::from(still_of({path, {64, 64}}, {2, 4, 30, 10}));
        builder.clips[0].box = Rect{-3, 1, 40, 20};
        builder.clips[0].frames[0].points = {
            {"hand", Transform{{7, 9}, 0.4F * static_cast<float>(assets.size())}.matrix()}};
        assets.push_back(built(builder));
    }
    assets.push_back(with_parts(assets[0], 3));
    AssetBuilder tinted = AssetBuilder::from(assets[0]);
    tinted.clips[0].frames[0].color_change.rgb = Color{255, 0, 0};
    assets.push_back(built(tinted));
    return assets;
}

const std::array more_views{views[0],
                            views[1],
                            View{Transform{{3, 5}, 0, {2, 3}}.matrix()},
                            View{views[1].camera},
                            View{{}, YAxis::up},
                            View{.snap = true}};

TEST(WorldDrawing, PlayersAndPosesGiveTheSameList) {
    const std::vector<Asset> assets = mixed_assets();
    on_every_vector_target([&] {
        std::mt19937 random{7};
        const auto number = [&] { return static_cast<float>(random() % 1000) / 300; };
        std::array<DrawList, 3> lists;
        for (const View& view : more_views) {
            for (DrawList& list : lists) list.set_view(view);
            World world;
            for (int i = 0; i < 100; ++i) {
                Player player{assets[random() % 3 == 0 ? random() % assets.size() : 0]};
                const PlayOptions options{.mirrored = i % 5 == 0};
                player.play(ClipId{0}, options);
                Placement placement{{number(), number()}, i % 3 == 0 ? number() : 0, {number(), 1},
                                    random() % 2 == 0,    random() % 2 == 0,         {200, 100, 50, 250}};
                if (i % 4 > 0) placement.layout.anchor = {number(), number()};
                world.set_placement(world.add(player.asset(), {.play = options}), placement);
                lists[1].add(player, placement);
                lists[2].add(player.pose(), placement);
            }
            world.draw(lists[0]);
        }
        ASSERT_GT(lists[0].quad_count(), 600);
        for (const DrawList& list : std::span{lists}.subspan(1)) {
            EXPECT_TRUE(std::ranges::equal(list.vertices(), lists[0].vertices()));
            EXPECT_TRUE(std::ranges::equal(list.runs(), lists[0].runs(), {}, &kineo::Run::quads, &kineo::Run::quads));
        }
    });
}

TEST(WorldDrawing, APlayerIsAddedInTheColourThatAnEarlierClipLeft) {
    AssetBuilder builder = AssetBuilder::from(with_parts(still_of({"a.png", {8, 8}}, {0, 0, 8, 8}), 1));
    builder.clips[0].frames[0].color_change.rgb = Color{255, 0, 0};
    Player player{built(builder)};
    player.advance(0.01);
    player.play("one part");
    DrawList list;
    list.add(player);
    list.add(player.pose());
    EXPECT_EQ(std::ranges::count(list.vertices(), Color{255, 0, 0}, &Vertex::color), 8);
}

TEST(WorldDrawing, ChildrenAreWhereTheyArePlacedOnEveryTarget) {
    const std::vector<Asset> assets = mixed_assets();
    for (const YAxis y_axis : {YAxis::down, YAxis::up}) {
        on_every_vector_target([&] {
            World world;
            for (int i = 0; i < 4; ++i) {
                const SpriteId parent = world.add(assets[i % 2], {.position = {50, 60},
                                                                  .rotation = 1,
                                                                  .scale = {2, 3},
                                                                  .flip_x = true,
                                                                  .layout = {anchors::center}});
                const SpriteId child = world.add(assets[0], {.position = {5, -8}, .rotation = 0.5F, .scale = {1, 2}});
                world.attach(child, parent, i < 2 ? AttachOptions{.point = "hand"} : AttachOptions{});
                const DrawList list = list_of(world, {.y_axis = y_axis}, {});
                const Vec2 drawn = list.vertices().last(2)[0].position;
                const Vec2 placed = world.placed(child, y_axis).matrix() * Vec2{30, 10};
                EXPECT_NEAR(drawn.x, placed.x, 1e-3);
                EXPECT_NEAR(drawn.y, placed.y, 1e-3);
            }
        });
    }
}

TEST(WorldDrawing, ALargeSpriteJustOutOfSightDoesNotHideSmallOnesAfterIt) {
    const Asset asset = with_parts(still_of({"a.png", {64, 64}}, {0, 0, 30, 10}), 5);
    World world;
    for (int i = 0; i < 1500; ++i) {
        world.add(asset, {.clip = ClipId{0}, .position = {110, 50}});
        world.add(asset, {.clip = ClipId{1}, .position = {50, 50}});
    }
    const DrawList list = list_of(world, {}, {.cull_to = Rect{0, 0, 100, 100}, .parallel_for = on_two_threads});
    EXPECT_EQ(std::ranges::count(list.vertices(), Vec2{50, 50}, &Vertex::position), 1500);
    EXPECT_EQ(list.quad_count(), 1500);
}

TEST(WorldDrawing, TheAreaToCullToMayBeEndless) {
    World world = strewn_world();
    const auto quads = [&](float width) {
        return list_of(world, {}, {.cull_to = Rect{300, 0, width, 400}}).quad_count();
    };
    EXPECT_GT(quads(5000), 500);
    EXPECT_EQ(quads(1e30F), quads(5000));
    EXPECT_EQ(quads(std::numeric_limits<float>::infinity()), quads(5000));
}

TEST(WorldDrawing, ASpriteWhoseTransformIsNotFiniteSpoilsNoOther) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const Asset asset = still_of({"a.png", {8, 8}}, {0, 0, 8, 8});
    World world;
    world.add(asset, {.position = {1, 2}});
    for (const float bad : {nan, infinity, -infinity}) {
        world.add(asset, {.position = {bad, 0}});
        world.add(asset, {.rotation = bad});
        world.add(asset, {.scale = {1, bad}, .order = bad});
        world.set_properties(world.add(asset), {.position = {bad, bad}, .alpha = bad, .effects = {.blur = bad}});
    }
    EXPECT_EQ(list_of(world, {}, {}).bounds(), (Rect{1, 2, 8, 8}));
    EXPECT_EQ(list_of(world, {}, {.cull_to = Rect{0, 0, 99, 99}}).bounds(), (Rect{1, 2, 8, 8}));
}

}  // namespace
}  // namespace kineo::test
