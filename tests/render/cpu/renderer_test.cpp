#include "kineo/render/renderer.hpp"

#include <gmock/gmock.h>

#include <limits>
#include <numbers>

#include "kineo/image/image_file.hpp"
#include "kineo/io/memory_files.hpp"
#include "support/assets.hpp"
#include "support/vector_targets.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};

std::array<int, 4> channels(Color color) { return {color.r, color.g, color.b, color.a}; }

Image draw(const Asset& asset, Size size, const Placement& placement = {}, Sampling sampling = Sampling::nearest,
           Color background = transparent) {
    DrawList list;
    list.add({asset, ClipId{0}, 0}, placement);
    Canvas canvas{size, background};
    EXPECT_TRUE(Renderer{{sampling}}.render(list, canvas));
    return canvas.image();
}

/// A letter for each pixel, with '/' between rows.
std::string letters(const Image& image) {
    std::string text;
    for (int y = 0; y < image.height(); ++y) {
        if (y > 0) text += '/';
        for (const Color c : image.row(y)) {
            const std::array known{red, green, blue, white, transparent};
            text += "rgbw.?"[std::ranges::find(known, c) - known.begin()];
        }
    }
    return text;
}

std::vector<int> alphas(const Image& image, int y) {
    std::vector<int> row;
    for (const Color color : image.row(y)) row.push_back(color.a);
    return row;
}

Texture four_colors() { return texture_of("four", {2, 2}, {red, green, blue, white}); }
Asset square() { return still_of(four_colors(), {0, 0, 2, 2}); }
Asset dot(Color color, const Paint& paint = {}) {
    return still_of(texture_of("dot", {1, 1}, {color}), {0, 0, 1, 1}, paint);
}

TEST(Renderer, SamplesEachTextureAsItWasSet) {
    const Texture smooth = texture_of("smooth", {2, 1}, {red, blue});
    const Texture sharp = texture_of("sharp", {2, 1}, {red, blue});
    DrawList list;
    list.add({still_of(smooth, {0, 0, 2, 1}), ClipId{0}, 0}, {.scale = {2, 1}});
    list.add({still_of(sharp, {0, 0, 2, 1}), ClipId{0}, 0}, {.position = {0, 1}, .scale = {2, 1}});
    Renderer renderer;
    const auto shown = [&] {
        Canvas canvas{Size{4, 2}};
        EXPECT_TRUE(renderer.render(list, canvas));
        return letters(canvas.image());
    };
    EXPECT_EQ(shown(), "r??b/r??b");
    renderer.set_sampling("sharp", Sampling::nearest);
    EXPECT_EQ(shown(), "r??b/rrbb");
    renderer.forget_texture("sharp");
    EXPECT_EQ(shown(), "r??b/rrbb");
    renderer.set_texture("sharp", Image{*sharp.pixels});
    EXPECT_EQ(shown(), "r??b/rrbb");
    renderer.set_sampling("sharp", Sampling::bilinear);
    EXPECT_EQ(shown(), "r??b/r??b");
}

TEST(Renderer, PlacesFlipsTurnsAndScales) {
    on_every_vector_target([] {
        EXPECT_EQ(letters(draw(square(), {4, 3}, {.position = {1, 1}})), "..../.rg./.bw.");
        EXPECT_EQ(letters(draw(square(), {2, 2}, {.position = {-1, 1}})), "../g.");
        EXPECT_EQ(letters(draw(square(), {2, 2}, {.position = {2, 0}, .flip_x = true})), "gr/wb");
        EXPECT_EQ(letters(draw(square(), {2, 2}, {.position = {2, 0}, .rotation = std::numbers::pi_v<float> / 2})),
                  "br/wg");
        EXPECT_EQ(letters(draw(square(), {7, 2}, {.scale = {3, 1}})), "rrrggg./bbbwww.");
        EXPECT_EQ(letters(draw(square(), {600, 1}, {.scale = {290, 1}})),
                  std::string(290, 'r') + std::string(290, 'g') + std::string(20, '.'));
    });
}

