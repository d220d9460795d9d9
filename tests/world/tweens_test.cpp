#include "support/tweens.hpp"

#include <algorithm>
#include <random>

#include "../bench/playing/tween_scene.hpp"
#include "kineo/world/world.hpp"
#include "support/allocations.hpp"
#include "support/assets.hpp"
#include "support/vector_targets.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

Asset square() { return still_of({"square.png", {8, 8}}, {0, 0, 8, 8}); }
Properties properties_of(const World& world, SpriteId id) { return world.properties(id).value_or(Properties{}); }

struct LoneSprite {
    World world;
    SpriteId id = world.add(square());

    void start(const Tween& tween, const TweenOptions& options) { world.start_tween(id, tween, options); }
    void advance(Duration dt) { world.advance(dt); }
    void set_properties(const Properties& properties) { world.set_properties(id, properties); }
    [[nodiscard]] Properties properties() const { return properties_of(world, id); }
};

TEST(WorldTweens, ShorterParallelTweenEndsWithoutAJump) {
    LoneSprite sprite;
    check_shorter_parallel_tween_ends_without_a_jump(sprite);
}

TEST(WorldTweens, EntranceKeepsPositionAndScale) {
    LoneSprite sprite;
    check_entrance_keeps_position_and_scale(sprite);
}

TEST(WorldTweens, RelativeMoveTwiceGoesTwiceAsFar) {
    LoneSprite sprite;
    check_relative_move_twice_goes_twice_as_far(sprite);
}

TEST(WorldTweens, APopLeavesAFadeRunning) {
    LoneSprite sprite;
    check_pop_leaves_a_fade_running(sprite);
}

TEST(WorldTweens, RestartsNeitherJumpNorDrift) {
    LoneSprite sprite;
    check_restarts_neither_jump_nor_drift(sprite);
}

TEST(WorldTweens, AnInterruptingMoveSetsOutFromThePresent) {
    LoneSprite sprite;
    check_interrupting_move_sets_out_from_the_present(sprite);
}

