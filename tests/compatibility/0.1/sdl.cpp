// A character walks across an SDL2 window. Usage: sdl SAMPLES_FOLDER [SECONDS]
#include <SDL.h>

#include <iostream>
#include <kineo/backends/sdl.hpp>
#include <kineo/kineo.hpp>

int main(int argc, char** argv) {
    const auto hero = kineo::load(std::string{argc > 1 ? argv[1] : "samples"} + "/hero.achx");
    const double seconds = argc > 2 ? SDL_atof(argv[2]) : 60;
    SDL_Window* window = nullptr;
    SDL_Renderer* screen = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(800, 320, 0, &window, &screen) != 0) std::cerr << SDL_GetError() << '\n';
    std::cerr << to_string(hero.diagnostics());
    if (!hero || screen == nullptr) return 1;
    SDL_SetRenderDrawColor(screen, 43, 36, 71, 255);

    kineo::sdl::Renderer renderer{screen, {.sampling = kineo::Sampling::nearest}};
    kineo::Player player{*hero};
    player.play("Walk");
    kineo::DrawList list;
    for (double now = 0; now <= seconds && !SDL_QuitRequested(); now = SDL_GetTicks() / 1000.0) {
        player.advance_to(now);
        list.clear();
        list.add(player.pose(), {.position = {static_cast<float>(SDL_fmod(now * 160, 900)), 280}, .scale = {4, 4}});

        SDL_RenderClear(screen);
        const auto drawn = renderer.render(list);
        std::cerr << to_string(drawn.diagnostics());
        if (!drawn) return 1;
        SDL_RenderPresent(screen);
    }
    return 0;
}
