#include <benchmark/benchmark.h>

#include <cstddef>
#include <thread>
#include <utility>

#include "plain.hpp"
#include "with_kineo.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace kineo::bench::game {
namespace {

template <class Game>
void time_frames(benchmark::State& state, Game& game) {
    // Long enough for replaced actors to have spread through the world.
    for (int frame = 0; frame < 100; ++frame) game.play_frame();
    while (state.KeepRunning()) {
        game.play_frame();
        benchmark::DoNotOptimize(game.vertices().data());
        benchmark::ClobberMemory();
    }
}

std::size_t actor_count(const benchmark::State& state) { return static_cast<std::size_t>(state.range(0)); }

/// Counts what the heap gets back when the world goes.
void report_bytes_per_sprite([[maybe_unused]] benchmark::State& state, [[maybe_unused]] World world) {
#ifdef __GLIBC__
    const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const auto sprites = static_cast<double>(world.size());
    const double with = in_use();
    {
        const World gone{std::move(world)};
    }
    state.counters["bytes_per_sprite"] = (with - in_use()) / sprites;
#endif
}

void time_world(benchmark::State& state, Scene scene) {
    WorldGame game{scene, actor_count(state)};
    time_frames(state, game);
    if (state.range(0) == 20'000 && scene == Scene{}) report_bytes_per_sprite(state, std::move(game.world));
}

template <Scene Features>
void time_plain(benchmark::State& state) {
    PlainGame<Features> game{actor_count(state)};
    time_frames(state, game);
}

template <bool AddsPoses>
void time_players(benchmark::State& state) {
    // As in any game. From now on, copying a pose takes atomic instructions.
    if (AddsPoses) std::thread{[] {}}.join();
    PlayersGame<AddsPoses> game{actor_count(state)};
    time_frames(state, game);
}

void one_size(benchmark::internal::Benchmark* benchmark) { benchmark->Arg(20'000)->Unit(benchmark::kMicrosecond); }
void all_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(200)->Arg(2'000)->Apply(one_size)->Arg(200'000);
}

constexpr Scene moving{};
constexpr Scene anchored{.anchored = true};
constexpr Scene sorted{.sorted = true};
constexpr Scene flashing{.flashing = true};
constexpr Scene children{.children = true};
constexpr Scene switching{.switching = true};
constexpr Scene churn{.churn = true};

#define KINEO_SCENE(scene, sizes)                                                             \
    BENCHMARK_CAPTURE(time_world, scene, scene)->Name("game/" #scene "/kineo")->Apply(sizes); \
    BENCHMARK(time_plain<(scene)>)->Name("game/" #scene "/plain")->Apply(sizes)

KINEO_SCENE(all, all_sizes);
KINEO_SCENE(moving, all_sizes);
KINEO_SCENE(anchored, one_size);
KINEO_SCENE(sorted, one_size);
KINEO_SCENE(flashing, one_size);
KINEO_SCENE(children, one_size);
KINEO_SCENE(switching, one_size);
KINEO_SCENE(churn, one_size);
BENCHMARK(time_players<true>)->Name("game/poses/kineo")->Apply(one_size);
BENCHMARK(time_plain<anchored>)->Name("game/poses/plain")->Apply(one_size);
BENCHMARK(time_players<false>)->Name("game/players/kineo")->Apply(one_size);
BENCHMARK(time_plain<anchored>)->Name("game/players/plain")->Apply(one_size);

/// The anchored scene, with one more feature on every actor.
void time_feature(benchmark::State& state, void (*give)(WorldGame&, SpriteId)) {
    WorldGame game{anchored, actor_count(state)};
    for (const SpriteId id : game.ids) give(game, id);
    time_frames(state, game);
}

namespace feature {

void none(WorldGame& /*game*/, SpriteId /*id*/) {}

void tween(WorldGame& game, SpriteId id) {
    static const Tween bob =
        *TweenBuilder{.keyframes = {{0.5, {{Property::y, -8}, {Property::alpha, 0.5}}, ease_in_out},
                                    {1.0, {{Property::y, 0}, {Property::alpha, 1}}, ease_in_out}}}
             .build();
    game.world.start_tween(id, bob, {.loop = true, .offset = id.index % 997 / 997.0});
}

void skin(WorldGame& game, SpriteId id) {
    static const Skin gold{{"art/actors.png", sheet_size}, {"art/gold.png"}};
    game.world.set_skin(id, gold);
}

void size(WorldGame& game, SpriteId id) { game.world.set_layout(id, {anchors::bottom_center, Vec2{48, 48}}); }

/// Every other actor is on the one before it.
void points(WorldGame& game, SpriteId id) {
    if (id.index % 2 == 1) game.world.attach(id, game.ids[id.index - 1], {.point = "hand"});
}

void graph(WorldGame& game, SpriteId id) {
    static const Graph states =
        *GraphBuilder{.parameters = {{"speed"}},
                      .states = {{"0"}, {"1"}},
                      .transitions = {{"0", "1", When::any_update, {{"speed", Comparison::greater, 0.1}}}}}
             .build();
    game.world.set_animator(id, Animator{states});
}

void snap(WorldGame& game, SpriteId /*id*/) { game.list.set_view({.snap = true}); }
void cull(WorldGame& game, SpriteId /*id*/) { game.options.cull_to = Rect{0, 0, 480, 270}; }

/// What those features cost the sprites that lack them.
void all_on_one(WorldGame& game, SpriteId id) {
    if (id != game.ids.back()) return;
    for (const auto give : {tween, skin, size, points, graph}) give(game, id);
}

}  // namespace feature

#define KINEO_FEATURE(name) \
    BENCHMARK_CAPTURE(time_feature, name, feature::name)->Name("feature/" #name)->Apply(one_size)

KINEO_FEATURE(none);
KINEO_FEATURE(tween);
KINEO_FEATURE(skin);
KINEO_FEATURE(size);
KINEO_FEATURE(points);
KINEO_FEATURE(graph);
KINEO_FEATURE(snap);
KINEO_FEATURE(cull);
KINEO_FEATURE(all_on_one);

}  // namespace
}  // namespace kineo::bench::game
