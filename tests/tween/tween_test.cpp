#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <random>

#include "kineo/model/track.hpp"
#include "support/allocations.hpp"
#include "support/hex.hpp"
#include "support/tweens.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using enum Property;

Vec2 position_at(const Tween& tween, Vec2 base, Duration time) {
    return tween.sample({.position = base}, time).position;
}

float x_after(Tweener& tweener, Duration dt) {
    tweener.advance(dt);
    return tweener.properties().position.x;
}

TEST(Track, HoldsItsEndsAndJumpsAtSharedTimes) {
    const auto track = Track::build({{3s, 0.1, Curve::anticipate}, {2s, 20, Curve::ease}, {2s, -4}, {1s, 10}});
    ASSERT_TRUE(track);
    EXPECT_EQ(track->duration(), 3s);
    EXPECT_EQ(track->sample(-1s), 10);
    EXPECT_EQ(track->sample(1s), 10);
    EXPECT_EQ(track->sample(1.5), 12.5);
    EXPECT_NEAR(track->sample(2s - Flicks{1}), 20, 1e-6);
    EXPECT_EQ(track->sample(2s), -4);
    EXPECT_EQ(track->sample(3s), 0.1);  // Though the ease never gets there.
    EXPECT_EQ(track->sample(9s), 0.1);
    EXPECT_EQ(Track{}.sample(1s), 0);
}

TEST(Track, RefusesEveryBadKey) {
    EXPECT_EQ(to_string(Track::build({{-1s, 0}, {1s, INFINITY}, {24h * 31, 0}}).diagnostics()),
              "error: key 0: the time -1 s is negative\n"
              "error: key 1: the value inf is not finite\n"
              "error: key 2: the time 2678400 s is beyond 30 days\n");
}

TEST(Tween, GapsGoBackToTheBaseUnlessInherited) {
    TweenBuilder builder{.keyframes = {{1s, {{x, 100}}}, {2s, {{y, 8}}}, {3s, {{x, 200}}, Curve::ease}}};
    EXPECT_EQ(position_at(tween_of(builder), {-6, 2}, 2s), (Vec2{125, 8}));
    EXPECT_EQ(position_at(tween_of(builder), {-6, 2}, 1s), (Vec2{100, 5}));
    builder.inherit = false;
    EXPECT_EQ(position_at(tween_of(builder), {-6, 2}, 2s), (Vec2{-6, 8}));
    EXPECT_EQ(position_at(tween_of(builder), {-6, 2}, 3s), (Vec2{200, 2}));
}

TEST(Tween, FirstKeyframeIsApproachedOrHeld) {
    TweenBuilder builder{.keyframes = {{2s, {{x, 100}}}}};
    EXPECT_EQ(position_at(tween_of(builder), {20, 0}, 1s).x, 60);
    builder.from_base = false;
    EXPECT_EQ(position_at(tween_of(builder), {20, 0}, 0s).x, 100);
}

TEST(Tween, RelativeValuesCombineWithTheBase) {
    TweenBuilder builder{.keyframes = {{1s, {{x, 1}, {scale_x, 9}}},
                                       {2s, {{x, 5}, {y, 3}, {scale_x, 2}, {scale_y, 2}, {alpha, 0.25}, {blur, 1}}}},
                         .relative = true};
    builder.calcs[y] = Calc::multiply;
    const Properties base{.position = {10, 7}, .scale = {3, 0}, .rotation = 1, .alpha = 0.5F, .effects = {.blur = 2}};
    EXPECT_EQ(
        tween_of(builder).sample(base, 2s),
        (Properties{.position = {15, 21}, .scale = {6, 2}, .rotation = 1, .alpha = 0.25F, .effects = {.blur = 3}}));
    EXPECT_EQ(tween_of(builder).sample(base, 0s), base);
}

