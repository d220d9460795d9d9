#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "kineo/render/renderer.hpp"
#include "support/assets.hpp"
#include "support/vector_targets.hpp"

namespace kineo::test {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr Color black{0, 0, 0};
constexpr Color rust{200, 100, 40};

using Channels = std::array<int, 4>;
Channels levels(Color color) { return {color.r, color.g, color.b, color.a}; }

template <class ColorAt>
Image painted(Size size, ColorAt color_at) {
    Image image{size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.at(x, y) = color_at(x, y);
    }
    return image;
}

Color opaque(int r, int g, int b) {
    return {static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(g), static_cast<std::uint8_t>(b)};
}

/// Red is the column and green the row, so a pixel tells where it was read from.
Image coordinates(Size size) {
    return painted(size, [](int x, int y) { return opaque(x, y, 0); });
}

/// Every channel varies, alpha too.
Image motley(Size size) {
    return painted(size, [](int x, int y) {
        Color color = opaque(x * 37 % 256, y * 53 % 256, x * y % 256);
        color.a = static_cast<std::uint8_t>(std::min((x * 11 + y * 29) % 400, 255));
        return color;
    });
}

Pose pose_of(const Image& image) {
    const Rect whole{0, 0, static_cast<float>(image.width()), static_cast<float>(image.height())};
    return {still_of({"picture", image.size(), std::make_shared<const Image>(image)}, whole), ClipId{0}, 0};
}

Placement with(const Effects& effects, Vec2 position = {}) {
    return {.position = position, .properties = {.effects = effects}};
}

Image render(const DrawList& list, Size size, Color background = transparent) {
    Canvas canvas{size, background};
    EXPECT_TRUE(Renderer{}.render(list, canvas));
    int brighter_than_alpha = 0;
    for (int y = 0; y < size.height; ++y) {
        for (const std::uint32_t p : canvas.row(y)) {
            if (std::max({p & 255, p >> 8 & 255, p >> 16 & 255}) > p >> 24) ++brighter_than_alpha;
        }
    }
    EXPECT_EQ(brighter_than_alpha, 0);
    return canvas.image();
}

Image draw(const Image& image, const Placement& placement, Size size, Color background = transparent, float zoom = 1) {
    DrawList list{{Affine::scaling({zoom, zoom})}};
    list.add(pose_of(image), placement);
    return render(list, size, background);
}

/// The picture fills the target.
Image apply(const Effects& effects, const Image& image, Color background = transparent) {
    return draw(image, with(effects), image.size(), background);
}

Channels apply(const Effects& effects, Color color) { return levels(apply(effects, Image{{1, 1}, color}).at(0, 0)); }

std::vector<int> row_of(const Image& image, int y, std::uint8_t Color::* channel = &Color::r) {
    std::vector<int> values;
    for (const Color color : image.row(y)) values.push_back(color.*channel);
    return values;
}

/// In their order.
const std::vector<Effects> each_effect{
    {.gamma = 1.7F, .saturation = 0.5F, .contrast = 0.8F},
    {.bevel = 0.8F, .bevel_thickness = 9, .bevel_rotation = 50, .bevel_softness = 0.5F},
    {.godray_film = 1},
    {.bloom = 0.6F, .bloom_blur = 9},
    {.old_film = 1},
    {.glitch_film = 1},
    {.dot_film = 1},
    {.rgb_film = 1},
    {.blur = 11},
    {.shockwave = 2.8F},
    {.radius_alpha = 0.4F},
    {.reflection_film = 1},
};

Effects together(std::span<const Effects> parts) {
    Properties all;
    for (const Effects& effects : parts) {
        const Properties part{.effects = effects};
        for (std::size_t i = 0; i < property_count; ++i) {
            const auto property = static_cast<Property>(i);
            if (part[property] != Properties{}[property]) all[property] = part[property];
        }
    }
    return all.effects;
}

/// The mean over red, green and blue, once `large` is reduced to the size of `small`.
double difference(const Image& large, const Image& small) {
    const int factor = large.width() / small.width();
    double total = 0;
    for (int y = 0; y < small.height(); ++y) {
        for (int x = 0; x < small.width(); ++x) {
            for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
                double sum = 0;
                for (int j = 0; j < factor; ++j) {
                    for (int i = 0; i < factor; ++i) sum += large.at(x * factor + i, y * factor + j).*channel;
                }
                total += std::abs(sum / factor / factor - small.at(x, y).*channel);
            }
        }
    }
    return total / 3 / static_cast<double>(small.pixels().size());
}

