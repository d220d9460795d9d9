#include "convert/fixture.hpp"
#include "kineo/render/renderer.hpp"
#include "support/hand_packed.hpp"

namespace kineo {
namespace {

TEST_F(Convert, GivesAPackedAssetSheetsOfItsOwnAndKeepsItsNineSlice) {
    Image panel{{16, 8}};
    for (int i = 0; i < 20; ++i) panel.at(3 + i % 5, 1 + i / 5) = {static_cast<std::uint8_t>(i * 12), 90, 0};
    builder.textures = {{"panel.png", panel.size(), std::make_shared<const Image>(panel)}};
    builder.clips.push_back(
        {.name = "panel",
         .frames = {frame(std::chrono::seconds{1}, {0, 0, 8, 8}), frame(std::chrono::seconds{1}, {2, 0, 8, 8})}});
    builder.clips[0].frames[0].borders = Borders{4, 2, 2, 3};
    const Asset loose = test::built(builder);
    const Asset expected = read_back(run(OutputFormat::aseprite, "/game/out/loose.json"));
    builder = AssetBuilder::from(test::HandPacker{}({loose})[0]);
    const Asset converted = read_back(run(OutputFormat::aseprite, "/game/out/packed.json"));

    const auto shown = [&](const Asset& asset, std::uint32_t number, const Layout& layout) {
        DrawList list;
        list.add({asset, ClipId{0}, number}, {.position = {4, 4}, .layout = layout});
        Canvas canvas{Size{32, 32}};
        EXPECT_TRUE(Renderer({Sampling::nearest, &files}).render(list, canvas));
        return canvas.image();
    };
    const Layout sliced{anchors::top_left, Vec2{20, 20}, NineSlice{}};
    EXPECT_TRUE(shown(converted, 1, {}) == shown(loose, 1, {}));
    EXPECT_TRUE(shown(converted, 0, sliced) == shown(expected, 0, sliced));
    EXPECT_EQ(converted.borders(converted.frames(converted.clips()[0])[0]), (Borders{4, 2, 2, 3}));
}

}  // namespace
}  // namespace kineo
