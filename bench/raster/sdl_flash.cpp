// A crowd drawn through SDL's accelerated renderer, with and without hit flashes. It needs a display.
#include <SDL.h>
#include <benchmark/benchmark.h>

#include "kineo/backends/sdl.hpp"
#include "painters.hpp"

namespace kineo::bench {
namespace {

/// 20,000 sprites of 16 × 16 pixels in one run. Every `flash_every`th has added colour; none if that is 0.
DrawList flashing_crowd(std::int64_t flash_every) {
    const Pose pose{*centered(Image{{16, 16}, {200, 120, 40, 220}}).build(), ClipId{0}, 0};
    DrawList list;
    for (std::int64_t i = 0; const Ball& ball : random_balls(20'000, false)) {
        const float flash = flash_every > 0 && ++i % flash_every == 0 ? 0.6F : 0;
        list.add(pose, {.position = ball.center, .paint = {{.add = {flash, flash, flash, 0}}}});
    }
    return list;
}

void time_frames(benchmark::State& state, SDL_Renderer* screen) {
    const DrawList list = flashing_crowd(state.range(0));
    sdl::Renderer renderer{screen, {Sampling::nearest}};
    const auto frame = [&] {
        SDL_RenderClear(screen);
        const bool drawn = static_cast<bool>(renderer.render(list));
        // Reading a pixel waits until the GPU has finished.
        constexpr SDL_Rect corner{0, 0, 1, 1};
        Uint32 pixel = 0;
        return SDL_RenderReadPixels(screen, &corner, SDL_PIXELFORMAT_ABGR8888, &pixel, sizeof pixel) == 0 && drawn;
    };
    if (!frame()) return state.SkipWithError("the frame was not drawn");
    while (state.KeepRunning()) benchmark::DoNotOptimize(frame());
}

void sdl_flash(benchmark::State& state) {
    SDL_Window* window = SDL_CreateWindow("kineo-bench", 0, 0, full_hd.width, full_hd.height, 0);
    if (SDL_Renderer* screen = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED)) {
        time_frames(state, screen);
        SDL_DestroyRenderer(screen);
    } else {
        state.SkipWithError("SDL has no accelerated renderer here");
    }
    SDL_DestroyWindow(window);
    SDL_Quit();
}

BENCHMARK(sdl_flash)
    ->Name("sdl_flash/kineo")
    ->Arg(0)
    ->Arg(20)
    ->Unit(benchmark::kMillisecond)
    ->MeasureProcessCPUTime()
    ->UseRealTime();

}  // namespace
}  // namespace kineo::bench
