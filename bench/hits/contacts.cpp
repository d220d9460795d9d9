#include <benchmark/benchmark.h>

#include "contact_scene.hpp"

namespace kineo::bench {
namespace {

template <class Scene>
void contacts(benchmark::State& state) {
    Scene scene{static_cast<std::size_t>(state.range(0))};
    scene.tick();
    while (state.KeepRunning()) benchmark::DoNotOptimize(scene.tick().size());
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(contacts<KineoContacts>)->Name("contacts/kineo")->Arg(6000)->Arg(60'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(contacts<PlainContacts>)->Name("contacts/plain")->Arg(6000)->Unit(benchmark::kMicrosecond);
BENCHMARK(contacts<ColumnContacts>)->Name("contacts/columns")->Arg(6000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace kineo::bench