TEST(WorldTweens, RunsThatShowNothingEndOnTime) {
    LoneSprite sprite;
    const auto start = [&](const Tween& tween, TweenOptions options = {}) {
        options.others = Others::keep;
        return sprite.world.start_tween(sprite.id, tween, options);
    };
    const TweenId slow = start(move_to(Property::x, 1, 24h * 30), {.repeat = 2000});
    const TweenId hurried = start(move_to(Property::x, 1, 100s));
    const TweenId wait = start(tween_of({.keyframes = {{3s}}}));
    start(move_to(Property::x, 1, 1s), {.loop = true});
    sprite.world.set_tween_speed(sprite.id, hurried, 50);
    for (const auto& [run, left] : {std::pair<TweenId, Flicks>{hurried, 2s}, {wait, 1s}, {slow, 24h * 60'000 - 3s}}) {
        EXPECT_TRUE(sprite.world.advance(left - Flicks{1}).empty());
        const auto events = sprite.world.advance(Flicks{1});
        ASSERT_EQ(events.size(), 1);
        EXPECT_EQ(events[0].tween, run);
    }
}

TEST(WorldTweens, OthersGoOnWhenSomeAreRemovedInMidFlight) {
    World world;
    std::vector<SpriteId> ids;
    for (int i = 0; i < 30; ++i) {
        ids.push_back(world.add(square()));
        world.start_tween(ids.back(), move_by(Property::x, 4 * i, 4s));
    }
    world.advance(1s);
    for (int i = 0; i < 30; ++i) {
        if (i % 3 != 2) world.remove(ids[i]);  // Enough to close up the rows.
    }
    world.advance(1s);
    for (int i = 2; i < 30; i += 3) EXPECT_NEAR(properties_of(world, ids[i]).position.x, 2 * i, 1e-4);
    EXPECT_EQ(world.advance(2s).size(), 10);
    EXPECT_EQ(world.start_tween(ids[0], move_by(Property::x, 1, 1s)), TweenId::none);
    EXPECT_FALSE(world.properties(ids[0]));
}

TEST(WorldTweens, PausingASpriteLeavesItsTweensRunning) {
    LoneSprite sprite;
    sprite.start(move_to(Property::alpha, 0, 1s), {});
    sprite.world.pause(sprite.id);
    sprite.advance(1s);
    EXPECT_EQ(sprite.properties().alpha, 0);
}

TEST(WorldTweens, EventsAreBySpriteThenByTime) {
    World world;
    const Asset asset = asset_of({{.loop = false, .frames = {timed(2s)}}});
    for (const std::uint64_t seconds : {3, 1}) {
        const SpriteId id = world.add(asset, {.user_data = seconds});
        world.start_tween(id, move_to(Property::x, 1, std::chrono::seconds{seconds}));
    }
    std::vector<std::pair<std::uint64_t, EventKind>> seen;
    for (const SpriteEvent& event : world.advance(4s)) seen.emplace_back(event.user_data, event.kind);
    using enum EventKind;
    EXPECT_EQ(seen, (decltype(seen){{3, finished}, {3, tween_finished}, {1, tween_finished}, {1, finished}}));
}

TEST(WorldTweens, LoopsOutlastTheLongestSteps) {
    LoneSprite sprite;
    sprite.start(move_to(Property::x, 100, 1s), {.loop = true});
    for (int i = 0; i < 5; ++i) sprite.advance(24h * 365 * 190 + 100ms);
    EXPECT_NEAR(sprite.properties().position.x, 50, 1e-4);
    sprite.world.cancel_tweens(sprite.id);
    EXPECT_EQ(sprite.properties().position.x, 50);
}

TEST(WorldTweens, BenchmarkSidesAgreeAndNothingIsAllocated) {
    for (const float speed_spread : {0.F, 0.2F}) {
        const std::vector<bench::TweenObject> objects = bench::random_tween_objects(3000, speed_spread);
        bench::KineoTweens ours{objects};
        bench::PlainTweens plain{objects};
        const std::size_t before = allocations();
        for (int i = 0; i < 200; ++i) {
            ours.tick();
            plain.tick();
        }
        EXPECT_EQ(allocations(), before);
        for (std::size_t i = 0; i < objects.size(); ++i) {
            // The plain side's float clock drifts.
            ASSERT_NEAR(ours.value(i).x, plain.value(i).x, 0.02);
            ASSERT_NEAR(ours.value(i).y, plain.value(i).y, 0.02);
            ASSERT_NEAR(ours.value(i).alpha, plain.value(i).alpha, 1e-4);
        }
    }
}

/// Loops the tween on 70 sprites of `together`, and on each in a world of its own, until all have been removed.
void compare_with_lone_sprites(World& together, const Tween& tween, bool ping_pong, std::mt19937& random) {
    std::vector<std::pair<SpriteId, LoneSprite>> sprites(70);
    const auto start = [&](SpriteId id, LoneSprite& alone) {
        const TweenOptions options{.loop = true, .ping_pong = ping_pong, .offset = 50ms * (random() % 9)};
        together.start_tween(id, tween, options);
        alone.start(tween, options);
    };
    for (auto& [id, alone] : sprites) {
        const auto number = [&] { return random() % 50 == 0 ? 3e38F : static_cast<float>(random() % 9) / 7; };
        const Properties base{.position = {number(), 0}, .scale = {number(), 1}};
        id = together.add(alone.world.pose(alone.id).asset());
        together.set_properties(id, base);
        alone.set_properties(base);
        start(id, alone);
    }
    for (int step = 0; !sprites.empty(); ++step) {
        for (const auto& [id, alone] : sprites) {
            ASSERT_EQ(properties_of(together, id), alone.properties()) << "step " << step;
        }
        const Flicks dt = std::array<Flicks, 5>{50ms, 50ms, Flicks{1}, 50ms - Flicks{1}, 1h + 2s}[step % 5];
        together.advance(dt);
        for (auto& sprite : sprites) sprite.second.advance(dt);
        if (step < 10) continue;
        auto& [restarted, restarted_alone] = sprites[random() % sprites.size()];
        start(restarted, restarted_alone);
        for (int i = 0; i < 5; ++i) {
            const auto removed = sprites.begin() + static_cast<std::ptrdiff_t>(random() % sprites.size());
            together.remove(removed->first);
            sprites.erase(removed);
        }
    }
}

/// Many sprites that loop one tween share its segments. Each must still get the floats that it gets in a world alone.
TEST(WorldTweens, ALoopThatManyShareGivesEachTheValuesThatItHasAlone) {
    using enum Property;
    const auto zigzag = [](int keys, Flicks gap, Ease ease, bool relative) {
        TweenBuilder builder{.from_base = keys % 2 == 1, .relative = relative};
        for (int i = 1; i <= keys; ++i) {
            const Ease own = i % 3 == 0 ? Curve::hold : i % 3 == 1 ? ease : Ease{Curve::quintic, Easing::out};
            builder.keyframes.push_back({gap * i, {{x, 0.1 * i * (i % 2 * 2 - 1)}, {scale_x, 0.7 * i}}, own});
        }
        builder.keyframes.push_back({gap * keys + 50ms, {{alpha, 0.3}}});
        return tween_of(builder);
    };
    const std::array tweens{zigzag(1, 2900ms, ease_in_out, true),   zigzag(2, 100ms, Curve::linear, false),
                            zigzag(3, 150ms, Curve::back, true),    zigzag(5, 50ms, ease_in_out, true),
                            zigzag(13, 50ms, Curve::cubic, false),  zigzag(20, 50ms, Curve::linear, true),
                            zigzag(3, 100ms, Curve::elastic, true), zigzag(1, 7s, Curve::linear, true)};
    on_every_vector_target([&] {
        std::mt19937 random{1};
        World together;
        for (std::size_t round = 0; round < 2 * tweens.size(); ++round) {
            SCOPED_TRACE(round);
            compare_with_lone_sprites(together, tweens[round / 2], round % 2 == 1, random);
        }
    });
}

/// Two worlds and a Tweener for each sprite, which are put through the same things. One world takes each step in two.
class TweenTwins {
public:
    explicit TweenTwins(unsigned seed) : random_{seed} {
        for (const std::string& name : ease_names()) eases_.push_back(parse_ease(name).value_or(Ease{}));
        eases_.push_back(Ease::bezier(0.3F, -0.5F, 0.6F, 1.4F).value_or(Ease{}));
        eases_.insert(eases_.end(), 30, ease_in_out);
        for (int i = 0; i < 8; ++i) tweens_.push_back(random_tween());
        for (int i = 0; i < 20; ++i) add();
        for (Twin& twin : twins_) start(twin, tweens_[0], {.loop = true, .offset = random_time()});
    }

    void change_something() {
        if (twins_.empty() || below(12) == 0) add();
        const auto at = twins_.begin() + below(twins_.size());
        Tweener& tweener = at->tweener;
        const SpriteId id = at->id;
        const TweenId run{static_cast<std::uint32_t>(at->last_run) - below(2)};
        const double speed = random_speed();
        const Properties properties = random_properties();
        switch (below(14)) {
            case 0: return expect(tweener.cancel(run), [&](World& w) { return w.cancel_tween(id, run); });
            case 1: return expect(tweener.finish(run), [&](World& w) { return w.finish_tween(id, run); });
            case 2:
                return expect(tweener.set_speed(run, speed),
                              [&](World& w) { return w.set_tween_speed(id, run, speed); });
            case 3: tweener.cancel_all(); return expect(true, [&](World& w) { return w.cancel_tweens(id); });
            case 4: tweener.finish_all(); return expect(true, [&](World& w) { return w.finish_tweens(id); });
            case 5:
                tweener.set_properties(properties);
                return expect(true, [&](World& w) { return w.set_properties(id, properties); });
            case 6:
                tweener = twins_[below(twins_.size())].tweener;
                return expect(true, [&](World& w) { return w.set_tweener(id, tweener); });
            case 7:
            case 8: twins_.erase(at); return expect(true, [&](World& w) { return w.remove(id); });
            default: return start(*at, tweens_[below(tweens_.size())], random_options());
        }
    }

    void advance() {
        const Flicks dt = below(8) == 0 ? random_time() : Flicks{1s} / 60 * below(4);
        using Ending = std::tuple<std::uint32_t, TweenId, Flicks>;
        std::vector<Ending> expected;
        std::vector<Ending> actual;
        Events events;
        for (Twin& twin : twins_) {
            twin.tweener.advance(dt, events);
            for (const Event& event : events) expected.emplace_back(twin.id.index, event.tween, event.at);
        }
        for (const SpriteEvent& event : world_.advance(dt))
            actual.emplace_back(event.sprite.index, event.tween, event.at);
        EXPECT_EQ(actual, expected);

        const Flicks part{below(dt.count() + 1)};
        split_.advance(part);
        split_.advance(dt - part);
    }

    /// Changes the world, and then restores a snapshot of it.
    void roll_back() {
        const World snapshot = world_;
        world_.advance(1s);
        for (const Twin& twin : twins_) world_.remove(twin.id);
        world_ = snapshot;
    }

    void compare_properties() const {
        for (const Twin& twin : twins_) {
            ASSERT_EQ(world_.tweener(twin.id), twin.tweener);
            const Properties stored = properties_of(world_, twin.id);
            ASSERT_EQ(properties_of(split_, twin.id), stored);
            if (twin.tweener.idle()) ASSERT_EQ(stored, twin.tweener.properties());
            for (const Property property : animated) {
                const float exact = twin.tweener.properties()[property];
                ASSERT_NEAR(stored[property], exact, 1e-4 * std::max(1.F, std::abs(exact)));
            }
        }
    }

    void compare_drawing() {
        DrawList expected;
        for (const Twin& twin : twins_) {
            Placement placement = twin.placement;
            placement.properties = properties_of(world_, twin.id);
            expected.add(world_.pose(twin.id), placement);
        }
        DrawList actual;
        world_.draw(actual);
        EXPECT_TRUE(std::ranges::equal(actual.vertices(), expected.vertices()));
        EXPECT_EQ(layers(actual), layers(expected));
    }

private:
    static constexpr std::array animated{Property::x,        Property::y,     Property::scale_x, Property::scale_y,
                                         Property::rotation, Property::alpha, Property::blur};

    struct Twin {
        SpriteId id{};
        Placement placement{};
        Tweener tweener{};
        TweenId last_run{};
    };

    static std::vector<std::tuple<Effects, std::uint32_t, Paint>> layers(const DrawList& list) {
        std::vector<std::tuple<Effects, std::uint32_t, Paint>> found;
        for (const Command& command : list.commands()) {
            if (const auto* layer = std::get_if<BeginLayer>(&command)) {
                found.emplace_back(list.effects(*layer)->effects, list.effects(*layer)->seed, layer->paint);
            }
        }
        return found;
    }

    std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(random_() % limit); }
    float random_value() { return static_cast<float>(below(17)) / 4 - 2; }
    double random_speed() { return std::array{1.0, 1.0, 1.0, 0.0, 0.5, 0.333333, 2.718281, 40.0}[below(8)]; }
    /// Often a whole number of ticks, so that steps land on keys, and sometimes beyond what one segment holds.
    Flicks random_time() { return below(3) == 0 ? Flicks{below(Flicks{4s}.count())} : Flicks{50ms} * below(8); }

    Properties random_properties() {
        Properties properties;
        for (const Property property : animated) {
            if (below(4) == 0) properties[property] = random_value();
        }
        return properties;
    }

    Tween random_tween() {
        TweenBuilder builder{.from_base = below(2) == 0, .inherit = below(2) == 0, .relative = below(2) == 0};
        builder.keyframes.resize(below(6));
        for (Keyframe& keyframe : builder.keyframes) {
            keyframe = {random_time(), {}, eases_[below(eases_.size())]};
            for (int i = 0; i < 2; ++i) keyframe.values.push_back({animated[below(animated.size())], random_value()});
        }
        return tween_of(builder);
    }

    TweenOptions random_options() {
        return {.base = below(3) == 0 ? std::optional{random_properties()} : std::nullopt,
                .others = std::array{Others::cancel, Others::finish, Others::keep, Others::keep, Others::overwrite,
                                     Others::overwrite}[below(6)],
                .loop = below(4) == 0,
                .repeat = static_cast<std::uint16_t>(below(3)),
                .ping_pong = below(3) == 0,
                .speed = random_speed(),
                .offset = below(4) == 0 ? random_time() : Flicks{}};
    }

    void expect(auto result, auto call) {
        EXPECT_EQ(call(world_), result);
        EXPECT_EQ(call(split_), result);
    }

    void add() {
        const Placement at{.position = {random_value(), 5},
                           .rotation = random_value(),
                           .flip_x = below(2) == 0,
                           .tint = {200, 100, 50, 180},
                           .seed = below(3)};
        Twin& twin = twins_.emplace_back(Twin{.placement = at});
        for (World* world : {&world_, &split_}) {
            twin.id = world->add(
                asset_, {.position = at.position, .rotation = at.rotation, .flip_x = at.flip_x, .tint = at.tint});
            world->set_seed(twin.id, at.seed);
        }
    }

    void start(Twin& twin, const Tween& tween, const TweenOptions& options) {
        twin.last_run = twin.tweener.start(tween, options);
        expect(twin.last_run, [&](World& world) { return world.start_tween(twin.id, tween, options); });
    }

    std::mt19937_64 random_;
    Asset asset_ = square();
    std::vector<Ease> eases_;
    std::vector<Tween> tweens_;
    World world_;
    World split_;
    std::vector<Twin> twins_;
};

TEST(WorldTweens, AgreeWithTweenersUnderRandomOperations) {
    on_every_vector_target([] {
        for (unsigned seed = 0; seed < 25 && !HasFailure(); ++seed) {
            SCOPED_TRACE(seed);
            TweenTwins twins{seed};
            for (int round = 0; round < 200 && !HasFailure(); ++round) {
                twins.change_something();
                twins.compare_properties();
                twins.advance();
                if (round % 50 == 0) twins.roll_back();
                twins.compare_properties();
                if (round % 5 == 0) twins.compare_drawing();
            }
        }
    });
}

}  // namespace
}  // namespace kineo::test
