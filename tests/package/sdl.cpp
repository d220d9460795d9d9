// Draws an empty list, to check that kineo::sdl brings SDL's headers and library with it.
#include <kineo/backends/sdl.hpp>

int main() {
#if KINEO_SDL_VERSION == 2
    SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, 8, 8, 32, SDL_PIXELFORMAT_RGBA32);
#else
    SDL_Surface* surface = SDL_CreateSurface(8, 8, SDL_PIXELFORMAT_RGBA32);
#endif
    kineo::sdl::Renderer renderer{SDL_CreateSoftwareRenderer(surface)};
    return renderer.render(kineo::DrawList{}) ? 0 : 1;
}
