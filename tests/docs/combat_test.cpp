#include <chrono>
#include <vector>

#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

TEST_F(Manual, MakingAHitFelt) {
    const SpriteId fox = world.add(hero, {.clip = "Attack"});
    const SpriteId enemy = world.add(slime);
#include "snippets/combat-1.inc"
    world.advance(80ms);
    EXPECT_EQ(world.frame(fox), 0U);
    EXPECT_EQ(world.position(enemy), Vec2{});
    EXPECT_EQ(world.placement(enemy).value_or(Placement{}).paint.color.add[0], 1);
    world.advance(300ms);
    EXPECT_EQ(world.placement(enemy), (Placement{.position = {20, 0}}));
}

TEST_F(Manual, HurtingOnceForEachSwing) {
    world.add(hero, {.clip = "Attack", .position = {100, 100}});
    const SpriteId enemy = world.add(slime, {.position = {150, 80}});
    std::vector<SpriteId> victims;
    const auto hurt = [&](SpriteId sprite) { victims.push_back(sprite); };
    for (int tick = 0; tick < 100; ++tick) {
#include "snippets/combat-2.inc"
    }
    EXPECT_EQ(victims, std::vector{enemy});
    EXPECT_TRUE(world.hittable(enemy));
}

TEST_F(Manual, DroppingAnItem) {
    const SpriteId enemy = world.add(slime, {.position = {300, 80}});
    const SpriteId held = world.add(coin, {.position = {0, -20}, .order = 1});
    world.attach(held, enemy);
#include "snippets/combat-3.inc"
    EXPECT_EQ(world.position(held), (Vec2{300, 60}));
    world.remove(enemy);
    world.advance(0.4);
    EXPECT_EQ(world.position(held), (Vec2{300, 80}));
}

TEST_F(Manual, ShowingAHealthBar) {
    const SpriteId bar = world.add(coin);
    const float health = 0.5F;
#include "snippets/combat-4.inc"
    world.advance(0.15);
    EXPECT_FLOAT_EQ(world.placed(bar).bounds().width, 54);
}

}  // namespace
}  // namespace kineo::test
