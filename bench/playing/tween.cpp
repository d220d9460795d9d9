#include <benchmark/benchmark.h>

#include "tween_scene.hpp"

namespace kineo::bench {
namespace {

template <class Tweens, int SpeedSpreadPercent>
void tween(benchmark::State& state) {
    Tweens tweens{random_tween_objects(static_cast<std::size_t>(state.range(0)), SpeedSpreadPercent / 100.F)};
    tweens.tick();
    while (state.KeepRunning()) {
        tweens.tick();
        benchmark::DoNotOptimize(tweens.value(0));
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(tween<KineoTweens, 0>)->Name("tween/kineo")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(tween<PlainTweens, 0>)->Name("tween/plain")->Arg(100'000)->Unit(benchmark::kMicrosecond);
// With a speed of its own, a run cannot share its tween's table of segments, and is stored as a one-shot run is.
BENCHMARK(tween<KineoTweens, 20>)->Name("tween_speeds/kineo")->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(tween<PlainTweens, 20>)->Name("tween_speeds/plain")->Arg(100'000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace kineo::bench
