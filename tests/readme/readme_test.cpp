// Plays the game around the README's snippet, and watches its window.
#include <algorithm>
#include <functional>
#include <iostream>
#include <set>
#include <vector>

#include "backends/sdl/window.hpp"
#include "kineo/backends/sdl.hpp"
#include "kineo/kineo.hpp"

namespace {

constexpr kineo::Size window_size{200, 120};

struct Figure {
    int left = window_size.width;
    int area = 0;
};

Figure figure_in(const kineo::Image& picture) {
    Figure figure;
    int index = 0;
    for (const kineo::Color pixel : picture.pixels()) {
        const int x = index++ % picture.width();
        if (pixel.r + pixel.g + pixel.b == 0) continue;
        figure.left = std::min(figure.left, x);
        ++figure.area;
    }
    return figure;
}

void show(const kineo::Diagnostics& diagnostics) { std::cerr << to_string(diagnostics); }

void play(SDL_Renderer* screen, const std::function<bool()>& next_frame) {
#include "snippet.inc"
}

}  // namespace

int main() try {
    const kineo::test::SdlWindow window{window_size};
    std::vector<Figure> figures;
    int frames = 0;
    play(window, [&] {
        if (const Figure figure = figure_in(window.picture()); figure.area > 0) figures.push_back(figure);
        SDL_RenderClear(window);
        return ++frames <= 60;
    });

    std::set<int> poses;
    for (const Figure& figure : figures) poses.insert(figure.area);
    const int walked = figures.empty() ? 0 : figures.back().left - figures.front().left;
    std::cout << figures.size() << " frames, " << poses.size() << " poses, " << walked << " pixels walked\n";
    return figures.size() == 60 && poses.size() >= 4 && walked >= 40 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
