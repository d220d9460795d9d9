// An animated UI panel: a nine-slice whose border pulses while it grows open, with a coin pinned to its corner.
// Usage: panel SAMPLES_FOLDER [OUT.gif]
#include <iostream>
#include <kineo/kineo.hpp>

namespace {

using namespace std::chrono_literals;

constexpr kineo::Color paper{43, 36, 71};

/// Four 9x9 frames with clipped corners, each with a brighter rim. Any loaded asset would do as well.
kineo::Asset pulsing_frame() {
    kineo::AssetBuilder builder;
    kineo::Image sheet{{36, 9}};
    for (int y = 0; y < 9; ++y) {
        for (int x = 0; x < 36; ++x) {
            const int across = std::min(x % 9, 8 - x % 9);
            const int down = std::min(y, 8 - y);
            const kineo::Color rim{255, static_cast<std::uint8_t>(140 + x / 9 * 30), 60};
            if (across + down > 1) sheet.at(x, y) = std::min(across, down) < 2 ? rim : paper;
        }
    }
    const auto texture = builder.add_texture({"panel", sheet.size(), std::make_shared<const kineo::Image>(sheet)});
    kineo::ClipDraft& pulse = builder.clips.emplace_back(kineo::ClipDraft{.name = "pulse"});
    for (const float x : {0.F, 9.F, 18.F, 27.F}) {
        pulse.frames.push_back({80ms, {{builder.add_region(texture, {x, 0, 9, 9})}}});
    }
    return *builder.build();
}

}  // namespace

int main(int argc, char** argv) {
    const auto coin = kineo::load(std::string{argc > 1 ? argv[1] : "samples"} + "/coin.achj");
    auto movie = kineo::MovieWriter::open(argc > 2 ? argv[2] : "panel.gif", kineo::MovieFormat::gif, {200, 100});
    std::cerr << to_string(coin.diagnostics()) << to_string(movie.diagnostics());
    if (!coin || !movie) return 1;

    kineo::World world;
    const kineo::SpriteId panel =
        world.add(pulsing_frame(), {.play = {.direction = kineo::Direction::ping_pong}, .position = {20, 20}});
    const kineo::SpriteId badge = world.add(*coin, {.layout = {.anchor = kineo::anchors::center}});
    world.attach(badge, panel);

    const kineo::Ease spring{kineo::Curve::penner_back, kineo::Easing::out};
    kineo::Renderer renderer{{.sampling = kineo::Sampling::nearest}};
    kineo::DrawList list{{.snap = true}};
    kineo::Canvas canvas{kineo::Size{200, 100}};
    for (; world.clock() < 1440ms; world.advance(20ms)) {
        const auto open = static_cast<float>(spring(kineo::to_seconds(world.clock()) / 0.5));
        const kineo::Vec2 size{20 + 130 * open, 20 + 40 * open};
        world.set_layout(panel, {kineo::anchors::top_left, size, kineo::NineSlice{.border_scale = 2}});
        world.set_position(badge, {size.x, 0});

        list.clear();
        world.draw(list);
        canvas.clear();
        if (!renderer.render(list, canvas) || !movie->add(canvas.image(), 20ms)) return 1;
    }
    const kineo::Result<void> written = movie->finish();
    std::cerr << to_string(written.diagnostics());

    // However wide the panel has grown, its rim is two texels at double size.
    const kineo::Image last = canvas.image();
    const bool rim_kept = last.at(23, 50) != paper && last.at(24, 50) == paper && last.at(165, 50) == paper;
    std::cout << "The panel is " << world.placed(panel).bounds().width << " wide.\n";
    return written && rim_kept ? 0 : 1;
}
