#include <chrono>
#include <vector>

#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

TEST_F(Manual, TweeningInOneLine) {
    const SpriteId fox = world.add(hero, {.position = {10, 10}});
    const SpriteId enemy = world.add(slime);
    const SpriteId gem = world.add(coin);
#include "snippets/tweens-1.inc"
    world.advance(0.05);
    EXPECT_EQ(world.placement(enemy)->paint.color.add[0], 0.5F);
    EXPECT_NE(world.properties(enemy)->position, Vec2{});
    world.advance(0.95);
    EXPECT_EQ(world.placement(fox)->position, (Vec2{300, 80}));
    EXPECT_EQ(world.placement(enemy), Placement{});
    EXPECT_NEAR(world.properties(gem)->position.y, -4, 1e-5);
}

TEST_F(Manual, ASequenceWithATag) {
    using namespace std::chrono_literals;
    using enum Property;
    const SpriteId enemy = world.add(slime);
#include "snippets/tweens-2.inc"
    dt = 0.3;
    const auto tick = [&] {
#include "snippets/tweens-3.inc"
    };
    tick();
    EXPECT_NEAR(world.properties(enemy)->alpha, 1, 1e-5);
    EXPECT_NEAR(world.properties(enemy)->position.y, -10, 1e-4);
    tick();
    EXPECT_FALSE(world.contains(enemy));
}

TEST_F(Manual, StaggeringAMenu) {
    using namespace std::chrono_literals;
    using enum Property;
    const std::vector buttons{world.add(coin), world.add(coin)};
#include "snippets/tweens-4.inc"
    world.advance(0.25);
    EXPECT_EQ(world.properties(buttons[0]), Properties{});
    EXPECT_NEAR(world.properties(buttons[1])->alpha, 0.8, 1e-5);
}

TEST_F(Manual, StoppingATween) {
    using namespace std::chrono_literals;
    const SpriteId fox = world.add(hero);
#include "snippets/tweens-5.inc"
    EXPECT_EQ(world.placement(fox)->position, (Vec2{64, 0}));
}

TEST_F(Manual, ANumberOfYourOwn) {
    using namespace std::chrono_literals;
#include "snippets/tweens-6.inc"
    EXPECT_EQ(zoom, 1);
    world.advance(0.75);
    EXPECT_EQ(world.number("zoom"), 2);
}

}  // namespace
}  // namespace kineo::test
