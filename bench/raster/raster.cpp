#include <benchmark/benchmark.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "painters.hpp"

namespace kineo::bench {
namespace {

constexpr std::size_t ball_count = 5000;

RendererOptions on_threads(int threads) {
    if (threads == 1) return {};
    return {.parallel_for = [arena = std::make_shared<tbb::task_arena>(threads)](std::size_t count, const auto& job) {
        arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, job, tbb::simple_partitioner{}); });
    }};
}

template <int threads>
Painter kineo_on(Canvas& canvas) {
    return kineo_painter(canvas, on_threads(threads));
}

template <Painter (&make_painter)(Canvas&), bool turned>
void balls(benchmark::State& state) {
    const std::vector<Ball> scene = random_balls(ball_count, turned);
    Canvas canvas{full_hd};
    const Painter paint = make_painter(canvas);
    paint(scene);
    while (state.KeepRunning()) {
        paint(scene);
        benchmark::ClobberMemory();
    }
}

/// A full-HD picture in which every channel varies, alpha too, so that none can be skipped.
AssetBuilder backdrop() {
    Image image{full_hd};
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    for (int y = 0; y < full_hd.height; ++y) {
        for (int x = 0; x < full_hd.width; ++x) image.at(x, y) = {byte(x), byte(y), byte(x ^ y), byte((x + y) | 128)};
    }
    return centered(image);
}

void draw_layer(benchmark::State& state, const AssetBuilder& builder, const Effects& effects, int threads) {
    DrawList list;
    list.add({*builder.build(), ClipId{0}, 0},
             {.position = Vec2{full_hd.width, full_hd.height} * 0.5F, .properties = {.effects = effects}});
    Renderer renderer{on_threads(threads)};
    Canvas canvas{full_hd};
    if (!renderer.render(list, canvas)) return state.SkipWithError("the layer was refused");
    while (state.KeepRunning()) {
        canvas.clear(background);
        benchmark::DoNotOptimize(renderer.render(list, canvas));
    }
}

/// The argument is the width of the box, of which there are three passes.
template <int threads>
void blur_filter(benchmark::State& state) {
    AssetBuilder builder = backdrop();
    const BlurFilter blur{Vec2{1, 1} * static_cast<float>(state.range(0)), 3};
    builder.clips[0].frames[0].groups.push_back({.parts = {0, 1}, .filters = {blur}});
    draw_layer(state, builder, {}, threads);
}

/// The argument is the strength. A multiple of 4 would need fewer reads.
void blur_effect(benchmark::State& state) {
    draw_layer(state, backdrop(), {.blur = static_cast<float>(state.range(0))}, 1);
}

template <int threads>
void blur_and_bloom(benchmark::State& state) {
    draw_layer(state, backdrop(), {.bloom = 0.8F, .bloom_blur = 9, .bloom_threshold = 0.5F, .blur = 11}, threads);
}

void in_ms(benchmark::internal::Benchmark* benchmark) { benchmark->Unit(benchmark::kMillisecond); }

// For the two-thread benchmarks, read the wall time.
BENCHMARK(balls<kineo_on<1>, true>)->Name("raster_rotated/kineo")->Apply(in_ms);
BENCHMARK(balls<kineo_on<2>, true>)->Name("raster_rotated/kineo_2threads")->Apply(in_ms);
BENCHMARK(balls<pixman_painter, true>)->Name("raster_rotated/pixman")->Apply(in_ms);
BENCHMARK(balls<sdl_painter, true>)->Name("raster_rotated/sdl")->Apply(in_ms);
BENCHMARK(balls<kineo_on<1>, false>)->Name("raster_blit/kineo")->Apply(in_ms);
BENCHMARK(balls<pixman_painter, false>)->Name("raster_blit/pixman")->Apply(in_ms);
BENCHMARK(blur_filter<1>)->Name("blur_filter/kineo")->Arg(4)->Arg(32)->Arg(256)->Apply(in_ms);
BENCHMARK(blur_filter<2>)->Name("blur_filter/kineo_2threads")->Arg(32)->Apply(in_ms);
BENCHMARK(blur_effect)->Name("blur_effect/kineo")->Arg(5)->Arg(33)->Arg(257)->Apply(in_ms);
BENCHMARK(blur_and_bloom<1>)->Name("blur_and_bloom/kineo")->Apply(in_ms);
BENCHMARK(blur_and_bloom<2>)->Name("blur_and_bloom/kineo_2threads")->Apply(in_ms);

}  // namespace
}  // namespace kineo::bench
