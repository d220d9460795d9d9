#include <benchmark/benchmark.h>
#include <malloc.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstdlib>

#include "kineo/load/load.hpp"
#include "kineo_skeletons.hpp"
#include "plain_skeletons.hpp"

namespace kineo::bench {
namespace {

std::size_t characters(const benchmark::State& state) { return static_cast<std::size_t>(state.range(0)); }

template <class Scene, class... Options>
void time_characters(benchmark::State& state, Scene& scene, const Options&... options) {
    state.counters["vertices_each"] =
        static_cast<double>(scene.tick(options...).size()) / static_cast<double>(characters(state));
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(scene.tick(options...).data());
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

double bytes_for_each_copy(const SkeletonPlayer& player) {
    const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    const std::size_t before = in_use();
    const std::vector<SkeletonPlayer> copies(1000, player);
    return static_cast<double>(in_use() - before) / static_cast<double>(copies.size());
}

void time_kineo_characters(benchmark::State& state, const Asset& asset, ClipId clip, int threads) {
    tbb::task_arena arena{threads};
    const ParallelFor on_threads = [&](std::size_t count, const std::function<void(std::size_t)>& job) {
        arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, job, tbb::static_partitioner{}); });
    };
    KineoSkeletons scene{asset, characters(state), clip, static_cast<std::size_t>(threads)};
    time_characters(state, scene, threads > 1 ? on_threads : ParallelFor{});
    state.counters["bytes_each"] = bytes_for_each_copy(scene.first_player());
}

void kineo_characters(benchmark::State& state, int threads) {
    time_kineo_characters(state, Character::build(), ClipId{0}, threads);
}

void plain_characters(benchmark::State& state) {
    const Asset asset = Character::build();
    PlainSkeletons scene{asset, characters(state)};
    time_characters(state, scene);
}

/// Plays the clip that has the most timelines.
void given_characters(benchmark::State& state, const char* path) {
    const Result<Asset> asset = load(path);
    if (!asset || asset->skeleton() == nullptr || asset->clips().empty()) {
        state.SkipWithError(asset ? "the file has no skeleton with a clip" : to_string(asset.diagnostics()).c_str());
        return;
    }
    const auto busiest =
        std::ranges::max_element(asset->clips(), {}, [](const Clip& clip) { return clip.timelines.count; });
    state.SetLabel(busiest->name);
    time_kineo_characters(state, *asset, static_cast<ClipId>(busiest - asset->clips().begin()), 1);
}

void crowd(benchmark::internal::Benchmark* benchmark) { benchmark->Arg(1000)->Unit(benchmark::kMicrosecond); }

BENCHMARK_CAPTURE(kineo_characters, one, 1)->Name("skeleton/kineo")->Apply(crowd);
BENCHMARK_CAPTURE(kineo_characters, two, 2)->Name("skeleton/kineo_2threads")->Apply(crowd)->UseRealTime();
BENCHMARK(plain_characters)->Name("skeleton/plain")->Apply(crowd);

// NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets one.
const char* const given_skeleton = std::getenv("KINEO_BENCH_SKELETON");
[[maybe_unused]] const auto* const given_registration =
    given_skeleton == nullptr
        ? nullptr
        : benchmark::RegisterBenchmark("skeleton_file/kineo", given_characters, given_skeleton)->Apply(crowd);

}  // namespace
}  // namespace kineo::bench
