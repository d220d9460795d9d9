#include <benchmark/benchmark.h>

#include "tween_crowd.hpp"

namespace kineo::bench {
namespace {

template <class Crowd>
void tween(benchmark::State& state) {
    Crowd crowd{random_tween_crowd(static_cast<std::size_t>(state.range(0)))};
    crowd.tick();
    while (state.KeepRunning()) {
        crowd.tick();
        benchmark::DoNotOptimize(crowd.value(0));
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(tween<KineoTweens>)->Name("tween/kineo")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(tween<PlainTweens>)->Name("tween/plain")->Arg(100'000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace kineo::bench
