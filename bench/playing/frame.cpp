#include <benchmark/benchmark.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstring>

#include "sprite_scene.hpp"

namespace kineo::bench {
namespace {

template <class Scene, class... Options>
void time_frames(benchmark::State& state, Scene& scene, const Options&... options) {
    scene.draw(options...);
    while (state.KeepRunning()) {
        scene.tick();
        benchmark::DoNotOptimize(scene.draw(options...).data());
        benchmark::ClobberMemory();
    }
}

std::vector<SpriteSetup> setups(const benchmark::State& state) {
    return random_sprites(static_cast<std::size_t>(state.range(0)));
}

void kineo_frame_with(benchmark::State& state, const DrawOptions& options) {
    KineoSprites scene{setups(state)};
    time_frames(state, scene, options);
}

void plain_frame(benchmark::State& state) {
    PlainDrawnSprites scene{setups(state)};
    time_frames(state, scene);
}

void rig_frame(benchmark::State& state, const DrawOptions& options) {
    KineoSprites scene{setups(state), rig_asset()};
    time_frames(state, scene, options);
}

void copy_vertices(benchmark::State& state, std::size_t quads_each) {
    const std::vector<Vertex> from(4 * quads_each * static_cast<std::size_t>(state.range(0)));
    std::vector<Vertex> to(from.size());
    while (state.KeepRunning()) {
        std::memcpy(to.data(), from.data(), from.size() * sizeof(Vertex));
        benchmark::DoNotOptimize(to.data());
        benchmark::ClobberMemory();
    }
}

DrawOptions on_two_threads() {
    return {.parallel_for = [](std::size_t count, const std::function<void(std::size_t)>& job) {
        static tbb::task_arena two{2};
        two.execute([&] { tbb::parallel_for(std::size_t{0}, count, job, tbb::static_partitioner{}); });
    }};
}

void sprites(benchmark::internal::Benchmark* benchmark) { benchmark->Arg(100'000)->Unit(benchmark::kMicrosecond); }
void rigs(benchmark::internal::Benchmark* benchmark) { benchmark->Arg(5'000)->Unit(benchmark::kMicrosecond); }

BENCHMARK_CAPTURE(kineo_frame_with, alone, {})->Name("frame/kineo")->Apply(sprites);
BENCHMARK(plain_frame)->Name("frame/plain")->Apply(sprites);
BENCHMARK_CAPTURE(copy_vertices, sprites, 1)->Name("frame/memcpy")->Apply(sprites);
BENCHMARK_CAPTURE(kineo_frame_with, threads, on_two_threads())->Name("frame/kineo_2threads")->Apply(sprites);
BENCHMARK_CAPTURE(kineo_frame_with, culling, {.cull_to = Rect{0, 0, 480, 270}})
    ->Name("frame/kineo_culled")
    ->Apply(sprites);
BENCHMARK_CAPTURE(rig_frame, alone, {})->Name("rig_frame/kineo")->Apply(rigs);
BENCHMARK_CAPTURE(rig_frame, threads, on_two_threads())->Name("rig_frame/kineo_2threads")->Apply(rigs);
BENCHMARK_CAPTURE(copy_vertices, rigs, rig_parts)->Name("rig_frame/memcpy")->Apply(rigs);

}  // namespace
}  // namespace kineo::bench
