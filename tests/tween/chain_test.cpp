#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <limits>

#include "kineo/tween/tweener.hpp"
#include "support/hex.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using enum Property;

Vec2 offset_after(Tweener& tweener, Duration dt) {
    tweener.advance(dt);
    return tweener.properties().position;
}

TEST(TweenChain, StepsPlayTogetherUntilThen) {
    Tweener tweener{{.position = {10, 0}}};
    tweener.tween().to(x, 110, 1s).by(y, 40, 2s).then().by(x, -20, 1s).then(y, 0, 1s);
    EXPECT_EQ(offset_after(tweener, 500ms), (Vec2{60, 10}));
    EXPECT_EQ(offset_after(tweener, 1s), (Vec2{110, 30}));
    EXPECT_EQ(offset_after(tweener, 1s), (Vec2{100, 40}));
    EXPECT_EQ(offset_after(tweener, 1s), (Vec2{90, 20}));
    EXPECT_EQ(offset_after(tweener, 500ms), (Vec2{90, 0}));
    EXPECT_TRUE(tweener.idle());
}

TEST(TweenChain, AStepWaitsForAnEarlierOneOfItsProperty) {
    Tweener tweener;
    tweener.tween().by(x, 10, 1s).by(x, 30, 1s).to(y, 8, 1s);
    EXPECT_EQ(offset_after(tweener, 1500ms), (Vec2{25, 8}));
}

TEST(TweenChain, DelayIsForTheLastStepOrElseAPause) {
    Tweener tweener;
    tweener.tween().delay(1s).to(x, 10, 1s).to(y, 10, 1s).delay(500ms).then().delay(1s).to(x, 0, 1s).then().delay(1s);
    EXPECT_EQ(offset_after(tweener, 1s), (Vec2{0, 0}));
    EXPECT_EQ(offset_after(tweener, 1s), (Vec2{10, 5}));
    EXPECT_EQ(offset_after(tweener, 2s), (Vec2{5, 10}));
    EXPECT_EQ(offset_after(tweener, 1499ms), (Vec2{0, 10}));
    EXPECT_FALSE(tweener.idle());
    tweener.advance(1ms);
    EXPECT_TRUE(tweener.idle());
}

TEST(TweenChain, FromShowsItsValueAtOnce) {
    Tweener tweener{{.position = {10, 0}}};
    tweener.tween().from(x, 50, 1s).delay(1s);
    EXPECT_EQ(tweener.properties().position.x, 50);
    EXPECT_EQ(offset_after(tweener, 1500ms).x, 30);
    EXPECT_EQ(offset_after(tweener, 1s).x, 10);
}

TEST(TweenChain, ADelayedStepHoldsWhatItInterrupts) {
    Tweener tweener;
    const TweenId first = tweener.tween().by(x, 100, 1s).start();
    tweener.advance(500ms);
    tweener.tween().by(x, 100, 1s).delay(1s);
    EXPECT_FALSE(tweener.running(first));
    EXPECT_EQ(offset_after(tweener, 900ms).x, 50);
    EXPECT_EQ(offset_after(tweener, 600ms).x, 125);
    EXPECT_EQ(offset_after(tweener, 1s).x, 200);
}

TEST(TweenChain, RepeatsAndReportsItsTagOnce) {
    Tweener tweener;
    const TweenId id = tweener.tween().to(x, 10, 1s).yoyo().repeat(2).tag(std::string(40, 't')).start();
    tweener.tween().to(y, 10, 1s).loop();
    EXPECT_EQ(offset_after(tweener, 3250ms), (Vec2{7.5F, 2.5F}));
    Events events;
    tweener.advance(1h, events);
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].name, std::string(40, 't'));
    EXPECT_EQ(events[0].tween, id);
    EXPECT_EQ(events[0].at, 750ms);
    EXPECT_EQ(tweener.properties().position, (Vec2{0, 2.5F}));
}

TEST(TweenChain, AShakeRidesOnAMoveAndLeavesNothing) {
    Tweener plain;
    plain.tween().to(x, 0.1, 1s);
    Tweener shaken = plain;
    shaken.tween().shake(4, 500ms);
    Vec2 least;
    Vec2 most;
    for (int step = 0; step < 49; ++step) {
        const Vec2 shake = offset_after(shaken, 10ms) - offset_after(plain, 10ms);
        least = {std::min(least.x, shake.x), std::min(least.y, shake.y)};
        most = {std::max(most.x, shake.x), std::max(most.y, shake.y)};
    }
    for (const float reach : {-least.x, -least.y, most.x, most.y}) {
        EXPECT_GT(reach, 1);
        EXPECT_LE(reach, 4);
    }
    EXPECT_EQ(offset_after(shaken, 10ms), offset_after(plain, 10ms));
}

