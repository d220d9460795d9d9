#include <benchmark/benchmark.h>

#include "mixed_scene.hpp"

namespace kineo::bench {
namespace {

template <class Scene>
void tick(benchmark::State& state) {
    Scene scene{random_sprites(static_cast<std::size_t>(state.range(0)))};
    scene.tick();
    while (state.KeepRunning()) {
        scene.tick();
        benchmark::DoNotOptimize(scene.frame(0));
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

/// Replaces the oldest sprite.
void add_and_remove(benchmark::State& state) {
    const Asset asset = flipbook_asset();
    World world;
    std::vector<SpriteId> ids(static_cast<std::size_t>(state.range(0)));
    for (SpriteId& id : ids) id = world.add(asset);
    // Removal compacts the rows now and then, so each timed batch replaces every sprite.
    while (state.KeepRunningBatch(state.range(0))) {
        for (SpriteId& id : ids) {
            world.remove(id);
            id = world.add(asset);
        }
    }
}

void sprite_counts(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(10'000)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(tick<KineoSprites>)->Name("tick/kineo")->Apply(sprite_counts);
BENCHMARK(tick<PlainSprites>)->Name("tick/plain")->Apply(sprite_counts);
BENCHMARK(tick<KineoMixedSprites>)->Name("tick_mixed/kineo")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(tick<PlainMixedSprites>)->Name("tick_mixed/plain")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(tick<PlayerSprites>)->Name("player/kineo")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(tick<PlainSprites>)->Name("player/plain")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(add_and_remove)->Name("add_and_remove/kineo")->Arg(10'000)->Arg(100'000)->Arg(1'000'000);

}  // namespace
}  // namespace kineo::bench
