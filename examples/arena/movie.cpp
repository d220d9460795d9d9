// Records the bot at play, with no window.
// Usage: arena-movie ART OUT.gif FROM_TICK TO_TICK
#include <iostream>

#include "bot.hpp"

int main(int argc, char** argv) {
    if (argc != 5) {
        std::cerr << "usage: arena-movie ART OUT.gif FROM_TICK TO_TICK\n";
        return 2;
    }
    constexpr kineo::Size size{384, 216};
    constexpr int ticks_a_frame = 3;
    auto [library, pack] = arena::open_art(argv[1]);
    arena::Game game{library, pack};
    auto movie =
        kineo::MovieWriter::open(argv[2], kineo::movie_format(argv[2]).value_or(kineo::MovieFormat::gif), size);
    std::cerr << to_string(game.problems) << to_string(movie.diagnostics());
    if (game.problems.has_errors() || !movie) return 1;

    kineo::Renderer renderer{{.sampling = kineo::Sampling::nearest}};
    kineo::Canvas canvas{size};
    kineo::DrawList list;
    for (int tick = 0; tick < std::atoi(argv[4]); ++tick) {
        game.tick(arena::bot(game));
        if (tick < std::atoi(argv[3]) || tick % ticks_a_frame != 0) continue;
        game.draw(list, size);
        canvas.clear(arena::backdrop);
        if (!renderer.render(list, canvas) || !movie->add(canvas.image(), ticks_a_frame * arena::tick_time)) return 1;
    }
    const kineo::Result<void> written = movie->finish();
    std::cerr << to_string(written.diagnostics());
    return written ? 0 : 1;
}
