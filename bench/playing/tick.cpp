#include <benchmark/benchmark.h>

#include "mixed_crowd.hpp"

namespace kineo::bench {
namespace {

template <class Crowd>
void tick(benchmark::State& state) {
    Crowd crowd{random_crowd(static_cast<std::size_t>(state.range(0)))};
    crowd.tick();
    while (state.KeepRunning()) {
        crowd.tick();
        benchmark::DoNotOptimize(crowd.frame(0));
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

/// Replaces the oldest sprite of a crowd.
void add_and_remove(benchmark::State& state) {
    const Asset asset = crowd_asset();
    World world;
    std::vector<SpriteId> ids(static_cast<std::size_t>(state.range(0)));
    for (SpriteId& id : ids) id = world.add(asset);
    // Rows are closed up once in each round of the crowd, so whole rounds are timed.
    while (state.KeepRunningBatch(state.range(0))) {
        for (SpriteId& id : ids) {
            world.remove(id);
            id = world.add(asset);
        }
    }
}

void crowd_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(10'000)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(tick<KineoCrowd>)->Name("tick/kineo")->Apply(crowd_sizes);
BENCHMARK(tick<PlainCrowd>)->Name("tick/plain")->Apply(crowd_sizes);
BENCHMARK(tick<KineoMixedCrowd>)->Name("tick_mixed/kineo")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(tick<PlainMixedCrowd>)->Name("tick_mixed/plain")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(tick<PlayerCrowd>)->Name("player/kineo")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(tick<PlainCrowd>)->Name("player/plain")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(add_and_remove)->Name("add_and_remove/kineo")->Arg(10'000)->Arg(100'000)->Arg(1'000'000);

}  // namespace
}  // namespace kineo::bench