TEST(Effects, AdjustGradesStraightColour) {
    EXPECT_EQ(apply({.brightness = 1.5F}, rust), (Channels{255, 150, 60, 255}));
    EXPECT_EQ(apply({.saturation = 0}, rust), (Channels{117, 117, 117, 255}));
    EXPECT_EQ(apply({.contrast = 0.5F}, rust), (Channels{164, 114, 84, 255}));
    EXPECT_EQ(apply({.color_red = 51, .color_green = 102, .color_blue = 0}, rust), (Channels{40, 40, 0, 255}));
    // A quarter of full red, at an alpha of 0.4, becomes a half.
    EXPECT_EQ(levels(apply({.gamma = 2}, Image{{1, 1}, {65, 0, 255, 102}}, black).at(0, 0)),
              (Channels{51, 0, 102, 255}));
    EXPECT_EQ(apply({.contrast = 0}, transparent), levels(transparent));
}

TEST(Effects, GammaIsAPowerAtEveryLevel) {
    for (const float gamma : {0.0F, 0.05F, 0.45F, 2.2F, 300.0F}) {
        const std::vector<int> levels = row_of(apply({.gamma = gamma}, coordinates({256, 1})), 0);
        for (int x = 0; x < 256; ++x) {
            EXPECT_NEAR(levels[x], 255 * std::pow(x / 255.0, 1 / std::max(gamma, 0.0001F)), 0.51) << gamma << ' ' << x;
        }
    }
}

TEST(Effects, BevelLightsTheEdgesThatFaceIt) {
    const auto lit = [](const Effects& effects) { return draw(Image{{4, 4}, black}, with(effects, {2, 2}), {8, 8}); };
    EXPECT_THAT(row_of(lit({.bevel = 1, .bevel_thickness = 1.25F}), 3), ElementsAre(0, 0, 255, 64, 0, 0, 0, 0));
    const Image top = lit({.bevel = 0.4F, .bevel_thickness = 1, .bevel_rotation = 90, .bevel_green = 100.9F});
    EXPECT_EQ(levels(top.at(4, 2)), (Channels{102, 40, 102, 255}));
    EXPECT_EQ(top.at(2, 3), black);
    // The outline's eleven reads cover 1.5 of the clear pixel beside the edge, and miss 1 of the one inside it.
    EXPECT_THAT(row_of(lit({.bevel = 1, .bevel_thickness = 1, .bevel_softness = 1}), 3),
                ElementsAre(0, 0, 220, 23, 0, 0, 0, 0));
}

TEST(Effects, GodrayMakesTheBoxOpaqueAndFadesDownwards) {
    const Image rays = draw(Image{{40, 20}}, with({.godray_film = 1}, {1, 0}), {42, 20});
    EXPECT_EQ(rays.at(0, 0), transparent);
    EXPECT_EQ(rays.at(41, 0), transparent);
    EXPECT_EQ(levels(rays.at(1 + 5, 0)), (Channels{64, 64, 64, 255}));
    EXPECT_EQ(levels(rays.at(1 + 30, 2)), (Channels{15, 15, 15, 255}));
    EXPECT_EQ(levels(rays.at(1 + 17, 12)), (Channels{8, 8, 8, 255}));
    EXPECT_THAT(row_of(rays, 19), Each(testing::Le(5)));
}

TEST(Effects, BloomSpreadsWhatIsLighterThanTheThreshold) {
    Image spots{{9, 1}, black};
    spots.at(2, 0) = opaque(160, 160, 160);
    spots.at(6, 0) = opaque(240, 0, 0);
    EXPECT_THAT(row_of(apply({.bloom = 1, .bloom_brightness = 0.5F, .bloom_threshold = 0.5F}, spots), 0),
                ElementsAre(0, 40, 160, 40, 0, 0, 120, 0, 0));
    EXPECT_EQ(apply({.bloom_brightness = 0.5F}, rust), (Channels{100, 50, 20, 255}));

    // Reads at 2.5, 2, 1.5 and 1 pixels reach 8 pixels, with a weight of 1/4 × 1/2 × 1/4 × 1/2.
    Image spot{{21, 1}, black};
    spot.at(10, 0) = white;
    const std::vector<int> glow = row_of(apply({.bloom = 1, .bloom_blur = 2}, spot), 0);
    EXPECT_THAT((std::array{glow[1], glow[2], glow[18], glow[19]}), ElementsAre(0, 4, 4, 0));
}

