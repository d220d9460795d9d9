#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <cmath>
#include <random>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "kineo/world/world.hpp"
#include "support/allocations.hpp"
#include "support/assets.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

class WorldChains : public testing::Test {
protected:
    [[nodiscard]] Placement placement(SpriteId id) const { return world.placement(id).value_or(Placement{}); }
    const DrawList& drawn() {
        list.clear();
        world.draw(list);
        return list;
    }

    Asset tile = still_of({"tile.png", {12, 12}}, {0, 0, 12, 12});
    World world;
    DrawList list;
    SpriteId sprite = world.add(tile, {.position = {10, 20}});
};

TEST_F(WorldChains, MoveToIsThePositionAndXIsAnOffset) {
    world.tween(sprite).move_to({110, 40}, 1s).to(Property::x, 8, 1s).then().move_by({0, 5}, 1s);
    world.advance(500ms);
    EXPECT_EQ(placement(sprite).position, (Vec2{60, 30}));
    EXPECT_EQ(drawn().bounds().x, 64);
    world.advance(1h);
    EXPECT_EQ(placement(sprite).position, (Vec2{110, 45}));
    world.set_position(sprite, {});
    world.advance(1s);
    EXPECT_EQ(drawn().bounds().x, 8);
}

TEST_F(WorldChains, AMovedSpriteIsSortedAgain) {
    world.add(tile, {.position = {500, 30}});
    world.set_y_sort(true);
    world.tween(sprite).move_to({10, 120}, 1s);
    EXPECT_EQ(drawn().vertices()[0].position.x, 10);
    world.advance(500ms);
    EXPECT_EQ(drawn().vertices()[0].position.x, 500);
}

TEST_F(WorldChains, AFlashIsAddedColourAndLeavesThePaintAsItWas) {
    const Paint own{{.add = {0.25F, 0, 0, 0}}};
    world.set_paint(sprite, own);
    world.tween(sprite).flash(white, 1s);
    world.advance(300ms);
    world.tween(sprite).flash(white, 1s);
    world.advance(500ms);
    ASSERT_EQ(drawn().colors().size(), 1);
    EXPECT_EQ(list.colors()[0].add, (std::array{0.75F, 0.5F, 0.5F, 0.F}));
    EXPECT_EQ(list.commands().size(), 1) << "it is drawn with no layer";
    World cancelled = world;
    world.advance(500ms);
    EXPECT_EQ(placement(sprite).paint, own);
    cancelled.cancel_tweens(sprite);
    EXPECT_EQ(cancelled.placement(sprite), world.placement(sprite));
}

TEST_F(WorldChains, TintAndANineSlicesSize) {
    world.set_layout(sprite, {.anchor = Vec2{0.5F, 0.5F}, .nine_slice = NineSlice{}});
    world.tween(sprite).tint_to({55, 255, 255, 255}, 1s).resize_to({112, 32}, 1s);
    world.advance(500ms);
    EXPECT_EQ(drawn().quad_count(), 9);
    EXPECT_EQ(list.bounds(), (Rect{-21, 9, 62, 22}));
    EXPECT_EQ(list.vertices()[0].color, (Color{155, 255, 255, 255}));
    world.advance(500ms);
    EXPECT_EQ(placement(sprite).layout.size, (Vec2{112, 32}));
}

TEST_F(WorldChains, StaggerDelaysOnlyTheFirstPassAndTheFlash) {
    const std::array group{sprite, world.add(tile), world.add(tile)};
    world.tween(group).to(Property::y, 8, 1s).loop().stagger(250ms);
    world.tween(group).flash(white, 1s).stagger(250ms);
    world.advance(250ms);
    EXPECT_EQ(placement(group[1]).paint.color.add[0], 1);
    EXPECT_EQ(placement(group[2]).paint, Paint{});
    world.advance(10500ms);
    for (std::size_t i = 0; i < group.size(); ++i) {
        EXPECT_NEAR(placement(group[i]).properties.position.y, 6 - 2 * static_cast<double>(i), 1e-4);
    }
}