TEST(Tween, DescribesItself) {
    const Tween tween = tween_of({.keyframes = {{5s}, {1s, {{blur, 1}, {y, 2}}}, {1s, {{y, 3}, {y, 4}}}}});
    EXPECT_EQ(tween.duration(), 5s);
    EXPECT_THAT(tween.properties(), ElementsAre(y, blur));
    EXPECT_THAT(tween.key_times(), ElementsAre(1s, 1s, 5s));
    EXPECT_EQ(position_at(tween, {}, 1s).y, 4);
    EXPECT_EQ(position_at(tween_of({}), {1, 2}, 1s), (Vec2{1, 2}));
    EXPECT_EQ(position_at(Tween{}, {1, 2}, 1s), (Vec2{1, 2}));
}

TEST(Tween, RefusesBadKeyframesAndTooMany) {
    const TweenBuilder bad{.keyframes = {{-1s}, {.values = {{x, 1e300}}, .place = {"a.json", 4}}}, .place = {"a.json"}};
    EXPECT_EQ(to_string(bad.build().diagnostics()),
              "a.json: error: keyframe 0: the time -1 s is negative\n"
              "a.json:4: error: keyframe 1: the value 1e+300 is not a number that a float can hold\n");
    const TweenBuilder two{.keyframes = {{1s, {{x, 1}}}, {2s, {{y, 1}}}}};
    EXPECT_TRUE(two.build({.frames = 2, .parts = 4}));
    EXPECT_EQ(two.build({.frames = 1}).diagnostics().count(Severity::error), 1);
    EXPECT_EQ(two.build({.parts = 3}).diagnostics().count(Severity::error), 1);
}

TEST(Tweener, ShorterParallelTweenEndsWithoutAJump) {
    Tweener tweener;
    check_shorter_parallel_tween_ends_without_a_jump(tweener);
}

TEST(Tweener, EntranceKeepsPositionAndScale) {
    Tweener tweener;
    check_entrance_keeps_position_and_scale(tweener);
}

TEST(Tweener, RelativeMoveTwiceGoesTwiceAsFar) {
    Tweener tweener;
    check_relative_move_twice_goes_twice_as_far(tweener);
}

TEST(Tweener, APopLeavesAFadeRunning) {
    Tweener tweener;
    check_pop_leaves_a_fade_running(tweener);
}

TEST(Tweener, RestartsNeitherJumpNorDrift) {
    Tweener tweener;
    check_restarts_neither_jump_nor_drift(tweener);
}

TEST(Tweener, AnInterruptingMoveSetsOutFromThePresent) {
    Tweener tweener;
    check_interrupting_move_sets_out_from_the_present(tweener);
}

TEST(Tweener, AnOverwrittenRunGoesOnWithTheRestOrIsCancelled) {
    Tweener tweener;
    const TweenId wait = tweener.start(tween_of({.keyframes = {{3s}}}));
    const TweenId diagonal = tweener.start(tween_of({.keyframes = {{4s, {{x, 400}, {y, 400}}}}}));
    const TweenId sway = tweener.start(move_to(x, 8, 1s), {.others = Others::keep, .loop = true});
    const TweenId dash = tweener.start(move_to(x, -10, 1s));
    EXPECT_FALSE(tweener.running(sway));
    EXPECT_EQ(tweener.end_properties().position, (Vec2{-10, 400}));
    Events events;
    std::vector<TweenId> finished;
    for (const float y_then : {200.F, 400.F}) {
        tweener.advance(2s, events);
        for (const Event& event : events) finished.push_back(event.tween);
        EXPECT_EQ(tweener.properties().position, (Vec2{-10, y_then}));
    }
    EXPECT_THAT(finished, ElementsAre(dash, wait, diagonal));
}

TEST(Tweener, CancellingOthersStopsEveryProperty) {
    Tweener tweener;
    const TweenId fade = tweener.start(move_to(alpha, 0, 2s));
    tweener.advance(1s);
    tweener.start(move_to(x, 1, 1s), {.others = Others::cancel});
    tweener.advance(5s);
    EXPECT_FALSE(tweener.running(fade));
    EXPECT_EQ(tweener.properties().alpha, 0.5);
}

// A run that holds its properties at its own number, so that their values say which runs have them.
struct NumberedRun {
    TweenId id;
    std::vector<Property> written;
    float number;
};

