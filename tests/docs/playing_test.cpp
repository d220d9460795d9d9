// The manual's snippets that play and draw.
#include <tbb/parallel_for.h>

#include <array>
#include <vector>

#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

TEST_F(Manual, PlayingOneSprite) {
    const Result<Asset> hero = load("hero.achx");
    const double dt = 0.7;
    int steps = 0;
    const auto footstep = [&](std::string_view) { ++steps; };
#include "snippets/guide-2.inc"
    EXPECT_EQ(steps, 2);
}

TEST_F(Manual, PlayingMany) {
    const Result<Asset> hero = load("hero.achx");
    const double dt = 0.7;
    const std::uint64_t entity = 7;
    const std::vector<SpriteId> ids;
    const std::vector<Vec2> positions;
    std::vector<std::uint64_t> walkers;
    const auto notify = [&](std::uint64_t whom, std::string_view name) {
        if (name == "step") walkers.push_back(whom);
    };
    const auto add_foreground_tiles = [](const DrawList& so_far) { EXPECT_EQ(so_far.quad_count(), 1); };
    DrawList list;
#include "snippets/guide-3.inc"
    EXPECT_THAT(walkers, testing::ElementsAre(entity, entity));
    EXPECT_EQ(list.quad_count(), 1);

    list.clear();
    world.set_position(fox, {-500, 0});
    world.add(*hero);
#include "snippets/guide-4.inc"
    EXPECT_EQ(list.quad_count(), 1);
}

TEST_F(Manual, Drawing) {
    const Player player{loaded("hero.achx")};
    const Affine camera{1, 0, 0, -1, 0, 180};
#include "snippets/guide-5.inc"

    const auto upload = [](auto vertices, auto indices) { EXPECT_EQ(vertices.size() + indices.size(), 4 + 6); };
    const auto texture_for = [](const std::string& path) { return path; };
    std::vector<std::string> drawn;
    const auto draw_triangles = [&](const std::string& texture, Blend, auto, auto) { drawn.push_back(texture); };
#include "snippets/guide-6.inc"
    EXPECT_THAT(drawn, testing::ElementsAre("hero.png"));

    const auto save = [&] {
#include "snippets/guide-7.inc"
        return 1;
    };
    ASSERT_EQ(save(), 0);
    EXPECT_EQ(load_image("frame.png")->at(100, 90).a, 255);
}

TEST_F(Manual, LayoutsAndSkins) {
    const Asset hero = loaded("hero.achx");
    const Pose pose = Player{hero}.pose();
    DrawList list;
#include "snippets/game-layer-1.inc"
    EXPECT_EQ(list.bounds().width, 64);

    World world;
    const SpriteId panel = world.add(loaded("coin.png"));
#include "snippets/game-layer-2.inc"
    EXPECT_EQ(world.placed(panel).bounds().width, 200);

    const SpriteId fox = world.add(hero);
#include "snippets/game-layer-3.inc"
    world.draw(list);
    EXPECT_EQ(list.runs().back().texture->path, "hero_gold@2x.png");
}

TEST_F(Manual, Shapes) {
    World world;
    const SpriteId fox = world.add(loaded("hero.achx"), {.clip = "Attack"});
    while (world.placed(fox).shapes().empty()) world.advance(0.01);
    const Vec2 mouse = world.placed(fox).shapes()[0].center;
    const FrameDraft body{.shapes = {{.name = "Body", .half_size = {4, 4}}}};
    const SpriteId slime = world.add(*AssetBuilder{.clips = {{.frames = {body}}}}.build(), {.position = mouse});
    std::vector<SpriteId> told;
    const auto hurt = [&](SpriteId sprite) { told.push_back(sprite); };
    const auto select = hurt;
#include "snippets/game-layer-4.inc"
    EXPECT_THAT(told, testing::ElementsAre(slime, fox, slime));
}

TEST_F(Manual, Hierarchies) {
    World world;
    const SpriteId fox = world.add(loaded("fox-rig"), {.clip = "Walk"});
    const SpriteId sword = world.add(loaded("coin.achj"));
    const SpriteId armour = world.add(loaded("hero.achx"));
#include "snippets/game-layer-5.inc"
    EXPECT_EQ(world.placed(sword).matrix(), world.placed(fox).point("hand"));
    EXPECT_EQ(world.pose(armour).clip(), world.pose(armour).asset().find("Walk"));
}

TEST_F(Manual, Tweens) {
    const Player player{loaded("hero.achx")};
    World world;
    const SpriteId sprite = world.add(player.asset());
    const double dt = 0.2;
    Events events;
    DrawList list;
#include "snippets/tweens-1.inc"
    EXPECT_EQ(tweener.properties().position.y, -40);
    world.advance(1.2);
    EXPECT_EQ(world.properties(sprite)->position.y, -40);

    tweener.start(*hop);
    EXPECT_EQ(tweener.properties().position.y, -40);
    tweener.advance(0.5);
    EXPECT_EQ(tweener.properties().position.y, 0);
}

TEST_F(Manual, AGraphFromAFile) {
    const Asset hero = loaded("hero.achx");
    Player player{hero};
    Events events;
    const float velocity = 3;
    const bool pressed = true;
    const double dt = 0.1;
    const auto tick = [&] {
#include "snippets/graphs-1.inc"
        return 0;
    };
    ASSERT_EQ(tick(), 0);
    EXPECT_EQ(player.clip_name(), "Attack");
}

TEST_F(Manual, AGraphInCode) {
#include "snippets/graphs-2.inc"
    show(graph.diagnostics());
    Animator animator{*graph};
    Player player{loaded("hero.achx")};
    animator.fire("attack");
    animator.update(player);
    EXPECT_EQ(animator.state(), "Jab");
}

}  // namespace
}  // namespace kineo::test
