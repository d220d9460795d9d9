#include <benchmark/benchmark.h>

#include <functional>
#include <string>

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

benchmark::internal::Benchmark* add(const std::string& name, const std::function<void(benchmark::State&)>& run) {
    return benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMicrosecond)->Arg(20'000);
}

template <Scene Features>
void time_plain(benchmark::State& state) {
    PlainGame<Features> game{actor_count(state)};
    time_frames(state, game);
}

template <Scene Features>
void add_scene(const std::string& name, std::initializer_list<int> other_sizes = {}) {
    const auto with_kineo = [](benchmark::State& state) {
        WorldGame game{Features, actor_count(state)};
        time_frames(state, game);
        report_bytes_per_sprite(state, std::move(game.world));
    };
    for (auto* side :
         {add("game/" + name + "/kineo", with_kineo), add("game/" + name + "/plain", time_plain<Features>)}) {
        for (const int size : other_sizes) side->Arg(size);
    }
}

/// The anchored scene, with one more feature on every actor.
void add_feature(const std::string& name, const std::function<void(WorldGame&, SpriteId)>& give) {
    add("feature/" + name, [give](benchmark::State& state) {
        WorldGame game{{.anchored = true}, actor_count(state)};
        for (const SpriteId id : game.ids) give(game, id);
        time_frames(state, game);
    });
}

void add_features() {
    const Tween bob = *TweenBuilder{.keyframes = {{0.5, {{Property::y, -8}, {Property::alpha, 0.5}}, ease_in_out},
                                                  {1.0, {{Property::y, 0}, {Property::alpha, 1}}, ease_in_out}}}
                           .build();
    const Skin gold{{"art/actors.png", sheet_size}, {"art/gold.png"}};
    const Graph graph =
        *GraphBuilder{.parameters = {{"speed"}},
                      .states = {{"0"}, {"1"}},
                      .transitions = {{"0", "1", When::any_update, {{"speed", Comparison::greater, 0.1}}}}}
             .build();

    add_feature("none", [](WorldGame&, SpriteId) {});
    add_feature("tween", [bob](WorldGame& game, SpriteId id) {
        game.world.start_tween(id, bob, {.loop = true, .offset = id.index % 997 / 997.0});
    });
    add_feature("skin", [gold](WorldGame& game, SpriteId id) { game.world.set_skin(id, gold); });
    add_feature("size", [](WorldGame& game, SpriteId id) {
        game.world.set_layout(id, {anchors::bottom_center, Vec2{48, 48}});
    });
    // Every other actor is on the one before it.
    add_feature("points", [](WorldGame& game, SpriteId id) {
        if (id.index % 2 == 1) game.world.attach(id, game.ids[id.index - 1], {.point = "hand"});
    });
    add_feature("graph", [graph](WorldGame& game, SpriteId id) { game.world.set_animator(id, Animator{graph}); });
    add_feature("snap", [](WorldGame& game, SpriteId) { game.list.set_view({.snap = true}); });
    add_feature("cull", [](WorldGame& game, SpriteId) { game.options.cull_to = Rect{0, 0, 480, 270}; });
    add_feature("each_on_one_sprite", [=](WorldGame& game, SpriteId id) {
        if (id != game.ids.back()) return;
        game.world.start_tween(id, bob, {.loop = true});
        game.world.set_skin(id, gold);
        game.world.set_layout(id, {.size = Vec2{48, 48}});
        game.world.attach(id, game.ids.front(), {.point = "hand"});
        game.world.set_animator(id, Animator{graph});
    });
}

[[maybe_unused]] const bool registered = [] {
    add_scene<Scene{}>("moving", {200, 2'000, 200'000});
    add_scene<Scene{.anchored = true}>("anchored");
    add_scene<Scene{.sorted = true}>("sorted");
    add_scene<Scene{.flashing = true}>("flashing");
    add_scene<Scene{.children = true}>("children");
    add_scene<Scene{.switching = true}>("switching");
    add_scene<Scene{.churn = true}>("churn");
    add_scene<all>("all", {200, 2'000, 200'000});
    add("game/players/kineo", [](benchmark::State& state) {
        PlayersGame game{actor_count(state)};
        time_frames(state, game);
    });
    add("game/players/plain", time_plain<Scene{.anchored = true}>);
    add_features();
    return true;
}();

}  // namespace
}  // namespace kineo::bench::game