void overwrite(std::vector<NumberedRun>& runs, const std::vector<Property>& properties) {
    for (NumberedRun& run : runs) {
        for (const Property property : properties) std::erase(run.written, property);
    }
    std::erase_if(runs, [](const NumberedRun& run) { return run.written.empty(); });
}

TEST(Tweener, TheNewestOfManyRunsHasEachProperty) {
    std::vector<NumberedRun> runs;
    Properties expected;
    Tweener tweener;
    std::mt19937 random{3};
    for (int round = 1; round < 3000; ++round) {
        if (!runs.empty() && random() % 100 < (round % 600 < 300 ? 25U : 65U)) {
            const auto run = runs.begin() + static_cast<std::ptrdiff_t>(random() % runs.size());
            ASSERT_TRUE(tweener.cancel(run->id));
            ASSERT_FALSE(tweener.running(run->id));
            runs.erase(run);
        } else {
            const std::vector<Property> written{static_cast<Property>(random() % 6),
                                                static_cast<Property>(random() % 6)};
            const auto number = static_cast<float>(round);
            const Tween hold = tween_of({.keyframes = {{0s, {{written[0], number}, {written[1], number}}}, {1s}}});
            const Others others = random() % 40 == 0 ? Others::overwrite : Others::keep;
            if (others == Others::overwrite) overwrite(runs, written);
            runs.push_back({tweener.start(hold, {.others = others}), written, number});
        }
        for (const NumberedRun& run : runs) {
            for (const Property property : run.written) expected[property] = run.number;
        }
        ASSERT_EQ(tweener.properties(), expected) << round;
        ASSERT_EQ(tweener.idle(), runs.empty());
    }
}

TEST(Tweener, NumbersThatWrapSkipThoseInUse) {
    const std::vector tweens{move_to(x, 1, 1s)};
    Tweener tweener;
    const TweenId first = tweener.start(tweens[0]);
    std::vector<std::byte> saved = tweener.save();
    std::fill_n(saved.begin() + 4, 4, std::byte{0xFE});
    ASSERT_TRUE(tweener.restore(saved, tweens));
    const TweenId late = tweener.start(move_to(y, 1, 1s));
    saved = tweener.save();
    std::fill_n(saved.begin() + 4, 4, std::byte{0xFF});
    ASSERT_TRUE(tweener.restore(saved, std::vector{tweens[0], move_to(y, 1, 1s)}));
    EXPECT_EQ(tweener.start(move_to(alpha, 0, 1s)), TweenId{2});
    for (const TweenId run : {TweenId{2}, late, first}) EXPECT_TRUE(tweener.cancel(run));
    EXPECT_TRUE(tweener.idle());
}

TEST(Tweener, OthersGoOnWhenOneIsDestroyedInMidFlight) {
    std::vector<Tweener> targets(3);
    for (std::size_t i = 0; i < 3; ++i) targets[i].start(move_by(x, 100 * static_cast<double>(i), 2s));
    for (Tweener& target : targets) target.advance(1s);
    targets.erase(targets.begin());
    EXPECT_EQ(x_after(targets[0], 0.5), 75);
    EXPECT_EQ(x_after(targets[1], 0.5), 150);
}

TEST(Tweener, BaseIsCurrentOrGiven) {
    const auto interrupted = [](const TweenOptions& options) {
        Tweener tweener;
        tweener.start(move_to(x, 100, 2s));
        tweener.advance(1s);
        EXPECT_EQ(tweener.end_properties().position.x, 100);
        tweener.start(move_by(x, 8, 1s), options);
        return x_after(tweener, 0.5);
    };
    EXPECT_EQ(interrupted({}), 79);
    EXPECT_EQ(interrupted({.others = Others::cancel}), 54);
    EXPECT_EQ(interrupted({.others = Others::finish}), 104);
    EXPECT_EQ(interrupted({.base = Properties{}}), 4);
}

TEST(Tweener, NewerRunHasASharedPropertyWhileItLasts) {
    Tweener tweener;
    tweener.start(move_to(x, 400, 4s));
    tweener.start(move_to(x, -10, 2s), {.others = Others::keep});
    EXPECT_EQ(x_after(tweener, 1s), -5);
    EXPECT_EQ(x_after(tweener, 1s), 200);
    tweener.set_properties({.position = {7, 7}});
    EXPECT_EQ(tweener.properties().position, (Vec2{200, 7}));
}

