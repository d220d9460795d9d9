#include <benchmark/benchmark.h>

#include "crowd.hpp"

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

void crowd_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(10'000)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(tick<KineoCrowd>)->Name("tick/kineo")->Apply(crowd_sizes);
BENCHMARK(tick<PlainCrowd>)->Name("tick/plain")->Apply(crowd_sizes);

}  // namespace
}  // namespace kineo::bench
