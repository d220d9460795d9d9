#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "../bench/game/plain.hpp"
#include "../bench/game/with_kineo.hpp"
#include "support/allocations.hpp"

// Both sides of each game benchmark give the same quads. The plain side's floats now and then put a change of frame on
// the other side of a tick, which is all that the tolerance allows for.
namespace kineo::test {
namespace {

using bench::game::PlainGame;
using bench::game::Scene;
using bench::game::WorldGame;

constexpr std::size_t actors = 1000;

/// A quad's corners and UVs, then whether it flashes.
using QuadValues = std::array<float, 17>;

template <class Flashes>
std::vector<QuadValues> quads_of(std::span<const Vertex> vertices, Flashes flashes) {
    std::vector<QuadValues> quads(vertices.size() / 4);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vertex& v = vertices[i];
        EXPECT_EQ(v.color, white);
        std::ranges::copy(std::array{v.position.x, v.position.y, v.uv.x, v.uv.y}, &quads[i / 4][i % 4 * 4]);
        quads[i / 4].back() = flashes(i / 4) ? 1 : 0;
    }
    return quads;
}

template <Scene Features, class Game, class Flashes>
void expect_plain_quads(Game& ours, Flashes flashes) {
    PlainGame<Features> plain{actors};
    for (int frame = 0; frame < 67; ++frame) {
        ours.play_frame();
        plain.play_frame();
    }
    const std::vector actual = quads_of(ours.vertices(), flashes);
    const std::vector expected = quads_of(
        plain.vertices(), [&](std::size_t quad) { return Features.flashing && plain.added_colors()[quad].r != 0; });
    ASSERT_EQ(actual.size(), expected.size());
    ASSERT_GE(actual.size(), actors);
    std::size_t differing = 0;
    for (std::size_t i = 0; i < actual.size(); ++i) differing += actual[i] != expected[i] ? 1 : 0;
    EXPECT_LE(differing, 2);
}

template <Scene Features>
void expect_plain_quads() {
    WorldGame ours{Features, actors};
    expect_plain_quads<Features>(ours, [&](std::size_t quad) {
        return !ours.list.colors().empty() && ours.list.colors()[quad] == bench::game::flash.color;
    });
    EXPECT_EQ(ours.list.runs().size(), 1);
}

TEST(GameScenes, Moving) { expect_plain_quads<Scene{}>(); }
TEST(GameScenes, Anchored) { expect_plain_quads<Scene{.anchored = true}>(); }
TEST(GameScenes, Sorted) { expect_plain_quads<Scene{.sorted = true}>(); }
TEST(GameScenes, Flashing) { expect_plain_quads<Scene{.flashing = true}>(); }
TEST(GameScenes, Children) { expect_plain_quads<Scene{.children = true}>(); }
TEST(GameScenes, Switching) { expect_plain_quads<Scene{.switching = true}>(); }
TEST(GameScenes, Churn) { expect_plain_quads<Scene{.churn = true}>(); }
TEST(GameScenes, All) { expect_plain_quads<bench::game::all>(); }

TEST(GameScenes, Players) {
    bench::game::PlayersGame ours{actors};
    expect_plain_quads<Scene{.anchored = true}>(ours, [](std::size_t) { return false; });
    bench::game::PlayersGame<true> by_poses{actors};
    expect_plain_quads<Scene{.anchored = true}>(by_poses, [](std::size_t) { return false; });
}

TEST(GameScenes, ASteadyFrameAllocatesNothing) {
    WorldGame game{bench::game::all, actors};
    bench::game::PlayersGame players{actors};
    const auto play = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            game.play_frame();
            players.play_frame();
        }
    };
    play(150);
    const std::size_t before = allocations();
    play(60);
    EXPECT_EQ(allocations(), before);
}

TEST(GameScenes, AMovingSpriteTakesAtMost128Bytes) {
    constexpr std::ptrdiff_t sprites = 20'000;
    WorldGame game{{}, sprites};
    game.play_frame();
    const std::ptrdiff_t with_world = bytes_in_use();
    {
        const World gone{std::move(game.world)};
    }
    EXPECT_LE(with_world - bytes_in_use(), 128 * sprites);
    EXPECT_GE(with_world - bytes_in_use(), 48 * sprites);
}

}  // namespace
}  // namespace kineo::test
