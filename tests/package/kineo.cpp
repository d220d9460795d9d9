// Loads and draws the file that is its argument, which needs every library but the backends.
#include <algorithm>
#include <iostream>

#include <kineo/kineo.hpp>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const kineo::Result<kineo::Asset> hero = kineo::load(argv[1]);
    std::cerr << to_string(hero.diagnostics());
    if (!hero) return 1;

    kineo::DrawList list;
    list.add(kineo::sample(*hero, "Walk", 0.25), {.position = {32, 60}});
    kineo::Canvas canvas{kineo::Size{64, 64}};
    if (!kineo::Renderer{}.render(list, canvas)) return 1;

    const kineo::Image picture = canvas.image();
    return std::ranges::any_of(picture.pixels(), [](kineo::Color pixel) { return pixel.a == 255; }) ? 0 : 1;
}