TEST_F(WorldChains, AStaleSpriteIsReportedAndTheOthersStart) {
    const std::array group{world.add(tile), sprite};
    world.remove(group[0]);
    EXPECT_EQ(world.tween(group[0]).shake(1, 1s).start(), TweenId::none);
    TweenChain chain = world.tween(group);
    EXPECT_EQ(chain.to(Property::x, 1, 1s).start(), TweenId::none);
    EXPECT_EQ(chain.error(), "the sprite's id is stale");
    EXPECT_EQ(world.advance(1s).size(), 1);
}

TEST_F(WorldChains, ATagOutlivesItsSprite) {
    world.tween(sprite).delay(1s).tag(std::string(40, 't'));
    const std::span<const SpriteEvent> events = world.advance(2s);
    world.remove(sprite);
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].name, std::string(40, 't'));
    EXPECT_EQ(events[0].sprite, sprite);
}

TEST_F(WorldChains, NumbersTweenAndRollBack) {
    EXPECT_FALSE(world.number("zoom"));
    EXPECT_FALSE(world.set_number("zoom", std::nanf("")));
    EXPECT_FALSE(world.finish_number("zoom"));
    EXPECT_NE(world.tween("zoom").to(Property::x, 1, 1s).error(), "");
    world.set_number("zoom", 1);
    world.tween("zoom").to(3, 1s);
    world.advance(500ms);
    const World snapshot = world;
    ASSERT_EQ(world.advance(1s).size(), 1);
    EXPECT_EQ(world.events()[0].name, "zoom");
    EXPECT_FALSE(world.events()[0].sprite);
    EXPECT_EQ(world.number("zoom"), 3);

    world = snapshot;
    EXPECT_EQ(world.number("zoom"), 2);
    world.finish_number("zoom");
    EXPECT_EQ(world.number("zoom"), 3);
    world = snapshot;
    world.set_number("zoom", 7);
    EXPECT_TRUE(world.advance(1s).empty());
    EXPECT_EQ(world.number("zoom"), 7);
}

TEST_F(WorldChains, ASteadyTickAllocatesNothing) {
    world.tween(sprite).move_by({5, 5}, 1s).flash(white, 1s).tint_to({}, 1s).resize_to({4, 4}, 1s).shake(2, 1s).loop();
    world.tween(world.add(tile)).to(Property::x, 5, 1s).then(Property::y, 5, 1s).yoyo().loop();
    world.tween("zoom").to(2, 1s).loop();
    world.advance(10ms);
    const std::size_t before = allocations();
    for (int step = 0; step < 500; ++step) world.advance(10ms);
    EXPECT_EQ(allocations(), before);
}

/// A world that starts random chains. Two of one seed do the same.
struct RandomChains {
    using Finish = std::tuple<Flicks, std::uint32_t, TweenId, std::string>;

    RandomChains(const Asset& asset, unsigned seed) : random{seed} {
        for (SpriteId& id : ids) id = world.add(asset);
    }

