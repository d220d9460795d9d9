#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "kineo/world/world.hpp"
#include "play/playback.hpp"
#include "support/random_playback.hpp"
#include "support/vector_targets.hpp"

namespace kineo::test {
namespace {

/// A World, and a Player and a Placement for each of its sprites, which are put through the same things.
class Twins {
public:
    explicit Twins(Flicks unit)
        : unit_{unit}, assets_{random_asset(unit), random_asset(unit), with_rig(random_asset(unit))} {}

    void add() {
        const Asset& asset = any_asset();
        Twin twin{.player = Player{asset}};
        twin.player.set_speed(random_speed());
        twin.player.set_clock(world_.clock());
        twin.id = world_.add(asset, {.speed = twin.player.speed()});
        twins_.push_back(twin);
    }

    void change_something() {
        if (twins_.empty() || one_in(10)) return add();
        const auto twin = twins_.begin() + between(0, std::ssize(twins_) - 1);
        if (one_in(6)) {
            RC_ASSERT(world_.remove(twin->id));
            twins_.erase(twin);
        } else if (one_in(8)) {
            const Asset asset = one_in(5) ? Asset{} : any_asset();
            RC_ASSERT(world_.rebind(twin->id, asset) == twin->player.rebind(asset));
        } else if (one_in(4)) {
            restyle(*twin);
        } else {
            with_random_control(unit_, [&](auto control) {
                control(twin->player);
                control(world_, twin->id);
            });
        }
    }

    void advance() {
        const Flicks dt = any_of(
            {unit_ / 6, unit_, unit_ / 2, Flicks{}, Flicks{between(0, 3 * unit_.count())}, unit_ * between(0, 30)});
        std::vector<std::string> expected;
        Events events;
        for (Twin& twin : twins_) {
            // A Player takes short cuts too, so it is compared with `detail::advance`.
            PlayerState expected_state;
            RC_ASSERT(static_cast<bool>(detail::restore(twin.player.asset(), expected_state, twin.player.state())));
            std::vector<Event> fired;
            detail::advance(twin.player.asset(), expected_state, dt, {&fired});
            twin.player.advance(dt, events);
            RC_ASSERT(twin.player.state() == detail::save(twin.player.asset(), expected_state));
            RC_ASSERT(events.size() == fired.size());
            RC_ASSERT(twin.player.frame() == detail::frame_of(twin.player.asset(), expected_state));
            for (const Event& event : events) expected.push_back(std::to_string(twin.id.index) + ": " + spelled(event));
        }
        std::vector<std::string> actual;
        for (const SpriteEvent& event : world_.advance(dt))
            actual.push_back(std::to_string(event.sprite.index) + ": " + spelled(event));
        RC_ASSERT(actual == expected);
    }

    void compare_playback() const {
        for (const Twin& twin : twins_) {
            RC_ASSERT(*world_.frame(twin.id) == twin.player.frame());
            RC_ASSERT(world_.player(twin.id)->state() == twin.player.state());
        }
    }

    void compare_drawing() {
        const View view{Transform{{3.3F, -8}, any_of({0.F, 0.4F}), {2, 1.5F}}.matrix(),
                        any_of({YAxis::up, YAxis::down}), one_in(2)};
        DrawList expected{view};
        std::multimap<float, Twin> sorted;
        for (const Twin& twin : twins_) sorted.emplace(twin.order, twin);
        for (const auto& [order, twin] : sorted) {
            if (twin.visible) expected.add(twin.player.pose(), twin.placement);
        }
        DrawList actual{view};
        world_.draw(actual, {.to = 1});
        world_.draw(actual, {.from = 1});
        RC_ASSERT(std::ranges::equal(actual.vertices(), expected.vertices()));
        RC_ASSERT(std::ranges::equal(actual.colors(), expected.colors()));
        RC_ASSERT(std::ranges::equal(actual.runs(), expected.runs(), {}, &kineo::Run::quads, &kineo::Run::quads));
        RC_ASSERT(actual.commands().size() == expected.commands().size());
    }

private:
    struct Twin {
        SpriteId id{};
        Player player{};
        Placement placement{};
        bool visible = true;
        float order = 0;
    };

