#include "game.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include "bot.hpp"
#include "support/scratch_folder.hpp"
#include "support/zip.hpp"

namespace arena {
namespace {

using kineo::SpriteId;
using testing::HasSubstr;

const std::string art = KINEO_SOURCE "/examples/arena/art";

/// All that a tick shows.
struct Moment {
    std::vector<std::string> events;
    std::vector<kineo::Vertex> vertices;
    std::vector<kineo::ColorTransform> colors;
    std::vector<std::string> textures;  ///< Of each run, and whether it has a palette.

    bool operator==(const Moment&) const = default;
};

struct Session {
    explicit Session(const kineo::LoadOptions& options = {.root = art}, std::string pack = {})
        : library{options}, game{library, std::move(pack)} {}

    Moment tick(const Input& input) {
        game.tick(input);
        game.draw(list, {384, 216});
        Moment moment{
            {}, {list.vertices().begin(), list.vertices().end()}, {list.colors().begin(), list.colors().end()}, {}};
        for (const kineo::SpriteEvent& event : game.world.events()) {
            ++heard[std::string{event.name}];
            moment.events.push_back(testing::PrintToString(std::tuple{
                event.name, event.sprite.index, event.sprite.generation, event.user_data, event.at.count()}));
        }
        for (const kineo::Run& run : list.runs()) {
            moment.textures.push_back(run.texture->path.substr(run.texture->path.rfind('/')) +
                                      (run.palette != nullptr ? " swapped" : ""));
        }
        return moment;
    }

    /// Lets the bot play. False if a minute is not enough.
    bool play_until(const auto& done) {
        for (int i = 0; i < 3600 && !done(); ++i) tick(bot(game));
        return done();
    }

    [[nodiscard]] std::string_view hero_clip() const {
        return game.world.player(game.hero()).value_or(kineo::Player{}).clip_name();
    }

