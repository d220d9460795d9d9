// An animated UI panel: a nine-slice whose border pulses while it grows open, with a coin pinned to its corner.
// Usage: panel SAMPLES_FOLDER [OUT.gif]
#include <iostream>
#include <kineo/kineo.hpp>

namespace {

using namespace std::chrono_literals;

constexpr kineo::Color fill{43, 36, 71};

/// Four 9x9 frames with clipped corners, each with a brighter border. Any loaded asset would do as well.
kineo::Asset make_panel_asset() {
    kineo::AssetBuilder builder;
    kineo::Image sheet{{36, 9}};
    for (int y = 0; y < 9; ++y) {
        for (int x = 0; x < 36; ++x) {
            const int from_side = std::min(x % 9, 8 - x % 9);
            const int from_top_or_bottom = std::min(y, 8 - y);
            const kineo::Color border{255, static_cast<std::uint8_t>(140 + x / 9 * 30), 60};
            if (from_side + from_top_or_bottom > 1)
                sheet.at(x, y) = std::min(from_side, from_top_or_bottom) < 2 ? border : fill;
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
        world.add(make_panel_asset(), {.play = {.direction = kineo::Direction::ping_pong}, .position = {20, 20}});
    const kineo::SpriteId badge = world.add(*coin, {.layout = {.anchor = kineo::anchors::center}});
    world.attach(badge, panel);

    const kineo::Ease overshoot{kineo::Curve::penner_back, kineo::Easing::out};
    kineo::Renderer renderer{{.sampling = kineo::Sampling::nearest}};
    kineo::DrawList list{{.snap = true}};
    kineo::Canvas canvas{kineo::Size{200, 100}};
    for (; world.clock() < 1440ms; world.advance(20ms)) {
        const auto progress = static_cast<float>(overshoot(kineo::to_seconds(world.clock()) / 0.5));
        const kineo::Vec2 size{20 + 130 * progress, 20 + 40 * progress};
        world.set_layout(panel, {kineo::anchors::top_left, size, kineo::NineSlice{.border_scale = 2}});
        world.set_position(badge, {size.x, 0});

        list.clear();
        world.draw(list);
        canvas.clear();
        if (!renderer.render(list, canvas) || !movie->add(canvas.image(), 20ms)) return 1;
    }
    const kineo::Result<void> written = movie->finish();
    std::cerr << to_string(written.diagnostics());

    // However wide the panel has grown, its border is still 4 pixels: 2 texels at a border_scale of 2.
    const kineo::Image last = canvas.image();
    const bool border_unstretched = last.at(23, 50) != fill && last.at(24, 50) == fill && last.at(165, 50) == fill;
    std::cout << "The panel is " << world.placed(panel).bounds().width << " wide.\n";
    return written && border_unstretched ? 0 : 1;
}
