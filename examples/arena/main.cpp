// The arena's window, keys and files. The game itself is in game.cpp.
// Usage: example-arena [PACK_OR_ART_FOLDER [FRAMES]]
#include <SDL.h>

#include <iostream>
#include <kineo/backends/sdl.hpp>

#include "game.hpp"

namespace {

constexpr kineo::Size screen_size{1152, 648};
constexpr std::string_view save_path = "arena.save";

/// Prints any errors and warnings.
template <class T>
bool succeeded(const kineo::Result<T>& result) {
    std::cerr << to_string(result.diagnostics());
    return static_cast<bool>(result);
}

void on_key(SDL_Keycode key, arena::Game& game, arena::Input& input) {
    if (key == SDLK_SPACE) input.attack = true;
    if (key == SDLK_F5) {
        const auto saved = game.save();
        if (succeeded(saved))
            succeeded(kineo::write_file(save_path, {reinterpret_cast<const char*>(saved->data()), saved->size()}));
    }
    if (key == SDLK_F9) {
        const auto saved = kineo::read_file(save_path);
        if (succeeded(saved)) succeeded(game.load(std::as_bytes(std::span{*saved})));
    }
}

/// False when the window is closed.
bool read_input(arena::Game& game, arena::Input& input) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0) on_key(event.key.keysym.sym, game, input);
        if (event.type == SDL_MOUSEBUTTONDOWN) {
            input.click = game.view(screen_size)
                              .to_world({static_cast<float>(event.button.x), static_cast<float>(event.button.y)});
        }
    }
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    input.move = {static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                  static_cast<float>(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
    return true;
}

void preload(const kineo::World& world, kineo::sdl::Renderer& renderer) {
    for (const kineo::SpriteId sprite : world.sprites()) {
        if (const auto placement = world.placement(sprite))
            succeeded(renderer.preload(world.asset(sprite), placement->skin));
    }
}

bool run(SDL_Renderer* screen, const std::string& art, std::optional<int> frames) {
    auto [library, pack] = arena::open_art(art);
    kineo::sdl::Renderer renderer{screen, {.sampling = kineo::Sampling::nearest}};
    arena::Game game{library, pack};
    arena::Input input;
    kineo::DrawList list;
    int preloaded_level = -1;
    kineo::Flicks owed{};
    Uint64 last_ms = SDL_GetTicks64();

    for (int frame = 0; frame != frames; ++frame) {
        std::cerr << to_string(game.problems);
        if (std::exchange(game.problems, {}).has_errors()) return false;
        if (!read_input(game, input)) break;

        const Uint64 now_ms = SDL_GetTicks64();
        owed += std::chrono::milliseconds{std::min<Uint64>(now_ms - std::exchange(last_ms, now_ms), 100)};
        for (; owed >= arena::tick_time; owed -= arena::tick_time) game.tick(std::exchange(input, {input.move}));

        if (frame % 20 == 0) {
            const kineo::Changes changes = library.reload();
            changes.apply_to(game.world, renderer);
            std::cerr << to_string(changes.diagnostics);
        }
        if (std::exchange(preloaded_level, game.level()) != game.level()) preload(game.world, renderer);

        game.draw(list, screen_size);
        SDL_SetRenderDrawColor(screen, arena::backdrop.r, arena::backdrop.g, arena::backdrop.b, 255);
        SDL_RenderClear(screen);
        if (!succeeded(renderer.render(list))) return false;
        SDL_RenderPresent(screen);
    }
    return true;
}

}  // namespace

int main(int argc, char** argv) {
    SDL_Window* window = nullptr;
    SDL_Renderer* screen = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(screen_size.width, screen_size.height, 0, &window, &screen) != 0) {
        std::cerr << SDL_GetError() << '\n';
        return 1;
    }
    SDL_SetWindowTitle(window, "Arena: arrows, space, click, F5 and F9");
    const bool ok =
        run(screen, argc > 1 ? argv[1] : ARENA_ART, argc > 2 ? std::optional{std::atoi(argv[2])} : std::nullopt);
    SDL_DestroyRenderer(screen);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return ok ? 0 : 1;
}
