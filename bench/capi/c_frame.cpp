#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstring>
#include <random>
#include <vector>

#include "kineo/kineo.h"
#include "kineo/load/load.hpp"
#include "kineo/world/world.hpp"

// A whole frame through the shared library, and the same through C++: move every sprite, step, read the events, draw,
// and read the runs. The sprites are the sample hero, walking, so some fire an event in each frame.
namespace kineo::bench {
namespace {

constexpr const char* walker = KINEO_BENCH_SAMPLES "/hero.achx";
constexpr double walk_dt = 1.0 / 60;

template <class Point>
std::vector<Point> scattered(const benchmark::State& state) {
    std::mt19937 random{1};
    std::uniform_real_distribution<float> coordinate{0, 1000};
    std::vector<Point> points(static_cast<std::size_t>(state.range(0)));
    for (Point& point : points) point = {coordinate(random), coordinate(random)};
    return points;
}

void frame_through_cpp(benchmark::State& state) {
    const Result<Asset> asset = load(walker);
    if (!asset) return state.SkipWithError(to_string(asset.diagnostics()).c_str());
    const auto positions = scattered<Vec2>(state);
    World world;
    std::vector<SpriteId> sprites;
    for (const Vec2 position : positions) {
        sprites.push_back(world.add(*asset, {.clip = "Walk"}));
        world.seek(sprites.back(), double{position.x});
    }
    DrawList list;
    while (state.KeepRunning()) {
        std::size_t sum = 0;
        world.set_positions(sprites, positions);
        for (const SpriteEvent& event : world.advance(walk_dt)) sum += event.name == "step";
        list.clear();
        world.draw(list);
        for (const Run& run : list.runs()) sum += list.indices(run).size();
        benchmark::DoNotOptimize(sum);
    }
}

void frame_through_c(benchmark::State& state) {
    kineo_asset asset = nullptr;
    if (kineo_asset_load(walker, nullptr, &asset) != KINEO_OK) return state.SkipWithError(kineo_message());
    const auto positions = scattered<kineo_vec2>(state);
    kineo_world world = nullptr;
    kineo_world_create(nullptr, &world);
    std::vector<kineo_sprite> sprites;
    for (const kineo_vec2 position : positions) {
        kineo_world_add(world, asset, "Walk", nullptr, &sprites.emplace_back());
        kineo_sprite_seek(world, sprites.back(), position.x);
    }
    kineo_list list = nullptr;
    kineo_list_create(&list);
    while (state.KeepRunning()) {
        std::size_t sum = 0;
        const kineo_event* events = nullptr;
        std::size_t count = 0;
        kineo_list_data data{};
        data.size = sizeof data;
        kineo_world_set_positions(world, sprites.data(), positions.data(), sprites.size());
        kineo_world_advance(world, walk_dt, &events, &count);
        for (std::size_t i = 0; i < count; ++i) sum += std::strcmp(events[i].name, "step") == 0;
        kineo_list_clear(list);
        kineo_world_draw(world, list, nullptr);
        kineo_list_get_data(list, &data);
        for (std::size_t i = 0; i < data.run_count; ++i) sum += data.runs[i].index_count;
        if (data.vertex_count != 4 * sprites.size()) state.SkipWithError("not every sprite was drawn");
        benchmark::DoNotOptimize(sum);
    }
    kineo_destroy(list);
    kineo_destroy(world);
    kineo_destroy(asset);
}

BENCHMARK(frame_through_c)->Name("c_frame/kineo")->Arg(10'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(frame_through_cpp)->Name("c_frame/cpp")->Arg(10'000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace kineo::bench