    /// Gives each frame a second part: tinted, flashing, on another sheet or in a group.
    static Asset with_rig(const Asset& flipbook) {
        AssetBuilder builder = AssetBuilder::from(flipbook);
        const RegionId elsewhere = builder.add_region(builder.add_texture({"other.png", {8, 8}}), {1, 1, 5, 5});
        for (ClipDraft& clip : builder.clips) {
            for (FrameDraft& frame : clip.frames) {
                const ColorTransform color{{0.5F, 1, 1, 0.8F}, {one_in(4) ? 0.25F : 0, 0, 0, 0}};
                frame.parts.push_back(
                    {one_in(4) ? elsewhere : frame.parts[0].region, {1, 0.2F, -0.3F, 1, 4.5F, 7}, {color}});
                if (one_in(5)) frame.groups.push_back({.parts = {1, 1}, .filters = {BlurFilter{}}});
            }
        }
        return built(builder);
    }

    const Asset& any_asset() { return assets_.at(between(0, 2)); }

    void restyle(Twin& twin) {
        const auto number = [] { return static_cast<float>(between(-300, 300)) / 37; };
        Placement& placement = twin.placement;
        placement = {{number(), number()},
                     number(),
                     {number(), number()},
                     one_in(2),
                     one_in(2),
                     any_of({white, Color{200, 9, 77, 130}})};
        if (one_in(5)) placement.paint = {{.add = {1, 1, 1, 0}}, Blend::screen};
        twin.visible = !one_in(5);
        twin.order = one_in(2) ? static_cast<float>(between(-2, 2)) : number();
        world_.set_flips(twin.id, placement.flip_x, placement.flip_y);
        world_.set_transform(twin.id, {placement.position, placement.rotation, placement.scale});
        world_.set_tint(twin.id, placement.tint);
        world_.set_paint(twin.id, placement.paint);
        world_.set_visible(twin.id, twin.visible);
        world_.set_order(twin.id, twin.order);
    }

    Flicks unit_;
    std::array<Asset, 3> assets_;
    World world_;
    std::vector<Twin> twins_;
};

TEST(WorldAgreement, AWorldDoesWhatPlayersDoOnEveryVectorTarget) {
    on_every_vector_target([] {
        EXPECT_TRUE(rc::check([] {
            Twins twins{random_time_unit()};
            for (std::int64_t sprites = between(1, 20); sprites > 0; --sprites) twins.add();
            for (int round = 0; round < 20; ++round) {
                twins.change_something();
                twins.advance();
                twins.compare_playback();
            }
            twins.compare_drawing();
        }));
    });
}

TEST(WorldAgreement, ManySpritesStayExactOverManyFrames) {
    using namespace std::chrono_literals;
    const Asset asset = asset_of({{"even", true, 1, {}, std::vector(5, timed(50ms))},
                                  {"uneven", true, 1, {}, {timed(7ms), timed(90ms), timed(3s), timed(7ms)}}});
    on_every_vector_target([&] {
        World world;
        std::vector<std::pair<SpriteId, Player>> sprites;
        for (std::uint32_t i = 0; i < 1100; ++i) {
            const double speed = (i % 3 == 0 ? -1 : 1) * (0.01 + i * 0.003217);
            sprites.emplace_back(world.add(asset, {.clip = ClipId{i % 2}, .speed = speed}), Player{asset});
            sprites.back().second.set_speed(speed);
            sprites.back().second.play(ClipId{i % 2});
        }
        for (int tick = 1; tick <= 1500; ++tick) {
            world.advance(1 / 60.F);
            if (tick % 50 != 0) continue;
            for (auto& [id, player] : sprites) {
                player.advance_to(world.clock());
                ASSERT_EQ(world.frame(id), player.frame()) << "sprite " << id.index << ", tick " << tick;
            }
        }
    });
}

TEST(WorldAgreement, ASpriteAmongThousandsOfPausedOnesPlays) {
    using namespace std::chrono_literals;
    const Asset asset = asset_of({{.frames = std::vector(9, timed(1s))}});
    World world;
    std::vector<SpriteId> ids(4000);
    for (SpriteId& id : ids) {
        id = world.add(asset);
        world.pause(id);
    }
    world.advance(1s);
    world.resume(ids.back());
    world.advance(1s);
    world.advance(1s);
    EXPECT_EQ(world.frame(ids.back()), 2);

    // Compaction moves it to where only paused sprites were.
    for (std::size_t i = 0; i < 3500; ++i) world.remove(ids[i]);
    world.advance(1s);
    EXPECT_EQ(world.frame(ids.back()), 3);
    EXPECT_EQ(world.frame(ids[3500]), 0);
}

}  // namespace
}  // namespace kineo::test
