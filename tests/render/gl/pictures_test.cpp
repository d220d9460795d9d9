#include <cmath>
#include <limits>

#include "render/gl/fixture.hpp"

namespace kineo::test {
namespace {

using scenes::cell;
using scenes::part;
using scenes::rig_of;
using scenes::swatch;

class GlPictures : public GlTest {
protected:
    static void expect_as_on_the_cpu(gl::Renderer& renderer, Sampling sampling, const DrawList& list,
                                     const std::string& name, Tolerance tolerance = rounding) {
        const Image expected = reference_picture(list, sampling);
        EXPECT_NE(expected, backdrop()) << name << " draws nothing";
        EXPECT_TRUE(same(drawn(renderer, list), expected, name, tolerance));
    }
};

/// Two scenes multiply the rounding of bilinear sampling: by 2, and by 10.
Tolerance tolerance_for(const std::string& scene) {
    if (scene == "add_color_bilinear") return {.channel = 4};
    if (scene == "effect_dots") return {.channel = 12};
    return rounding;
}

TEST_P(GlPictures, AreTheCpuRenderersInEveryScene) {
    for (const Sampling sampling : {Sampling::nearest, Sampling::bilinear}) {
        gl::Renderer renderer = made({sampling});
        for (const BackendScene& scene : backend_scenes()) {
            if (scene.sampling == sampling)
                expect_as_on_the_cpu(renderer, sampling, scene.list(), scene.name, tolerance_for(scene.name));
        }
    }
}

TEST_P(GlPictures, SampleEachTextureAsItWasSet) {
    for (const Sampling usual : {Sampling::nearest, Sampling::bilinear}) {
        gl::Renderer renderer = made({usual});
        expect_sampling_per_texture(
            renderer, usual, [&](const DrawList& list) { return drawn(renderer, list); }, rounding);
    }
}

TEST_P(GlPictures, ArePreloaded) {
    MemoryFiles files;
    gl::Renderer renderer = made({.files = &files});
    expect_preloading(renderer, files, [&](const DrawList& list) { return drawn(renderer, list); });
}

TEST_P(GlPictures, HaveEveryEffectAtAnyZoom) {
    const std::vector<Effects> all{{.gamma = 0.6F, .saturation = 1.5F, .brightness = 1.4F, .color_red = 100},
                                   {.bevel = 1, .bevel_thickness = 5, .bevel_rotation = 200, .bevel_green = 90},
                                   {.bevel = 0.7F, .bevel_thickness = 9, .bevel_rotation = 80, .bevel_softness = 1},
                                   {.godray_film = 1},
                                   {.bloom = 1.5F, .bloom_brightness = 0.7F, .bloom_blur = 7, .bloom_threshold = 0.45F},
                                   {.bloom = 0.5F},
                                   {.bloom_brightness = 1.6F},
                                   {.old_film = 1},
                                   {.glitch_film = 1},
                                   {.dot_film = 1},
                                   {.rgb_film = 1},
                                   {.blur = -3},
                                   {.shockwave = 2.85F},
                                   {.radius_alpha = 0.45F},
                                   {.reflection_film = 1},
                                   {.contrast = 0.8F,
                                    .bevel = 1,
                                    .bevel_thickness = 3,
                                    .godray_film = 1,
                                    .bloom = 0.3F,
                                    .old_film = 1,
                                    .glitch_film = 1,
                                    .rgb_film = 1,
                                    .blur = 2,
                                    .shockwave = 2.8F,
                                    .radius_alpha = 0.6F,
                                    .reflection_film = 1}};
    gl::Renderer renderer = made({Sampling::nearest});
    for (const float zoom : {0.25F, 1.0F, 2.0F}) {
        for (std::size_t i = 0; i < all.size(); ++i) {
            DrawList list{{.camera = Affine::scaling({zoom, zoom})}};
            list.add(swatch(), {.position = Vec2{16, 8} * (1 / zoom),
                                .scale = Vec2{14, 11} * (1 / zoom),
                                .properties = {.effects = all[i]},
                                .seed = 11});
            expect_as_on_the_cpu(renderer, Sampling::nearest, list,
                                 "effect_" + std::to_string(i) + "_at_" + std::to_string(zoom));
        }
    }
}

TEST_P(GlPictures, SurviveExtremeEffects) {
    gl::Renderer renderer = made({Sampling::nearest});
    for (const float wild : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1e30F}) {
        DrawList list;
        int at = 0;
        for (const Effects& effects : {Effects{.gamma = wild}, Effects{.bloom = 1, .bloom_blur = wild},
                                       Effects{.bevel = 1, .bevel_thickness = wild}, Effects{.shockwave = wild},
                                       Effects{.radius_alpha = wild}, Effects{.blur = wild}})
            list.add(swatch(), {.position = cell(at++), .scale = {3, 3}, .properties = {.effects = effects}});
        list.add(swatch(), {.position = {wild, 10}});
        list.add(swatch(), {.position = cell(at), .scale = {0, 3}});
        expect_as_on_the_cpu(renderer, Sampling::nearest, list, "wild_" + std::to_string(wild));
    }
}

TEST_P(GlPictures, HaveWideBlurs) {
    DrawList list;
    const auto add = [&](Vec2 at, const Filter& filter) {
        list.add(rig_of({part(0, 0)}, {{.parts = {0, 1}, .filters = {filter}}}), {.position = at});
    };
    add({20, 20}, BlurFilter{{60.5F, 31}, 1});
    add({150, 20}, BlurFilter{{2, 44}, 3});
    add({-60, 120}, BlurFilter{{130, 1}, 2});
    add({140, 120},
        ShadowFilter{.blur = {{90, 90}, 1}, .offset = {7.5F, -20}, .color = {255, 0, 0, 200}, .strength = 9});
    gl::Renderer renderer = made({Sampling::nearest});
    expect_as_on_the_cpu(renderer, Sampling::nearest, list, "wide_blurs");
}

/// The canvas's own bytes, since dividing by a small alpha would magnify their rounding.
Image premultiplied_bytes(const Canvas& canvas) {
    Image image{canvas.size()};
    for (int y = 0; y < image.height(); ++y) {
        std::ranges::transform(canvas.row(y), image.row(y).begin(), [](std::uint32_t pixel) {
            const auto byte = [pixel](int shift) { return static_cast<std::uint8_t>(pixel >> shift); };
            return Color{byte(0), byte(8), byte(16), byte(24)};
        });
    }
    return image;
}

TEST_P(GlPictures, BlendEveryWayOnATranslucentPicture) {
    Image under = backdrop();
    for (int y = 0; y < under.height(); ++y) {
        for (Color& pixel : under.row(y)) pixel.a = static_cast<std::uint8_t>(y % 6 * 51);
    }
    gl::Renderer renderer = made({Sampling::nearest});
    for (int mode = 0; mode <= static_cast<int>(Blend::alpha); ++mode) {
        const auto blend = static_cast<Blend>(mode);
        const Paint paint{{{1, 0.7F, 1, 0.8F}, {0.2F, 0, 0, 0}}, blend};
        // As a quad, as a group and with effects, inside a layer so that `erase` and `alpha` have something to cut.
        DrawList list;
        list.begin_layer({});
        list.add(swatch(), {.position = {0, 30}, .scale = {16, 9}});
        list.add(swatch(), {.position = {10, 10}, .scale = {14, 3}, .paint = paint});
        list.add(rig_of({part(0, 0)}, {{.parts = {0, 1}, .paint = paint}}), {.position = {10, 70}, .scale = {5, 1}});
        list.add(
            swatch(),
            {.position = {10, 140}, .scale = {14, 3}, .paint = paint, .properties = {.effects = {.brightness = 1.8F}}});
        list.end_layer();

        Canvas canvas{under};
        const Image picture = drawn(renderer, list, premultiplied_bytes(canvas));
        ASSERT_TRUE(Renderer{{Sampling::nearest}}.render(list, canvas));
        EXPECT_TRUE(same(picture, premultiplied_bytes(canvas), "translucent_" + std::string{to_string(blend)}));
    }
}

TEST_P(GlPictures, NeverShowASheetsNeighbours) {
    Image sheet{{37, 29}, {255, 0, 0}};
    for (int y = 11; y < 16; ++y) std::ranges::fill(sheet.row(y).subspan(23, 7), Color{0, 255, 0});
    const Pose pose{still_of({"sheet", sheet.size(), std::make_shared<const Image>(sheet)}, {23, 11, 7, 5}), ClipId{0},
                    0};
    DrawList list;
    for (int i = 0; i < 300; ++i) {
        const auto n = static_cast<float>(i);
        list.add(pose, {.position = {std::fmod(n * 37.13F, 256.0F), std::fmod(n * 11.71F, 192.0F)},
                        .rotation = i % 2 == 0 ? 0 : n,
                        .scale = Vec2{1, 1} * (0.2F + n / 100)});
    }
    for (const Sampling sampling : {Sampling::nearest, Sampling::bilinear}) {
        gl::Renderer renderer = made({sampling});
        const Image picture = drawn(renderer, list, Image{scene_size, Color{}});
        const auto green = std::ranges::count(picture.pixels(), Color{0, 255, 0});
        EXPECT_GT(green, 10'000);
        EXPECT_EQ(green + std::ranges::count(picture.pixels(), Color{}), std::ssize(picture.pixels()));
    }
}

TEST_P(GlPictures, SettleEdgesOnPixelCentresTheSameEitherWayUp) {
    DrawList list;
    list.add(swatch(), {.position = {10.5F, 10.5F}});
    list.add(swatch(), {.position = {90.5F, 90.5F}, .scale = {3, 3}, .flip_x = true, .flip_y = true});
    list.add(swatch(), {.position = {120, 20}, .scale = {0.5F, 0.5F}});
    gl::Renderer renderer = made({Sampling::nearest});
    expect_as_on_the_cpu(renderer, Sampling::nearest, list, "ties");

    framebuffer_with(backdrop());
    ASSERT_TRUE(renderer.render(list, {.size = scene_size, .top_row_first = true}));
    EXPECT_TRUE(same(read_pixels(), reference_picture(list, Sampling::nearest), "ties_top_row_first"));
}

TEST_P(GlPictures, StayInsideTheViewport) {
    const DrawList list = some_of_everything();
    const Size whole{300, 220};
    const Size size{231, 170};
    gl::Renderer renderer = made({Sampling::nearest});
    for (const bool top_row_first : {false, true}) {
        for (const int corner : {29, -40}) {
            const auto turned = [&](const Image& image) { return top_row_first ? image : upside_down(image); };
            const auto for_each_shared_pixel = [&](auto visit) {
                for (int y = std::max(0, -corner); y < size.height; ++y) {
                    for (int x = std::max(0, -corner); x < size.width; ++x) visit(x, y);
                }
            };
            Image expected = backdrop(whole);
            Image inside{size};
            for_each_shared_pixel([&](int x, int y) { inside.at(x, y) = expected.at(corner + x, corner + y); });
            inside = turned(reference_picture(list, Sampling::nearest, turned(inside)));
            for_each_shared_pixel([&](int x, int y) { expected.at(corner + x, corner + y) = inside.at(x, y); });

            framebuffer_with(backdrop(whole));
            ASSERT_TRUE(renderer.render(list, {size, corner, corner, top_row_first}));
            EXPECT_TRUE(same(read_pixels(whole), expected, "viewport")) << top_row_first << " at " << corner;
        }
    }
}

TEST_P(GlPictures, AreDrawnInAWindowAndOnAMultisampledFramebuffer) {
    const GLuint multisampled = framebuffer_of(GL_RGBA8, 4);
    const DrawList list = some_of_everything();
    const Image expected = reference_picture(list, Sampling::nearest, Image{scene_size, {51, 102, 153}});
    gl::Renderer renderer = made({Sampling::nearest});
    for (const GLuint target : {0U, multisampled}) {
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glClearColor(0.2F, 0.4F, 0.6F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ASSERT_TRUE(renderer.render(list, {scene_size}));
        EXPECT_TRUE(same(upside_down(resolved(target, GL_RGBA8)), expected, target == 0 ? "window" : "multisampled"));
    }
}

TEST_P(GlPictures, AreDrawnInAMultisampledWindow) {
    open_window(4);
    ASSERT_NE(SDL_GL_GetCurrentContext(), nullptr) << SDL_GetError();
    const DrawList list = some_of_everything();
    glClearColor(0.2F, 0.4F, 0.6F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ASSERT_TRUE(made({Sampling::nearest}).render(list, {scene_size}));
    const Image expected = reference_picture(list, Sampling::nearest, Image{scene_size, {51, 102, 153}});
    EXPECT_TRUE(same(upside_down(read_pixels()), expected, "multisampled_window"));
}

TEST_P(GlPictures, ComeFromAnyKindOfTexture) {
    const Image sheet = *scenes::swatch_sheet().pixels;
    DrawList list;
    // Of unknown size, with regions that run off each side; and authored at twice the resolution.
    list.add({still_of({"late"}, {-6, -4, 30, 28}), ClipId{0}, 0}, {.position = {4.3F, 3.1F}, .scale = {3.1F, 2.7F}});
    list.add({still_of({"late"}, {12, 10, 40, 40}), ClipId{0}, 0}, {.position = {120.3F, 3.1F}, .scale = {3.1F, 2.7F}});
    list.add({still_of({"late"}, {40, 0, 8, 8}), ClipId{0}, 0}, {.position = {200, 150}});
    list.add({still_of({"late", {64, 64}}, {16, 16, 32, 32}), ClipId{0}, 0},
             {.position = {9.3F, 90.1F}, .scale = {5.1F, 2.7F}});
    Renderer cpu;
    cpu.set_texture("late", sheet);
    Canvas canvas{backdrop()};
    ASSERT_TRUE(cpu.render(list, canvas));

    gl::Renderer renderer = made();
    renderer.set_texture("late", sheet);
    EXPECT_TRUE(same(drawn(renderer, list), canvas.image(), "from_image"));

    const GLuint straight = texture_with(sheet);
    renderer.set_texture("late", {straight, sheet.size(), gl::Alpha::straight});
    EXPECT_TRUE(same(drawn(renderer, list), canvas.image(), "from_straight"));

    const GLuint premultiplied = texture_with(premultiplied_bytes(Canvas{sheet}));
    renderer.set_texture("late", {premultiplied, sheet.size(), gl::Alpha::premultiplied});
    EXPECT_TRUE(same(drawn(renderer, list), canvas.image(), "from_premultiplied"));

    renderer.forget_texture("late");
    EXPECT_TRUE(glIsTexture(straight) && glIsTexture(premultiplied));
}

TEST_P(GlPictures, AreDrawnAsTheManualShows) {
    const auto show = [](const Diagnostics& diagnostics) { ADD_FAILURE() << to_string(diagnostics); };
    const DrawList list = some_of_everything();
    constexpr Size size{640, 480};
    framebuffer_with(Image{size});
#include "snippets/opengl-1.inc"
    EXPECT_TRUE(drawn);
    EXPECT_FALSE(read_pixels(size) == Image{size});
}

INSTANTIATE_TEST_SUITE_P(, GlPictures, testing::Values(GlApi::core, GlApi::es), testing::PrintToStringParamName{});

}  // namespace
}  // namespace kineo::test