TEST(Effects, ColourAboveAlphaAddsLight) {
    Image spot{{3, 1}};
    spot.at(1, 0) = opaque(200, 0, 0);
    EXPECT_EQ(levels(apply({.bloom = 1}, spot, opaque(10, 20, 30)).at(0, 0)), (Channels{60, 20, 30, 255}));
    EXPECT_EQ(levels(apply({.bloom = 1}, spot).at(0, 0)), (Channels{255, 0, 0, 50}));

    Placement faded = with({.bloom = 1});
    faded.properties.alpha = 0.4F;
    EXPECT_EQ(levels(draw(spot, faded, {3, 1}, opaque(10, 20, 30)).at(0, 0)), (Channels{30, 20, 30, 255}));
}

TEST(Effects, OldFilmTonesScratchesAndDarkensTheCorners) {
    const Image film = apply({.old_film = 1}, Image{{15, 15}, opaque(51, 102, 153)});
    EXPECT_EQ(levels(film.at(7, 7)), (Channels{60, 49, 38, 255}));
    EXPECT_EQ(levels(film.at(2, 4)), (Channels{119, 101, 84, 255}));
    EXPECT_EQ(film.at(2, 7), film.at(7, 7));
    EXPECT_EQ(film.at(14, 14), black);
    EXPECT_EQ(apply({.old_film = 1}, opaque(204, 204, 204)), (Channels{164, 158, 153, 255}));
}

TEST(Effects, GlitchShiftsFiveBandsByItsSeed) {
    const Image source = coordinates({256, 128});
    const auto glitched = [&](std::uint32_t seed) {
        Placement placement = with({.glitch_film = 1});
        placement.seed = seed;
        return draw(source, placement, source.size());
    };
    const Image picture = glitched(7);
    std::vector<std::array<int, 2>> bands;
    for (int y = 0; y < 128; ++y) {
        const int shift = picture.at(128, y).r - 128;
        if (bands.empty() || bands.back()[1] != shift) bands.push_back({y, shift});
        EXPECT_EQ(picture.at(128, y).g, y);
        EXPECT_EQ(std::ranges::count(picture.row(y), transparent), std::abs(shift));
    }
    // The first row and the shift of each, on every platform.
    EXPECT_EQ(bands, (std::vector<std::array<int, 2>>{{0, 96}, {4, -38}, {17, 8}, {56, -47}, {118, 0}}));
    EXPECT_TRUE(glitched(7) == picture);
    EXPECT_FALSE(glitched(8) == picture);
}

TEST(Effects, DotFilmIsAHalftone) {
    const Image dots = apply({.dot_film = 1}, Image{{6, 2}, opaque(100, 150, 140)});
    EXPECT_THAT(row_of(dots, 1), ElementsAre(0, 0, 0, 0, 255, 169));
    EXPECT_EQ(row_of(dots, 1, &Color::b), row_of(dots, 1));
}

TEST(Effects, RgbFilmMovesRedRightAndGreenUp) {
    const Image split = apply({.rgb_film = 1}, coordinates({30, 30}));
    EXPECT_EQ(levels(split.at(25, 5)), (Channels{15, 15, 0, 255}));
    EXPECT_EQ(levels(split.at(5, 25)), (Channels{0, 29, 0, 255}));
}

TEST(Effects, BlurSpreadsPastTheSpriteAndRepeatsTheEdgeOfTheTarget) {
    // Four passes of five taps, one pixel apart, spread a line like this.
    const std::array profile{0, 1, 3, 7, 13, 21, 29, 36, 38, 36, 29, 21, 13, 7, 3, 1, 0};
    const Image across = draw(Image{{1, 3}, white}, with({.blur = 4}, {8, 0}), {17, 3});
    EXPECT_THAT(row_of(across, 0, &Color::a), testing::ElementsAreArray(profile));
    const Image down = draw(Image{{70, 1}, white}, with({.blur = -4}, {0, 8}), {70, 17});
    for (int y = 0; y < 17; ++y) EXPECT_THAT(row_of(down, y, &Color::a), Each(profile[y]));

    // Beyond the picture, each pass keeps 0.250301 of a pixel and takes the rest equally from the two edges.
    Image ends{{5, 1}, black};
    ends.at(4, 0) = white;
    EXPECT_THAT(row_of(apply({.blur = 1000}, ends), 0), ElementsAre(127, 127, 127, 127, 128));
}