TEST(Tweener, CancelStaysAndFinishSnaps) {
    Tweener tweener;
    const TweenId along = tweener.start(move_to(x, 100, 2s));
    const TweenId down = tweener.start(move_to(y, 100, 2s), {.others = Others::keep});
    tweener.advance(1s);
    EXPECT_TRUE(tweener.cancel(along));
    EXPECT_TRUE(tweener.running(down));
    EXPECT_TRUE(tweener.finish(down));
    EXPECT_FALSE(tweener.finish(along));
    Events events;
    tweener.advance(5s, events);
    EXPECT_EQ(tweener.properties().position, (Vec2{50, 100}));
    EXPECT_TRUE(tweener.idle());
    EXPECT_TRUE(events.empty());
}

TEST(Tweener, EventsSayWhichRunEndedAndWhen) {
    Tweener tweener;
    const TweenId slow = tweener.start(move_to(x, 1, 1s), {.repeat = 3, .ping_pong = true, .speed = 2});
    const TweenId instant = tweener.start(move_to(y, 1, 0s), {.others = Others::keep, .loop = true});
    Events events;
    tweener.advance(Flicks::max(), events);
    ASSERT_EQ(events.size(), 2);
    EXPECT_EQ(events[0].kind, EventKind::tween_finished);
    EXPECT_EQ(std::pair(events[0].tween, events[0].at), std::pair(instant, Flicks{}));
    EXPECT_EQ(std::pair(events[1].tween, events[1].at), std::pair(slow, Flicks{3s}));
    EXPECT_EQ(tweener.properties().position, (Vec2{0, 1}));
}

TEST(Tweener, PassesDoNotAccumulate) {
    Tweener tweener;
    tweener.start(move_by(x, 100, 1s), {.loop = true, .offset = 1.25});
    EXPECT_EQ(tweener.properties().position.x, 25);
    EXPECT_EQ(x_after(tweener, 24h * 365 + 500ms), 75);
    tweener.start(move_by(x, 100, 1s), {.base = Properties{}, .repeat = 2});
    EXPECT_EQ(x_after(tweener, 1.5), 50);
    EXPECT_EQ(x_after(tweener, 1s), 100);
    const TweenId ping_pong = tweener.start(move_by(x, 100, 1s), {.ping_pong = true});
    EXPECT_EQ(x_after(tweener, 1.25), 175);
    EXPECT_TRUE(tweener.set_speed(ping_pong, 0));
    EXPECT_EQ(x_after(tweener, 1h), 175);
}

Tweener busy_tweener(std::span<const Tween> tweens) {
    Tweener tweener{{.position = {3, 4}}};
    tweener.start(tweens[0], {.offset = 0.1});
    tweener.start(tweens[0], {.repeat = 3, .ping_pong = true, .speed = 0.731});
    tweener.start(tweens[1], {.others = Others::keep, .speed = 1.234567});
    tweener.start(tweens[2], {.others = Others::keep, .loop = true, .speed = 3.000001});
    return tweener;
}

std::vector<Tween> three_tweens() { return {move_by(x, 100, 0.3), move_to(x, -7, 1.1), move_to(blur, 5, 0.07)}; }

TEST(Tweener, AnyCuttingOfTimeGivesTheSameState) {
    const std::vector<Tween> tweens = three_tweens();
    Tweener stepped = busy_tweener(tweens);
    std::mt19937 random{7};
    for (Flicks total{}; total < 3s;) {
        const Flicks dt{random() % 20'000'000};
        const std::size_t before = allocations();
        stepped.advance(dt);
        ASSERT_EQ(allocations(), before);
        total += dt;
        Tweener at_once = busy_tweener(tweens);
        at_once.advance(total);
        ASSERT_EQ(stepped, at_once) << to_seconds(total);
    }
}