TEST(Renderer, AQuadOnHalfPixelsKeepsItsSizeFlippedOrNot) {
    EXPECT_EQ(letters(draw(square(), {3, 3}, {.position = {0.5F, 0.5F}})), "rg./bw./...");
    EXPECT_EQ(letters(draw(square(), {3, 3}, {.position = {2.5F, 2.5F}, .flip_x = true, .flip_y = true})),
              "wb./gr./...");
}

TEST(Renderer, BilinearMixesPremultipliedTexelsOfTheRegionAlone) {
    const Texture strip = texture_of("strip", {4, 1}, {blue, red, {0, 255, 0, 0}, blue});
    on_every_vector_target([&] {
        const Image image = draw(still_of(strip, {1, 0, 2, 1}), {4, 1}, {.scale = {2, 1}}, Sampling::bilinear);
        EXPECT_THAT(alphas(image, 0), ElementsAre(255, 191, 64, 0));
        EXPECT_THAT(channels(image.at(2, 0)), ElementsAre(255, 0, 0, 64));
        const Placement askew{.position = {4.3F, 0.6F}, .rotation = 0.7F, .scale = {5.3F, 4.1F}};
        EXPECT_THAT(letters(draw(still_of(strip, {1, 0, 1, 1}), {9, 9}, askew, Sampling::bilinear)),
                    testing::AllOf(testing::Contains('r'), testing::Each(testing::AnyOf('r', '.', '/'))));
    });
}

TEST(Renderer, ColourIsClampedBeforeTheTintMultipliesIt) {
    const Paint paint{{{0.5F, 1, 2, 1}, {0.2F, 1, -0.2F, 0}}};
    on_every_vector_target([&] {
        EXPECT_THAT(channels(draw(dot({100, 100, 100}, paint), {1, 1}).at(0, 0)), ElementsAre(101, 255, 149, 255));
        EXPECT_THAT(channels(draw(dot({100, 100, 100}, paint), {1, 1}, {.tint = {255, 51, 0}}).at(0, 0)),
                    ElementsAre(101, 51, 0, 255));
        EXPECT_THAT(channels(draw(dot(red), {1, 1}, {.tint = {255, 255, 255, 51}}, {}, blue).at(0, 0)),
                    ElementsAre(51, 0, 204, 255));
        EXPECT_EQ(letters(draw(dot(transparent, {{.add = {1, 1, 1, 1}}}), {1, 1})), ".");
    });
}

TEST(Renderer, BlendsByEveryMode) {
    const std::vector<std::pair<Blend, std::array<int, 4>>> modes{
        {Blend::normal, {204, 51, 102, 255}},   {Blend::add, {255, 255, 204, 255}},
        {Blend::subtract, {0, 153, 0, 255}},    {Blend::multiply, {41, 41, 41, 255}},
        {Blend::screen, {214, 214, 163, 255}},  {Blend::darken, {51, 51, 102, 255}},
        {Blend::lighten, {204, 204, 102, 255}}, {Blend::difference, {153, 153, 0, 255}},
        {Blend::invert, {204, 51, 153, 255}},   {Blend::overlay, {82, 173, 82, 255}},
        {Blend::hardlight, {173, 82, 82, 255}}, {Blend::erase, {51, 204, 102, 255}},
        {Blend::alpha, {51, 204, 102, 255}}};
    on_every_vector_target([&] {
        for (const auto& [blend, expected] : modes) {
            const Image image = draw(dot({204, 51, 102}, {.blend = blend}), {2, 1}, {}, {}, {51, 204, 102});
            EXPECT_EQ(channels(image.at(0, 0)), expected) << to_string(blend);
            EXPECT_THAT(channels(image.at(1, 0)), ElementsAre(51, 204, 102, 255)) << to_string(blend);
        }
    });
}

/// Rectangles of plain colour, in groups.
struct Rig {
    AssetBuilder builder = AssetBuilder::from(square());
    FrameDraft& frame = builder.clips[0].frames[0];

    /// `texel` counts through red, green, blue and white.
    PartDraft box(int texel, Rect area, const Paint& paint = {}) {
        const int row = texel / 2;
        const RegionId region =
            builder.add_region(TextureId{0}, {static_cast<float>(texel % 2), static_cast<float>(row), 1, 1});
        return {region, {area.width, 0, 0, area.height, area.x, area.y}, paint};
    }