    int below(int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); }
    Flicks time() { return below(8) * 70ms; }

    void add_step(TweenChain& chain) {
        const auto property = static_cast<Property>(below(5));
        const auto value = static_cast<float>(below(200) - 100) / 3;
        const Ease ease{static_cast<Curve>(below(18)), Easing::out};
        const Flicks duration = time();
        switch (below(12)) {
            case 0: chain.to(property, value, duration, ease); break;
            case 1: chain.by(property, value, duration, ease); break;
            case 2: chain.from(property, value, duration, ease); break;
            case 3: chain.move_by({value, 1}, duration, ease); break;
            case 4: chain.tint_to({static_cast<std::uint8_t>(below(256))}, duration, ease); break;
            case 5: chain.resize_to({std::abs(value), 3}, duration, ease); break;
            case 6: chain.flash(white, duration, ease); break;
            case 7: chain.shake(property, value, duration); break;
            case 8: chain.punch(property, value, duration); break;
            case 9: chain.delay(duration); break;
            default: chain.then();
        }
    }

    void start_something() {
        const std::span<const SpriteId> group = std::span{ids}.subspan(static_cast<std::size_t>(below(6)));
        if (below(6) == 0) world.cancel_tweens(group[0]);
        if (below(12) == 0) world.remove(group[0]);
        if (below(4) == 0) world.tween("zoom").by(1, time()).shake(1, 300ms);
        TweenChain chain = world.tween(group);
        for (int steps = below(5); steps > 0; --steps) add_step(chain);
        chain.repeat(1 + below(2)).tag(std::to_string(below(100)));
        if (below(2) == 0) chain.stagger(time());
        if (below(3) == 0) chain.yoyo();
        if (below(6) == 0) chain.loop();
    }

    void advance(Flicks dt) {
        const Flicks before = world.clock();
        for (const SpriteEvent& event : world.advance(dt)) {
            if (event.kind != EventKind::tween_finished) continue;
            finishes.emplace(before + event.at, event.sprite ? event.sprite.index : 99, event.tween, event.name);
        }
    }

    void expect_same_as(const RandomChains& other) const {
        for (const SpriteId id : ids) EXPECT_EQ(world.placement(id), other.world.placement(id));
        EXPECT_EQ(world.number("zoom"), other.world.number("zoom"));
        EXPECT_EQ(finishes, other.finishes);
    }

    std::mt19937 random;
    World world;
    std::array<SpriteId, 6> ids{};
    std::multiset<Finish> finishes;
};

TEST_F(WorldChains, AnyCuttingOfTimeGivesTheSameAndSoDoesARollback) {
    for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RandomChains whole{tile, seed};
        RandomChains cut{tile, seed};
        std::mt19937_64 random{seed};
        for (int round = 0; round < 15; ++round) {
            whole.start_something();
            cut.start_something();
            const RandomChains snapshot = cut;
            cut.start_something();
            cut.advance(100ms);
            cut = snapshot;

            Flicks left = Flicks{1ms} * static_cast<std::int64_t>(1 + random() % (round % 5 == 0 ? 4000 : 300));
            whole.advance(left);
            while (left > 0ms) {
                const Flicks dt = std::min(left, Flicks{static_cast<std::int64_t>(random() % 90'000'000)});
                cut.advance(dt);
                left -= dt;
            }
            cut.expect_same_as(whole);
        }
    }
}

TEST_F(WorldChains, ARestoredWorldGoesOnTheSame) {
    for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RandomChains kept{tile, seed};
        RandomChains restored{tile, seed};
        for (int round = 0; round < 15; ++round) {
            kept.start_something();
            restored.start_something();
            for (const SpriteId id : restored.ids) {
                Tweener tweener;
                ASSERT_TRUE(tweener.restore(restored.world.tweener(id).value_or(Tweener{}).save()));
                restored.world.set_tweener(id, {});
                restored.world.set_tweener(id, tweener);
            }
            restored.expect_same_as(kept);
            kept.advance(130ms);
            restored.advance(130ms);
            restored.expect_same_as(kept);
        }
    }
}

TEST_F(WorldChains, DamagedBytesAreRefusedOrSafeToPlay) {
    world.tween(sprite).move_by({1, 1}, 1s).resize_to({1, 1}, 1s).punch(Property::x, 1, 1s).tag("tag");
    world.tween(sprite).to(Property::y, 1, 1s).delay(1s).loop();
    const std::vector<std::byte> saved = world.tweener(sprite).value_or(Tweener{}).save();
    std::size_t refused = 0;
    for (std::size_t i = 0; i < 2 * saved.size(); ++i) {
        std::vector<std::byte> patched = saved;
        patched[i / 2] ^= i % 2 == 0 ? std::byte{0xFF} : std::byte{1};
        Tweener tweener;
        refused += tweener.restore(patched) ? 0 : 1;
        World copy = world;
        copy.set_tweener(sprite, tweener);
        for (const Flicks dt : {Flicks{10ms}, Flicks{1s}, Flicks{1h}}) copy.advance(dt);
        EXPECT_TRUE(std::isfinite(copy.placed(sprite).matrix().ty)) << i;
    }
    EXPECT_GT(refused, saved.size() / 4);
}

}  // namespace
}  // namespace kineo::test
