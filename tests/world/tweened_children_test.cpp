#include <gtest/gtest.h>

#include <numbers>

#include "kineo/world/world.hpp"
#include "support/assets.hpp"

// Tweens of sprites that have a parent, or that lose it.
namespace kineo::test {
namespace {

using namespace std::chrono_literals;

class TweenedChild : public testing::Test {
protected:
    TweenedChild() { world.attach(child, parent); }

    void expect_seen_at(Vec2 place) const {
        const Affine matrix = world.placed(child).matrix();
        EXPECT_NEAR(matrix.tx, place.x, 1e-3);
        EXPECT_NEAR(matrix.ty, place.y, 1e-3);
    }

    Asset tile = still_of({"tile.png", {8, 8}}, {0, 0, 8, 8});
    World world;
    /// A child's (x, y) is seen at (300 - 2y, 50 + 2x).
    SpriteId parent =
        world.add(tile, {.position = {300, 50}, .rotation = std::numbers::pi_v<float> / 2, .scale = {2, 2}});
    SpriteId child = world.add(tile, {.position = {10, 0}});
};

TEST_F(TweenedChild, DetachedInMidMoveGoesOnAlongThePathThatItWasSeenToTake) {
    world.tween(child).move_to({30, 0}, 1s).then().move_by({0, 10}, 1s).yoyo().tag("back");
    world.advance(500ms);
    expect_seen_at({300, 90});
    world.detach(child);
    expect_seen_at({300, 90});
    world.advance(250ms);
    expect_seen_at({300, 100});
    world.advance(1250ms);
    expect_seen_at({280, 110});
    const std::span<const SpriteEvent> events = world.advance(2s);
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].name, "back");
    expect_seen_at({300, 70});
}

TEST_F(TweenedChild, DetachedInAMoveThatInterruptedAnotherDoesNotJump) {
    world.tween(child).move_by({20, 0}, 1s);
    world.advance(500ms);
    world.tween(child).move_by({0, 10}, 1s);
    world.detach(child);
    world.advance(500ms);
    expect_seen_at({290, 100});
    world.finish_tweens(child);
    expect_seen_at({280, 110});
}

TEST_F(TweenedChild, DetachingOneOfAGroupLeavesTheOthersMoves) {
    const SpriteId other = world.add(tile);
    world.tween(std::vector{child, other}).move_to({30, 0}, 1s);
    world.detach(child);
    world.advance(1s);
    expect_seen_at({300, 110});
    EXPECT_EQ(world.position(other), (Vec2{30, 0}));
}

TEST_F(TweenedChild, FlashesWithItsHolderThroughAHitStopUntilItIsDropped) {
    const auto flash_of_child = [&] {
        DrawList list;
        world.draw(list);
        return list.colors()[1].add[0];
    };
    world.attach(child, parent, {.inherit = {.color = true}});
    world.tween(parent).flash(white, 100ms);
    world.freeze(parent, 80ms);
    world.advance(80ms);
    EXPECT_FLOAT_EQ(flash_of_child(), 1);
    world.advance(50ms);
    EXPECT_FLOAT_EQ(flash_of_child(), 0.5F);
    world.detach(child);
    EXPECT_FLOAT_EQ(flash_of_child(), 0);
}

TEST_F(TweenedChild, ALayerIsResizedFromTheClipThatItShows) {
    AssetBuilder builder = AssetBuilder::from(tile);
    builder.clips.push_back(builder.clips[0]);
    builder.clips[1].name = "wide";
    builder.clips[1].box = Rect{0, 0, 32, 8};
    world.rebind(tile, built(builder));
    world.attach(child, parent, {.share_clock = true});
    world.play(parent, "wide");
    const Affine before = world.placed(child).matrix();
    world.tween(child).resize_to({64, 16}, 1s);
    EXPECT_EQ(world.placed(child).matrix(), before);
}

}  // namespace
}  // namespace kineo::test
