// A rig walks in an OpenGL window, with a rim light that circles it. Usage: opengl SAMPLES_FOLDER [SECONDS]
#include <SDL.h>
#include <SDL_opengl.h>

#include <iostream>
#include <kineo/backends/gl.hpp>
#include <kineo/kineo.hpp>

namespace {

/// Prints the result's diagnostics, and returns whether it succeeded.
template <class T>
bool report(const kineo::Result<T>& result) {
    std::cerr << to_string(result.diagnostics());
    return static_cast<bool>(result);
}

}  // namespace

int main(int argc, char** argv) {
    const auto fox = kineo::load(std::string{argc > 1 ? argv[1] : "samples"} + "/fox-rig");
    const double seconds = argc > 2 ? SDL_atof(argv[2]) : 60;
    if (!report(fox)) return 1;

    constexpr kineo::Size size{640, 480};
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window* window = SDL_CreateWindow("kineo", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                          size.height, SDL_WINDOW_OPENGL);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
        std::cerr << SDL_GetError() << '\n';
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    glClearColor(0.17F, 0.14F, 0.28F, 1);

    auto renderer = kineo::gl::Renderer::create(SDL_GL_GetProcAddress);
    if (!report(renderer)) return 1;
    kineo::Player player{*fox};
    player.play("Walk");
    kineo::DrawList list;
    for (double now = 0; now <= seconds && !SDL_QuitRequested(); now = SDL_GetTicks() / 1000.0) {
        player.advance_to(now);
        const kineo::Effects rim_light{.bevel = 0.8F,
                                       .bevel_thickness = 8,
                                       .bevel_rotation = static_cast<float>(now * 90),
                                       .bevel_softness = 0.6F,
                                       .bevel_blue = 150};
        list.clear();
        list.add(player, {.position = {115, 25}, .scale = {1.6F, 1.6F}, .properties = {.effects = rim_light}});

        glClear(GL_COLOR_BUFFER_BIT);
        if (!report(renderer->render(list, {size}))) return 1;
        SDL_GL_SwapWindow(window);
    }
    return 0;
}