    kineo::Library library;
    Game game;
    kineo::DrawList list;
    std::map<std::string, int> heard;
};

/// The bot plays one game, and the other gets the same inputs.
void expect_same(Session& first, Session& second, const auto& until) {
    for (int i = 0; !until(); ++i) {
        ASSERT_LT(i, 3600);
        const Input input = bot(first.game);
        const Moment expected = first.tick(input);
        const Moment actual = second.tick(input);
        ASSERT_EQ(actual.events, expected.events) << "tick " << i;
        ASSERT_TRUE(actual == expected) << "tick " << i;
    }
}

TEST(Arena, TheBotClearsBothLevels) {
    Session s;
    ASSERT_TRUE(s.play_until([&] { return s.game.all(Role::monster).empty(); }));
    EXPECT_EQ(s.heard["gone"], 5) << "four slimes and a heart";
    EXPECT_FALSE(s.game.world.parent(s.game.all(Role::prize).at(0)));
    EXPECT_EQ(to_string(s.game.world.check()), "");
    EXPECT_FALSE(s.library.asset("king"));

    ASSERT_TRUE(s.play_until([&] { return s.game.level() == 1; }));
    EXPECT_TRUE(s.library.asset("king"));
    EXPECT_FALSE(s.library.asset("tree"));

    ASSERT_TRUE(s.play_until([&] { return s.game.level() == 0; }));
    EXPECT_GT(s.heard["quake"], 0);
    EXPECT_EQ(to_string(s.game.problems), "");
}

TEST(Arena, ASaveInMidFightPlaysOnTheSameInAFreshGame) {
    for (const int level : {0, 1}) {
        Session first;
        const Game& game = first.game;
        // In the hit-stop of a killing blow, after the first level's click.
        const auto dying = [&](SpriteId monster) { return game.actor(monster).health == 0; };
        ASSERT_TRUE(first.play_until([&] {
            return game.level() == level && game.world.clock() > 120 * tick_time &&
                   std::ranges::any_of(game.all(Role::monster), dying) &&
                   game.world.frozen_for(game.hero()) > kineo::Flicks{};
        }));
        const auto saved = game.save();
        ASSERT_TRUE(saved) << to_string(saved.diagnostics());

        Session second;
        ASSERT_EQ(to_string(second.game.load(*saved).diagnostics()), "");
        expect_same(first, second, [&] { return game.level() != level; });
        EXPECT_GT(second.heard["gone"], 1);
    }
}

TEST(Arena, ADamagedSaveChangesNothing) {
    Session first;
    Session second;
    auto saved = first.game.save();
    ASSERT_TRUE(saved);
    saved->resize(saved->size() / 2);
    saved->back() = std::byte{1};
    EXPECT_FALSE(second.game.load(*saved));
    EXPECT_FALSE(second.game.load({}));
    EXPECT_FALSE(second.library.asset("king"));
    expect_same(first, second, [&] { return first.heard["jump"] > 0; });
}

TEST(Arena, TheSwordIsBehindAHeroWhoFacesAway) {
    Session s;
    const auto sword_is_in_front = [&](kineo::Vec2 move) {
        s.tick({move});
        const kineo::Affine hand = s.game.world.placed(s.game.hero()).point("hand").value_or(kineo::Affine{});
        return s.game.world.asset(s.game.world.pick({hand.tx, hand.ty})) == s.library.asset("sword");
    };
    EXPECT_TRUE(sword_is_in_front({-1, 1}));
    EXPECT_EQ(s.hero_clip(), "walk_se");
    EXPECT_FALSE(sword_is_in_front({0, -1}));
    EXPECT_EQ(s.hero_clip(), "walk_n");
}

TEST(Arena, AClickSlowsAMonsterForAWhile) {
    Session s;
    const SpriteId slime = s.game.all(Role::monster).at(0);
    for (int i = 0; i < 30; ++i) s.tick({});
    s.tick({.click = s.game.world.position(slime) - kineo::Vec2{0, 6}});
    EXPECT_EQ(s.game.world.time_scale(slime), 0.25);
    for (int i = 0; i < 200; ++i) s.tick({});
    EXPECT_EQ(s.game.world.time_scale(slime), 1);
}

TEST(Arena, AHeroWhoStandsStillLosesAndStartsAgain) {
    Session s;
    const auto health = [&] { return s.game.actor(s.game.hero()).health; };
    const auto bar_width = [&] { return s.game.world.placed(s.game.all(Role::health_bar).at(0)).bounds().width; };
    const float full_width = bar_width();
    for (int i = 0; i < 3600 && health() > 0; ++i) s.game.tick({});
    ASSERT_EQ(health(), 0);
    EXPECT_FLOAT_EQ(bar_width(), full_width / 6);
    for (int i = 0; i < 60; ++i) s.game.tick({});
    EXPECT_EQ(health(), 6);
}

TEST(Arena, AnEditedSidecarShowsInTheRunningGame) {
    const kineo::test::ScratchFolder folder;
    std::filesystem::copy(art, folder.path(), std::filesystem::copy_options::recursive);
    Session s{{.root = folder.path()}};
    const SpriteId slime = s.game.all(Role::monster).at(0);

    std::string sidecar = *kineo::read_file(folder.path("common/slime.kineo.json"));
    folder.write("common/slime.kineo.json", sidecar.replace(sidecar.find("jump"), 4, "stay"));
    s.library.reload().apply_to(s.game.world);

    const kineo::Vec2 before = s.game.world.position(slime);
    ASSERT_TRUE(s.play_until([&] { return s.heard["stay"] > 0; }));
    EXPECT_EQ(s.heard["jump"], 0);
    EXPECT_EQ(s.game.world.position(s.game.all(Role::monster).at(0)), before);
    EXPECT_TRUE(s.game.save());
}

TEST(Arena, ItPlaysTheSameFromAZipArchive) {
    std::vector<kineo::test::ZipEntry> entries;
    for (const auto& file : std::filesystem::recursive_directory_iterator{art}) {
        if (!file.is_regular_file()) continue;
        entries.push_back(
            {"art/" + file.path().lexically_relative(art).generic_string(), *kineo::read_file(file.path().string())});
    }
    const auto zip = kineo::ZipFiles::open_bytes(kineo::test::zip_of(entries), "art.zip");
    ASSERT_TRUE(zip);
    Session loose;
    Session zipped{{.root = "art", .files = &*zip}};
    expect_same(loose, zipped, [&] { return loose.heard["gone"] > 0; });
    EXPECT_EQ(to_string(zipped.game.problems), "");
}

TEST(Arena, ItPlaysAndLooksTheSameFromItsPack) {
    if (ARENA_ART == art) GTEST_SKIP() << "the command is not built";
    Session loose;
    Session packed{{}, ARENA_ART};
    kineo::Renderer renderer{{.sampling = kineo::Sampling::nearest}};
    const auto picture = [&](const Session& session) {
        kineo::Canvas canvas{{384, 216}};
        EXPECT_TRUE(renderer.render(session.list, canvas));
        return canvas.image();
    };
    for (int tick = 0, in_cave = 0; in_cave < 100; ++tick, in_cave += loose.game.level()) {
        ASSERT_LT(tick, 3600);
        const Input input = bot(loose.game);
        ASSERT_EQ(loose.tick(input).events, packed.tick(input).events) << tick;
        if (tick % 50 == 49) ASSERT_TRUE(picture(loose) == picture(packed)) << tick;
    }
    EXPECT_FALSE(packed.library.asset("tree"));
    EXPECT_EQ(to_string(packed.game.problems), "");
}

TEST(Arena, MissingArtIsReported) {
    const kineo::test::ScratchFolder empty;
    EXPECT_THAT(to_string(Session{{.root = empty.path()}}.game.problems), HasSubstr("hero"));
}

}  // namespace
}  // namespace arena
