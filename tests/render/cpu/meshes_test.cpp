#include <limits>
#include <random>

#include "render/comparison.hpp"

namespace kineo::test {
namespace {

using scenes::Cloth;

Asset solid(Color color) { return still_of(texture_of("solid", {1, 1}, {color}), {0, 0, 1, 1}); }

Image drawn_on_black(const Cloth& cloth, const Placement& placement = {}, Sampling sampling = Sampling::nearest) {
    DrawList list;
    list.add_mesh(cloth.mesh(), placement);
    return reference_picture(list, sampling, Image{{64, 64}, Color{}});
}

TEST(CpuMeshes, CoverEachPixelOnce) {
    std::mt19937 random{7};
    // On halves and wholes, many centres lie on edges and corners. The last is as far off them as the tie break.
    for (const float offset : {0.0F, 0.5F, 0.37F, 0.5F + 1.0F / 512}) {
        for (int round = 0; round < 8; ++round) {
            const auto jitter = [&] { return static_cast<float>(random() % 7) / (round < 4 ? 2 : 1.7F); };
            Cloth cloth = scenes::cloth(10, [&](Vec2 p) {
                return Vec2{std::round(p.x * 80) - 8 + jitter() + offset, std::round(p.y * 80) - 8 + jitter() + offset};
            });
            cloth.asset = solid({100, 0, 0});
            EXPECT_TRUE(drawn_on_black(cloth, {.paint = {.blend = Blend::add}}) == Image({64, 64}, {100, 0, 0}))
                << offset << ' ' << round;
        }
    }
}

TEST(CpuMeshes, CoverThePixelsWhoseCentresTheyHold) {
    for (const std::vector<std::uint32_t>& winding : {std::vector{0U, 1U, 2U}, std::vector{2U, 1U, 0U}}) {
        const Image picture = drawn_on_black({solid(white), {{{2, 3}}, {{42, 3}}, {{2, 23}}}, winding});
        for (int y = 0; y < 64; ++y) {
            for (int x = 0; x < 64; ++x)
                ASSERT_EQ(picture.at(x, y) == white, x >= 2 && y >= 3 && x + 2 * y + 1.5 < 48) << x << ' ' << y;
        }
    }
}

TEST(CpuMeshes, SampleAsAQuadOfTheWholeTextureDoes) {
    const Asset asset = still_of(scenes::swatch_sheet(), {0, 0, 32, 32});
    Cloth cloth = scenes::cloth(4, [](Vec2 p) { return p * 32; });
    for (Vertex& vertex : cloth.vertices) vertex.uv = vertex.position * (1.0F / 32);
    for (const Sampling sampling : {Sampling::nearest, Sampling::bilinear}) {
        for (const Placement& placement : {Placement{}, Placement{{20.3F, 1.7F}, 0.4F, {1.3F, 1.1F}}}) {
            DrawList quad;
            quad.add({asset, ClipId{0}, 0}, placement);
            EXPECT_TRUE(looks_like(drawn_on_black(cloth, placement, sampling),
                                   reference_picture(quad, sampling, Image{{64, 64}, Color{}}), {1, 4}, "as_quad"));
        }
    }
}

TEST(CpuMeshes, InterpolateTheirColours) {
    const Image picture = drawn_on_black(
        {solid(white), {{{0, 0}, {0, 0, 0}}, {{128, 0}, {255, 0, 0}}, {{0, 128}, {0, 255, 0}}}, {0, 1, 2}});
    EXPECT_EQ(picture.at(40, 10), (Color{81, 21, 0}));
    EXPECT_EQ(picture.at(3, 60), (Color{7, 121, 0}));
}

TEST(CpuMeshes, AreSafeWithAnyNumbers) {
    using Float = std::numeric_limits<float>;
    const std::array values{0.0F,
                            0.5F,
                            33.0F,
                            -7.0F,
                            1e-30F,
                            3e9F,
                            -3e9F,
                            1e30F,
                            Float::max(),
                            -Float::max(),
                            Float::infinity(),
                            Float::quiet_NaN()};
    std::mt19937 random{3};
    const auto any = [&] { return values[random() % values.size()]; };
    Cloth cloth;
    for (std::uint32_t i = 0; i < 9000; ++i) {
        const Vec2 uv = i / 3 % 2 == 0 ? Vec2{any(), any()} : Vec2{0.5F, 0.5F};
        cloth.vertices.push_back({{any(), any()}, {255, 255, static_cast<std::uint8_t>(i % 5)}, uv});
        cloth.indices.push_back(i);
    }
    for (const Sampling sampling : {Sampling::nearest, Sampling::bilinear})
        EXPECT_TRUE(drawn_on_black(cloth, {}, sampling) != Image({64, 64}, Color{}));
}

TEST(CpuMeshes, CountTowardsTheLimitOnWork) {
    DrawList list;
    for (int i = 0; i < 20; ++i) list.add_mesh(scenes::flag().mesh());
    Canvas canvas{Size{64, 64}};
    EXPECT_TRUE(Renderer{{.limits = {.render_work = 1'000'000}}}.render(list, canvas));
    EXPECT_FALSE(Renderer{{.limits = {.render_work = 50'000}}}.render(list, canvas));
}

TEST(CpuTextures, PremultipliedPicturesLookAsStraightOnesDo) {
    const auto picture = [](const Texture& texture) {
        return reference_picture(BackendScene{"", {}, scenes::quads_and_meshes_of(texture)}.list(), Sampling::bilinear);
    };
    const Image expected = picture(scenes::swatch_sheet());
    EXPECT_TRUE(picture(scenes::premultiplied_sheet(Premultiplied::yes)) == expected);
    EXPECT_TRUE(picture(scenes::premultiplied_sheet(Premultiplied::detect)) == expected);
    EXPECT_FALSE(picture(scenes::premultiplied_sheet(Premultiplied::no)) == expected);
    Texture straight = scenes::swatch_sheet();
    straight.premultiplied = Premultiplied::detect;
    EXPECT_TRUE(picture(straight) == expected);
}

TEST(CpuTextures, AnImageThatWasSetStandsForTheFile) {
    const Texture texture{"page.png", {1, 1}, nullptr, Premultiplied::yes};
    Renderer renderer;
    renderer.set_texture("page.png", Image{{1, 1}, {128, 0, 0, 128}});
    DrawList list;
    const Pose pose{still_of(texture, {0, 0, 1, 1}), ClipId{0}, 0};
    list.add(pose);
    list.add(pose, {.position = {1, 0}, .skin = Skin{Palette{{{255, 0, 0}, {0, 255, 0}}}}});
    Canvas canvas{Size{2, 1}};
    EXPECT_TRUE(renderer.render(list, canvas));
    EXPECT_EQ(canvas.image().at(0, 0), (Color{255, 0, 0, 128}));
    EXPECT_EQ(canvas.image().at(1, 0), (Color{0, 255, 0, 128}));
}

TEST(CpuTextures, ArePreloaded) {
    MemoryFiles files;
    Renderer renderer{{.files = &files}};
    expect_preloading(renderer, files, [&](const DrawList& list) {
        Canvas canvas{Size{1, 1}};
        EXPECT_TRUE(renderer.render(list, canvas));
        return canvas.image();
    });
}

}  // namespace
}  // namespace kineo::test