TEST(TweenChain, APunchNeverDriftsHoweverItStops) {
    const Properties rest{.scale = {0.7F, 1}};
    Tweener tweener{rest};
    const auto punch = [&] {
        const TweenId id = tweener.tween().punch(scale_x, 0.5, 1s).start();
        tweener.advance(150ms);
        EXPECT_FLOAT_EQ(tweener.properties().scale.x, 1.2F);
        return id;
    };
    punch();
    tweener.cancel(punch());
    EXPECT_EQ(tweener.properties(), rest);
    tweener.finish(punch());
    EXPECT_EQ(tweener.properties(), rest);
    punch();
    tweener.set_properties(tweener.properties());
    EXPECT_EQ(tweener.end_properties(), rest);
    tweener.cancel_all();
    EXPECT_EQ(tweener.properties(), rest);
}

TEST(TweenChain, ABadArgumentStartsNothingAndSaysWhy) {
    using testing::HasSubstr;
    Tweener tweener;
    EXPECT_THAT(tweener.tween().to(y, 1, 1s).to(x, std::nan(""), 1s).error(), HasSubstr("not a number"));
    EXPECT_THAT(tweener.tween().by(x, 1e39, 1s).error(), HasSubstr("not a number"));
    EXPECT_THAT(tweener.tween().to(x, 1, -1s).error(), HasSubstr("negative"));
    EXPECT_THAT(tweener.tween().to(x, 1, 1s).delay(-1s).error(), HasSubstr("negative"));
    EXPECT_THAT(tweener.tween().to(x, 1, std::numeric_limits<double>::infinity()).error(), HasSubstr("30 days"));
    EXPECT_THAT(tweener.tween().to(x, 1, 500h).then(x, 2, 500h).error(), HasSubstr("30 days"));
    EXPECT_THAT(tweener.tween().to(x, 1, 1s).repeat(0).error(), HasSubstr("repeat"));
    EXPECT_THAT(tweener.tween().to(static_cast<Property>(property_count), 1, 1s).error(), HasSubstr("no such"));
    EXPECT_THAT(tweener.tween().shake(blur, 1, 1s).error(), HasSubstr("can be shaken"));
    EXPECT_THAT(tweener.tween().flash(white, 1s).error(), HasSubstr("World"));
    EXPECT_THAT(tweener.tween().to(1, 1s).error(), HasSubstr("needs a property"));
    EXPECT_EQ(tweener.tween().to(x, 1, -1s).start(), TweenId::none);
    EXPECT_EQ(tweener, Tweener{});
}

TEST(TweenChain, ADelayedLoopOfNoLengthEnds) {
    Tweener tweener;
    tweener.start(Tween{}, {.loop = true, .delay = 1s});
    Events events;
    tweener.advance(2s, events);
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].at, 1s);
}

Tweener chained_tweener() {
    Tweener tweener;
    const Ease bezier = Ease::bezier(0.1F, 0.9F, 0.2F, 1).value_or(Ease{});
    tweener.tween().by(x, 100, 2s).to(alpha, 0, 1s, bezier).delay(1s).punch(y, 8, 4s).tag("gone");
    tweener.advance(600ms);
    return tweener;
}

TEST(TweenChain, SavesAndRestoresTheBytesOfVersion3WithNoTable) {
    if (std::endian::native != std::endian::little) GTEST_SKIP();
    const std::vector<std::byte> saved = from_hex(
        "03000000010000000100000001000000000000000000f041000000000000000000f63b19000000000000000040420f0001000000"
        "01000000000000000000000000683aa80000000004000000676f6e65030100000000000000000000000000000002000000000000"
        "00000000000000000000000000f03f0000000000000000000000000000000000341d54000000000000000000000000f03f000000"
        "000000594000000000000059402000000000000000009a0e2a000000000300000000000000000000000000000000000000f03f00"
        "000000000000000000000000000000009a0e2a000000000100000000000000f03f0000000000000000000000000000000000341d"
        "54000000000200cdcccc3d6666663fcdcc4c3e0000803f0000000000000000000000000000000000000000000000000000000004"
        "00000000000000000000000500000000000000000000000000000000000000f03f0000000000000000000000000000000000f63b"
        "19000000000801000000000000f03f0000000000002040000000000000204000e2b34b000000000302000000000000f03f666666"
        "66666606c066666666666606c000ce2b7e000000000302000000000000f03f9a9999999999e93f9a9999999999e93f00683aa800"
        "0000000302000000000000f03f0000000000000000000000000000000001210000000400000000000000000000000000803f0000"
        "803f0000000000000000");
    EXPECT_EQ(chained_tweener().save(), saved);
    Tweener tweener;
    ASSERT_TRUE(tweener.restore(saved));
    EXPECT_EQ(tweener.properties().position, (Vec2{30, 8}));
    Events events;
    tweener.advance(1h, events);
    EXPECT_EQ(tweener.properties(), (Properties{.position = {100, 0}, .alpha = 0}));
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].name, "gone");
}

}  // namespace
}  // namespace kineo::test
