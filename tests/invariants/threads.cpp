// Threads share an asset, a tween and a graph, and lend themselves to a World and a Renderer. All must draw what one
// thread does. scripts/test-threads runs this under ThreadSanitizer.
#include <algorithm>
#include <atomic>
#include <future>
#include <iostream>
#include <thread>

#include "kineo/model/asset_builder.hpp"
#include "kineo/render/renderer.hpp"
#include "kineo/world/graphs.hpp"

namespace {

using namespace kineo;
using namespace std::chrono_literals;

Asset flipbook() {
    Image pixels{{32, 8}};
    for (std::uint8_t shade = 0; Color & pixel : pixels.pixels()) pixel = {shade += 7, 200, 90, shade};
    AssetBuilder builder;
    const TextureId sheet = builder.add_texture({"sheet", pixels.size(), std::make_shared<const Image>(pixels)});
    ClipDraft& clip = builder.clips.emplace_back(ClipDraft{"walk"});
    for (const float x : {0.F, 8.F, 16.F, 24.F}) {
        clip.frames.push_back({70ms, {{builder.add_region(sheet, {x, 0, 8, 8})}}, {}, {{"step"}}});
    }
    return *builder.build();
}

struct Shared {
    Asset asset = flipbook();
    Tween tween = *TweenBuilder{{{1s, {{Property::x, 40}}, ease_in_out}}}.build();
    Graph graph = *GraphBuilder{.states = {{"walk"}}}.build();
};

void on_three_threads(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < count; i = next++) job(i);
    };
    std::array others{std::thread{work}, std::thread{work}};
    work();
    for (std::thread& other : others) other.join();
}

Image play_and_draw(const Shared& shared, const ParallelFor& parallel_for) {
    World world;
    for (int i = 0; i < 2500; ++i) {
        const auto at = static_cast<float>(i);
        const Vec2 position{static_cast<float>(i * 37 % 400), at / 8};
        const SpriteId id = world.add(shared.asset, {.speed = 1 + at / 999, .position = position, .rotation = at});
        if (i % 9 == 0) world.start_tween(id, shared.tween);
        if (i % 500 == 0) world.set_properties(id, {.effects = {.blur = 3}});
    }
    Player player{shared.asset};
    Animator animator{shared.graph};
    for (int tick = 0; tick < 10; ++tick) {
        world.advance(30ms);
        animator.update(player);
        player.advance(30ms);
    }

    DrawList list;
    list.begin_layer({.effects = {.saturation = 2, .bloom = 1, .bloom_blur = 4, .old_film = 1, .blur = 2}});
    world.draw(list, {.cull_to = Rect{0, 0, 380, 300}, .parallel_for = parallel_for});
    list.end_layer();
    world.draw(list, {.parallel_for = parallel_for});
    list.add(player.pose());
    Canvas canvas{Size{400, 320}};
    return Renderer{{.parallel_for = parallel_for}}.render(list, canvas) ? canvas.image() : Image{};
}

}  // namespace

int main() {
    const Shared shared;
    std::array runs{std::async(std::launch::async, play_and_draw, std::cref(shared), ParallelFor{}),
                    std::async(std::launch::async, play_and_draw, std::cref(shared), ParallelFor{on_three_threads})};
    const Image alone = play_and_draw(shared, {});
    const bool drawn = std::ranges::any_of(alone.pixels(), [](Color pixel) { return pixel.a > 0; });
    const bool same = std::ranges::all_of(runs, [&](std::future<Image>& run) { return run.get() == alone; });
    std::cout << (drawn && same ? "Every thread drew the same picture.\n" : "The pictures are empty or differ.\n");
    return drawn && same ? 0 : 1;
}
