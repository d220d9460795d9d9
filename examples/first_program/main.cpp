// The left and right arrow keys walk the hero across an SDL2 window. Run it in the folder that holds samples/.
#include <SDL.h>

#include <iostream>
#include <kineo/backends/sdl.hpp>
#include <kineo/kineo.hpp>

namespace {

bool quit_requested() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return true;
    }
    return false;
}

bool run(SDL_Renderer* screen, const kineo::Asset& hero) {
    kineo::sdl::Renderer renderer{screen, {.sampling = kineo::Sampling::nearest}};
    kineo::Player player{hero};
    kineo::DrawList list;
    float x = 320;
    bool facing_left = false;

    Uint64 last_ms = SDL_GetTicks64();
    while (!quit_requested()) {
        const Uint64 now_ms = SDL_GetTicks64();
        const float dt = static_cast<float>(now_ms - last_ms) / 1000;
        last_ms = now_ms;

        const Uint8* keys = SDL_GetKeyboardState(nullptr);
        const int direction = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
        if (direction != 0) facing_left = direction < 0;
        x += static_cast<float>(direction) * 160 * dt;

        player.play(direction != 0 ? "Walk" : "Idle");
        player.advance(dt);

        list.clear();
        list.add(player, {.position = {x, 280}, .scale = {4, 4}, .flip_x = facing_left});

        SDL_SetRenderDrawColor(screen, 43, 36, 71, 255);
        SDL_RenderClear(screen);
        const kineo::Result<void> drawn = renderer.render(list);
        std::cerr << to_string(drawn.diagnostics());
        if (!drawn) return false;
        SDL_RenderPresent(screen);
    }
    return true;
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
    const kineo::Result<kineo::Asset> hero = kineo::load("samples/hero.achx");
    std::cerr << to_string(hero.diagnostics());
    if (!hero) return 1;

    SDL_Window* window = nullptr;
    SDL_Renderer* screen = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(640, 320, 0, &window, &screen) != 0) {
        std::cerr << SDL_GetError() << '\n';
        return 1;
    }
    const bool ok = run(screen, *hero);  // kineo's renderer must be destroyed before SDL's.
    SDL_DestroyRenderer(screen);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return ok ? 0 : 1;
}