TEST(Effects, ShockwaveBendsARing) {
    // At a tenth of the size, the centre is (128, 72), and this ring's crest is 50.5 from it, and 8 from its rims.
    Placement placement = with({.shockwave = 1.01F});
    placement.scale = {10, 10};
    const Image source =
        painted({200, 100}, [](int x, int) { return opaque(std::clamp((x - 166) * 10, 0, 255), 0, 0); });
    const std::vector<int> row = row_of(draw(source, placement, source.size(), transparent, 0.1F), 72);
    // Halfway to a rim, a pixel is read from 3.75 × 0.75 further that way.
    EXPECT_THAT((std::array{row[169], row[174], row[178], row[182], row[187]}), ElementsAre(30, 52, 120, 188, 210));
}

TEST(Effects, RadiusAlphaIsARoundWindowOnTheSpritesBox) {
    const Image window = draw(Image{{41, 41}, white}, with({.radius_alpha = 0.23F}, {10, 5}), {60, 60});
    const auto below_center = [&](int rows) { return window.at(30, 25 + rows).a; };
    // 10/41 and 11/41 are 0.278 and 0.766 of the way through the soft rim.
    EXPECT_THAT((std::array{below_center(9), below_center(10), below_center(11), below_center(12)}),
                ElementsAre(255, 207, 35, 0));
    EXPECT_EQ(window.at(35, 25).a, 255);
    EXPECT_EQ(window.at(38, 25).a, 0);
}

TEST(Effects, ReflectionMirrorsTheTopHalfInWaves) {
    const Image water = apply({.reflection_film = 1}, coordinates({100, 40}));
    EXPECT_EQ(levels(water.at(50, 19)), (Channels{50, 19, 0, 255}));
    EXPECT_EQ(levels(water.at(50, 30)), (Channels{57, 9, 0, 255}));  // 10.498 cos 0.894
    EXPECT_EQ(levels(water.at(50, 39)), (Channels{69, 0, 0, 255}));  // 19.496 cos 0.032
    EXPECT_EQ(levels(water.at(90, 39)), (Channels{99, 0, 0, 255}));
}

TEST(Effects, ActInAFixedOrder) {
    const Size size{96, 54};
    const auto nested = [&](const Effects& first, const Effects& second) {
        DrawList list;
        list.begin_layer({second});
        list.add(pose_of(motley(size)), with(first));
        list.end_layer();
        return render(list, size, black);
    };
    for (std::size_t i = 0; i + 1 < each_effect.size(); ++i) {
        const Image both = apply(together(std::span{each_effect}.subspan(i, 2)), motley(size), black);
        EXPECT_LT(difference(both, nested(each_effect[i], each_effect[i + 1])), 0.5) << "effect " << i;
        EXPECT_GT(difference(both, nested(each_effect[i + 1], each_effect[i])), 3) << "effect " << i;
    }
}

TEST(Effects, AlphaTintAndBlendComeLast) {
    const auto over_grey = [](Placement placement) {
        placement.properties = {.alpha = 0.4F, .effects = {.brightness = 2}};
        return levels(draw(Image{{1, 1}, rust}, placement, {1, 1}, opaque(100, 100, 100)).at(0, 0));
    };
    // The effect gives (255, 200, 80), and the alpha makes that (102, 80, 32).
    EXPECT_EQ(over_grey({}), (Channels{162, 140, 92, 255}));
    EXPECT_EQ(over_grey({.tint = {51, 255, 0}}), (Channels{80, 140, 60, 255}));
    EXPECT_EQ(over_grey({.paint = {.color = {.add = {0, 0, 1, 0}}}}), (Channels{162, 140, 162, 255}));
    EXPECT_EQ(over_grey({.paint = {.blend = Blend::add}}), (Channels{202, 180, 132, 255}));
    EXPECT_EQ(over_grey({.paint = {.blend = Blend::multiply}}), (Channels{100, 91, 73, 255}));
    EXPECT_EQ(over_grey({.paint = {.blend = Blend::screen}}), (Channels{162, 149, 119, 255}));
}