    Image filtered(Rect area, const Filter& filter, Size size) {
        frame.parts = {box(0, area)};
        frame.groups = {{.parts = {0, 1}, .filters = {filter}}};
        return draw(built(builder), size);
    }
};

TEST(Renderer, AMaskCutsItsContentWhichStillBlendsWithWhatIsUnder) {
    Rig rig;
    rig.frame.parts = {rig.box(0, {0, 0, 5, 1}), rig.box(3, {0, 0, 4, 1}, {.blend = Blend::subtract}),
                       rig.box(1, {2, 0, 3, 1})};
    rig.frame.groups = {{.parts = {1, 2}, .mask_parts = {rig.box(2, {1, 0, 3, 1})}},
                        {.parts = {2, 1}, .mask_parts = {rig.box(2, {3, 0, 2, 1})}}};
    const Image image = draw(built(rig.builder), {6, 1});
    EXPECT_EQ(letters(image), "r??gr.");
    EXPECT_THAT(channels(image.at(1, 0)), ElementsAre(0, 0, 0, 255));
}

TEST(Renderer, AnIsolatedGroupFadesAsOneAndContainsItsErasers) {
    Rig rig;
    rig.frame.parts = {rig.box(0, {0, 0, 3, 1}), rig.box(1, {1, 0, 1, 1}),
                       rig.box(3, {2, 0, 2, 1}, {.blend = Blend::erase})};
    rig.frame.groups = {{.parts = {0, 3}, .paint = {{.mul = {1, 1, 1, 0.2F}}}}};
    const Image image = draw(built(rig.builder), {4, 1}, {}, {}, blue);
    EXPECT_THAT(channels(image.at(1, 0)), ElementsAre(0, 51, 204, 255));
    EXPECT_EQ(letters(image), "??bb");
}

TEST(Renderer, BlursWithFractionalBoxesFromBeyondThePicture) {
    Rig rig;
    EXPECT_THAT(alphas(rig.filtered({3, 0, 1, 1}, BlurFilter{{4, 1}}, {7, 1}), 0),
                ElementsAre(0, 32, 64, 64, 64, 32, 0));
    EXPECT_THAT(alphas(rig.filtered({2, 0, 1, 1}, BlurFilter{{3, 1}, 2}, {5, 1}), 0), ElementsAre(28, 57, 85, 57, 28));
    EXPECT_THAT(alphas(rig.filtered({0, -1, 1, 1}, BlurFilter{{1, 5}}, {2, 3}), 1), ElementsAre(51, 0));
}

TEST(Renderer, CastsShadowsAndAdjustsColour) {
    Rig rig;
    const auto shadowed = [&](bool inner, bool knockout, bool hide) {
        return letters(
            rig.filtered({1, 0, 2, 1}, ShadowFilter{{{1, 1}}, {1, 0}, blue, 1, inner, knockout, hide}, {5, 1}));
    };
    EXPECT_EQ(shadowed(false, false, false), ".rrb.");
    EXPECT_EQ(shadowed(false, true, false), "...b.");
    EXPECT_EQ(shadowed(false, false, true), "..bb.");
    EXPECT_EQ(shadowed(true, false, false), ".br..");
    EXPECT_EQ(shadowed(true, true, false), ".b...");
    EXPECT_EQ(letters(rig.filtered({1, 0, 1, 1}, ShadowFilter{{{3, 1}}, {}, green, 3}, {4, 1})), "grg.");
    EXPECT_EQ(letters(rig.filtered({0, 0, 1, 1}, ColorMatrixFilter{{{{-1, 0, 0, 1}, {9, 0, 0, 0}, {}}}}, {2, 1})),
              "g.");
}

TEST(Renderer, EveryVectorTargetGivesTheSamePixels) {
    const Asset asset =
        still_of(texture_of("t", {2, 2}, {{250, 3, 90, 200}, green, {9, 80, 255, 30}, white}), {0, 0, 2, 2});
    const Placement placement{{20.3F, 1.7F},
                              0.6F,
                              {17.1F, 11.9F},
                              false,
                              false,
                              {240, 200, 90, 210},
                              {{.add = {0.1F, 0, -0.2F, 0}}, Blend::overlay}};
    const Image first = draw(asset, {50, 45}, placement, Sampling::bilinear, {70, 140, 210, 180});
    EXPECT_NE(first.at(25, 20), first.at(0, 0));
    on_every_vector_target(
        [&] { EXPECT_TRUE(draw(asset, {50, 45}, placement, Sampling::bilinear, {70, 140, 210, 180}) == first); });
}

