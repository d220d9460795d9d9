// The manual's snippets that draw through SDL.
#include "render/sdl/window.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "docs/fixture.hpp"
#include "kineo/backends/sdl.hpp"

namespace kineo::test {
namespace {

constexpr Size window_size{200, 120};

struct Figure {
    int left = window_size.width;
    int area = 0;
};

Figure figure_in(const Image& picture) {
    Figure figure;
    int index = 0;
    for (const Color pixel : picture.pixels()) {
        const int x = index++ % picture.width();
        if (pixel.r + pixel.g + pixel.b == 0) continue;
        figure.left = std::min(figure.left, x);
        ++figure.area;
    }
    return figure;
}

TEST_F(Manual, TheReadmesHeroWalks) {
    const SdlWindow screen{window_size};
    std::vector<Figure> figures;
    int frames = 0;
    const auto next_frame = [&] {
        if (const Figure figure = figure_in(screen.picture()); figure.area > 0) figures.push_back(figure);
        SDL_RenderClear(screen);
        return ++frames <= 60;
    };
    [&] {
#include "snippets/README-1.inc"
    }();

    ASSERT_EQ(figures.size(), 60);
    std::set<int> poses;
    for (const Figure& figure : figures) poses.insert(figure.area);
    EXPECT_GE(poses.size(), 4);
    EXPECT_GE(figures.back().left - figures.front().left, 40);
}

TEST_F(Manual, DrawingWithSdl) {
    const SdlWindow screen{window_size};
    list.add(player.pose(), {.position = {100, 100}});
#include "snippets/renderers-1.inc"
    show(drawn.diagnostics());
    EXPECT_GT(figure_in(screen.picture()).area, 500);
}

}  // namespace
}  // namespace kineo::test
