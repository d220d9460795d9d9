#include "chains_file.hpp"

#include "model/text.hpp"

namespace kineo::bench {
namespace {

constexpr int chain_count = 1330;
constexpr int sheets = 8;

std::string sheet_path(int sheet) { return detail::concat("Characters/SpriteSheet", sheet, ".png"); }

achx::Frame chain_frame(int chain, int number) {
    constexpr int side = 32;
    constexpr int columns = ChainsFile::sheet.width / side;
    const int place = (chain * 12 + number) % (columns * columns);
    const int left = place % columns * side;
    const int top = place / columns * side;
    achx::Frame frame{.texture = sheet_path(chain % sheets),
                      .length = number % 3 == 0 ? 0.125F : 0.1F,
                      .left = static_cast<float>(left),
                      .right = static_cast<float>(left + side - chain % 5),
                      .top = static_cast<float>(top),
                      .bottom = static_cast<float>(top + side - number % 3),
                      .flip_horizontal = chain % 2 == 1};
    if (chain % 4 < 2) {
        frame.relative_x = static_cast<float>(number) * 0.5F;
        frame.relative_y = 16;
    }
    if (chain % 8 == 0 && number == 2) {
        frame.shapes = {.rectangles = {{{.name = "Hit", .x = 12, .y = 8}, 6, 4}}};
        frame.events = {{.name = "swing"}};
    }
    return frame;
}

}  // namespace

ChainsFile generate_chains() {
    achx::Document document{.coordinate_type = achx::CoordinateType::pixel};
    for (int i = 0; i < chain_count; ++i) {
        achx::Chain& chain = document.chains.emplace_back();
        chain.name = detail::concat("Character", i / 2, i % 2 == 0 ? "WalkRight" : "WalkLeft");
        for (int number = 0; number < 4 + i % 9; ++number) chain.frames.push_back(chain_frame(i, number));
    }
    std::string xml = *achx::to_text(document, achx::Dialect::xml);
    return {std::move(document), std::move(xml)};
}

}  // namespace kineo::bench