TEST(Renderer, NonsenseTransformsDrawNothingOrWhatIsThere) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), infinity, -infinity, 1e30F}) {
        EXPECT_EQ(letters(draw(square(), {2, 1}, {.position = {bad, 0}}, Sampling::bilinear)), "..") << bad;
    }
    EXPECT_EQ(letters(draw(square(), {2, 1}, {.scale = {0, 1}})), "..");
    EXPECT_EQ(letters(draw(square(), {2, 1}, {.scale = {1e30F, 1e30F}}, Sampling::bilinear)), "rr");
}

TEST(Renderer, ReadsSwapsAndForgetsTextures) {
    MemoryFiles files;
    Renderer renderer{{Sampling::nearest, &files}};
    DrawList list;
    list.add({still_of({"sheet.png", {2, 2}}, {1, 0, 1, 2}), ClipId{0}, 0});
    list.add({dot(white), ClipId{0}, 0}, {.position = {1, 0}});
    list.add({still_of({"sheet.png"}, {1, 1, 2, 1}), ClipId{0}, 0}, {.position = {1, 1}});
    const auto picture = [&] {
        Canvas canvas{Size{3, 2}};
        const Result<void> drawn = renderer.render(list, canvas);
        return to_string(drawn.diagnostics()) + letters(canvas.image());
    };
    EXPECT_EQ(picture(), "sheet.png: error: cannot read the file: there is no such file\n.w./...");
    files.add("sheet.png", *encode_png(*four_colors().pixels));
    renderer.forget_texture("sheet.png");
    EXPECT_EQ(picture(), "gw./ww.");
    renderer.set_texture("sheet.png", draw(square(), {4, 4}, {.scale = {2, 2}}));
    EXPECT_EQ(picture(), "gw./wrg");
}

TEST(Renderer, RefusesALayerOverTheLimit) {
    Rig rig;
    rig.frame.groups = {{.parts = {0, 1}, .filters = {BlurFilter{{1e6F, 1e6F}}}}};
    DrawList list;
    list.add({built(rig.builder), ClipId{0}, 0});
    Canvas canvas{Size{2, 2}};
    EXPECT_THAT(to_string(Renderer{}.render(list, canvas).diagnostics()), HasSubstr("passes the limit"));
}

TEST(Renderer, ARigsAlphaPropertyFadesItAsOnePicture) {
    Rig rig;
    rig.frame.parts = {rig.box(0, {0, 0, 1, 1}), rig.box(1, {0, 0, 1, 1})};
    const Placement faint{.properties = {.alpha = 0.2F}};
    EXPECT_THAT(channels(draw(built(rig.builder), {1, 1}, faint).at(0, 0)), ElementsAre(0, 255, 0, 51));
    rig.frame.parts[1].paint.blend = Blend::add;
    EXPECT_THAT(channels(draw(built(rig.builder), {1, 1}, faint, {}, blue).at(0, 0)), ElementsAre(51, 51, 204, 255));
}

TEST(Renderer, AnErasingSpriteCutsItsLayerButNeverTheScene) {
    const Paint eraser{.blend = Blend::erase};
    DrawList list;
    list.begin_layer({});
    list.add({dot(red), ClipId{0}, 0}, {.scale = {2, 1}});
    list.add({square(), ClipId{0}, 0}, {.position = {1, 0}, .paint = eraser});
    list.end_layer();
    list.begin_layer({.paint = eraser});
    list.add({square(), ClipId{0}, 0});
    list.end_layer();
    list.add({square(), ClipId{0}, 0}, {.paint = eraser});
    Canvas canvas{{3, 1}, blue};
    ASSERT_TRUE(Renderer{}.render(list, canvas));
    EXPECT_EQ(letters(canvas.image()), "rbb");
}

}  // namespace
}  // namespace kineo::test
