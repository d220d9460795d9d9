#include "fixture.hpp"

namespace kineo::test {
namespace {

class HitBoxGuide : public Manual {
protected:
    void hurt(SpriteId sprite) { hurt_sprites.push_back(sprite); }

    std::vector<SpriteId> hurt_sprites;
};

TEST_F(HitBoxGuide, TheAttackHitsTheSlime) {
#include "snippets/hit-boxes-1.inc"
#include "snippets/hit-boxes-3.inc"
    const auto hits_in_a_swing = [&] {
        hurt_sprites.clear();
        world.play(fox, "Attack", {.restart = true});
        for (int tick = 0; tick < 100; ++tick) {
            world.advance(0.01);
#include "snippets/hit-boxes-2.inc"
#include "snippets/hit-boxes-8.inc"
        }
        return hurt_sprites;
    };
    // Each way, for two frames of 0.06 and 0.07 seconds.
    EXPECT_EQ(hits_in_a_swing(), std::vector(26, enemy));
    world.set_teams(enemy, {.own = heroes});
    EXPECT_EQ(hits_in_a_swing(), std::vector(13, enemy));
    world.set_flips(fox, true, false);
    EXPECT_THAT(hits_in_a_swing(), testing::IsEmpty());
}

TEST_F(HitBoxGuide, ABlastHitsABlinkingSlimeOnceItIsHittable) {
#include "snippets/hit-boxes-1.inc"
#include "snippets/hit-boxes-3.inc"
    const Vec2 blast{200, 80};
    std::vector<SpriteId> found;
    for (int tick = 0; tick < 40; ++tick) {
#include "snippets/hit-boxes-4.inc"
#include "snippets/hit-boxes-5.inc"
    }
    EXPECT_EQ(hurt_sprites, std::vector(10, enemy));
}

TEST_F(HitBoxGuide, Picking) {
    const SpriteId shapeless = world.add(coin, {.position = {150, 80}});
    list.set_view(View::showing({0, 0, 320, 180}, {640, 360}));
    std::vector<SpriteId> picked;
    const auto select = [&](SpriteId sprite) { picked.push_back(sprite); };
    for (const Vec2 mouse : {Vec2{300, 160}, Vec2{150, 80}}) {
#include "snippets/hit-boxes-6.inc"
    }
    EXPECT_THAT(picked, testing::ElementsAre(shapeless));
}

TEST_F(HitBoxGuide, AMisspeltName) {
    world.add(hero);
    EXPECT_THAT(world.contacts("HitBox", "Boddy"), testing::IsEmpty());
    testing::internal::CaptureStderr();
#include "snippets/hit-boxes-7.inc"
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: no sprite has a shape named \"Boddy\"\n");
}

TEST_F(HitBoxGuide, WithoutAWorld) {
    player.play("Attack");
    player.seek_frame(2);
#include "snippets/hit-boxes-9.inc"
    EXPECT_TRUE(placed.overlaps(PlacedShape::circle({67, 60}, 2), "HitBox"));
    EXPECT_FALSE(placed.overlaps(PlacedShape::circle({133, 60}, 2), "HitBox"));
}

}  // namespace
}  // namespace kineo::test