TEST(Tweener, RestoresOntoTweensBuiltAfresh) {
    Tweener original = busy_tweener(three_tweens());
    original.start({}, {.others = Others::keep});
    Tweener restored;
    ASSERT_TRUE(restored.restore(original.save(), three_tweens()));
    for (Tweener* tweener : {&original, &restored}) tweener->advance(0.4);
    ASSERT_TRUE(restored.restore(restored.save(), three_tweens()));
    for (Tweener* tweener : {&original, &restored}) tweener->advance(0.7);
    EXPECT_EQ(restored.properties(), original.properties());
    EXPECT_EQ(restored.save(), original.save());
}

TEST(Tweener, RestoresTheBytesOfVersion1) {
    if (std::endian::native != std::endian::little) GTEST_SKIP();
    // From (10, 20), one second into the first of two ping-pongs at half speed.
    const std::vector<std::byte> saved = from_hex(
        "01000000010000000100000000000c420000a0410000803f0000803f000000000000603f0000803f0000803f0000803f0000803f"
        "00007f4300007f4300007f430000000000000000000000000000000000007f4300007f4300007f4300000000000000000000803f"
        "0000000000000000000000000000000000000000000000000000000000000000000000000000000041043f3acd45cd2c004d0715"
        "000000000000000020a107000200010001000000000020410000803f");
    const std::vector tweens{*TweenBuilder{.keyframes = {{2.0, {{x, 100}, {alpha, 0.5}}}}, .relative = true}.build()};
    Tweener tweener;
    ASSERT_TRUE(tweener.restore(saved, tweens));
    EXPECT_EQ(tweener.properties().position, (Vec2{35, 20}));
    tweener.advance(11s);
    EXPECT_EQ(tweener.properties(), (Properties{.position = {110, 20}, .alpha = 0.5F}));
    tweener.advance(4s);
    EXPECT_TRUE(tweener.idle());
}

TEST(Tweener, RestoresTheBytesOfVersion2) {
    if (std::endian::native != std::endian::little) GTEST_SKIP();
    // From (10, 20), halfway through the first tween, which has just lost x to the second.
    const std::vector<std::byte> saved = from_hex(
        "020000000200000002000000000070420000a0410000803f0000803f000000000000403f0000803f0000803f0000803f0000803f"
        "00007f4300007f4300007f430000000000000000000000000000000000007f4300007f4300007f4300000000000000000000803f"
        "0000000000000000000000000000000000000000000000000000000000000000000000000000000041043f3acd45cd2c009a0e2a"
        "000000000000000040420f00010000000100000001200000000000000000002041000020410000803f0000803f34928e426834e9"
        "7700000000000000000000000040420f0001000000020000000101000000000000000000dc4200007042");
    const std::vector tweens{tween_of({.keyframes = {{2.0, {{x, 100}, {alpha, 0.5}}}}, .relative = true}),
                             move_by(x, 40, 4s)};
    Tweener tweener;
    EXPECT_THAT(to_string(tweener.restore(saved, std::span{tweens}.first(1)).diagnostics()),
                HasSubstr("number 2, whose tween is not"));
    ASSERT_TRUE(tweener.restore(saved, tweens));
    tweener.advance(2s);
    EXPECT_EQ(tweener.properties(), (Properties{.position = {105, 20}, .alpha = 0.5F}));
    EXPECT_EQ(x_after(tweener, 2s), 150);
    EXPECT_TRUE(tweener.idle());
}

TEST(Tweener, RefusesWhatItCannotRestore) {
    const std::vector<Tween> tweens = three_tweens();
    const std::vector<std::byte> saved = busy_tweener(tweens).save();
    Tweener tweener;
    for (std::size_t size = 0; size < saved.size(); ++size) {
        EXPECT_THAT(to_string(tweener.restore(std::span{saved}.first(size), tweens).diagnostics()),
                    HasSubstr("cut short"));
    }
    for (std::size_t i = 0; i < saved.size(); ++i) {
        std::vector<std::byte> patched = saved;
        patched[i] ^= std::byte{0xFF};
        if (Tweener accepted; accepted.restore(patched, tweens)) {
            EXPECT_GE(i, 4) << "another version was accepted";
            accepted.advance(1h);
        }
    }
    EXPECT_EQ(tweener, Tweener{});
}

}  // namespace
}  // namespace kineo::test