TEST(Effects, LayersNest) {
    const Pose dot = pose_of(Image{{1, 1}, rust});
    DrawList list;
    list.begin_layer({.effects = {.color_green = 0}});
    list.add(dot, with({.brightness = 0.5F}, {1, 0}));
    list.add(dot, {.position = {2, 0}, .scale = {2, 1}});
    list.begin_layer({.effects = {.saturation = 0}, .paint = {.blend = Blend::erase}});
    list.add(dot, {.position = {3, 0}});
    list.end_layer();
    list.end_layer();
    const Image picture = render(list, {5, 1}, white);
    EXPECT_THAT(row_of(picture, 0), ElementsAre(255, 100, 200, 255, 255));
    EXPECT_THAT(row_of(picture, 0, &Color::g), ElementsAre(255, 0, 0, 255, 255));
}

TEST(Effects, LookTheSameAtAQuarterOfTheSize) {
    const Image blocks = painted({320, 160}, [](int x, int y) {
        return (x / 40 + y / 40) % 3 == 0 ? transparent : opaque(x / 40 * 30, y / 40 * 60, 140);
    });
    const Image plain = apply({}, blocks, black);
    for (std::size_t i = 0; i < each_effect.size(); ++i) {
        const Image large = apply(each_effect[i], blocks, black);
        const Image small = draw(blocks, with(each_effect[i]), {80, 40}, black, 0.25F);
        EXPECT_LT(difference(large, small), 1.5) << "effect " << i;
        EXPECT_GT(difference(plain, small), 8) << "effect " << i;
    }
}

TEST(Effects, ThatCannotChangeAPixelNeedNoLayer) {
    const auto needs_layer = [](const Effects& effects) {
        DrawList list;
        list.add(pose_of(Image{{1, 1}, white}), with(effects));
        return std::holds_alternative<BeginLayer>(list.commands().front());
    };
    const std::vector<Effects> idle{
        {},
        {.bevel_thickness = 5, .bevel_rotation = 45, .bevel_softness = 1, .bevel_red = 10},
        {.bevel = 1},
        {.bevel = 1, .bevel_thickness = 5, .bevel_red = 0, .bevel_green = 0.9F, .bevel_blue = -4},
        {.bloom_blur = 8, .bloom_threshold = 0.5F},
        {.bloom = 1, .bloom_threshold = 1},
        {.blur = std::numeric_limits<float>::quiet_NaN()},
        {.shockwave = -0.2F},
        {.radius_alpha = 1.02F},
    };
    for (std::size_t i = 0; i < idle.size(); ++i) EXPECT_FALSE(needs_layer(idle[i])) << i;
    for (std::size_t i = 0; i < each_effect.size(); ++i) EXPECT_TRUE(needs_layer(each_effect[i])) << i;
}

TEST(Effects, TakeAnyValue) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const Image source = motley({19, 7});
    const Placement everything = with(together(each_effect), {-2.5F, 1});
    for (auto i = static_cast<std::size_t>(Property::gamma); i < property_count; ++i) {
        const auto drawn_with = [&](float value) {
            Placement placement = everything;
            placement.properties[static_cast<Property>(i)] = value;
            return draw(source, placement, {24, 9}, rust);
        };
        EXPECT_TRUE(drawn_with(nan) == drawn_with(Properties{}[static_cast<Property>(i)])) << i;
        EXPECT_TRUE(drawn_with(infinity) == drawn_with(1e30F)) << i;
        EXPECT_TRUE(drawn_with(-infinity) == drawn_with(-1e30F)) << i;
        for (const float value : {-1.0F, 1e-40F}) drawn_with(value);
    }
    for (const float zoom : {0.0F, 1e-20F, 1e-3F, 1e9F, 1e30F, infinity, nan}) {
        draw(source, everything, {24, 9}, rust, zoom);
    }
    for (const Size size : {Size{1, 1}, Size{1, 300}, Size{300, 1}}) apply(everything.properties.effects, motley(size));
}

TEST(Effects, GiveTheSameBytesOnEveryVectorTarget) {
    const Image source = motley({83, 45});
    const auto pictures = [&] {
        std::vector<Image> all;
        for (const Blend blend : {Blend::normal, Blend::add, Blend::multiply, Blend::overlay}) {
            Placement placement = with({.bloom = 0.7F, .bloom_blur = 3, .blur = 2.3F}, {9, 3});
            placement.paint.blend = blend;
            all.push_back(draw(source, placement, {120, 50}, {90, 160, 30, 200}));
            EXPECT_EQ(row_of(all.back(), 20, &Color::a)[97], 200) << "just past the frame";
        }
        return all;
    };
    const std::vector<Image> expected = pictures();
    on_every_vector_target([&] { EXPECT_TRUE(pictures() == expected); });
}

}  // namespace
}  // namespace kineo::test
