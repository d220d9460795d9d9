#include <gmock/gmock.h>

#include <bit>
#include <tuple>

#include "kineo/formats/library.hpp"
#include "kineo/io/memory_files.hpp"
#include "render/comparison.hpp"
#include "render/sdl/window.hpp"

namespace kineo::test {
namespace {

using detail::sdl::OwnedTexture;

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};

DrawList list_of(const Asset& asset, const Placement& placement = {}) {
    DrawList list;
    list.add({asset, ClipId{0}, 0}, placement);
    return list;
}

/// Geometry, a flash, and CPU fallbacks with and without a read of the target; all on whole pixels.
DrawList mixed_list(const View& view = {}) {
    DrawList list{view};
    const Pose swatch = scenes::swatch();
    list.add(swatch, {.position = {2, 2}, .scale = {2, 2}});
    list.add(swatch, {.position = {20, 10}, .paint = {{.add = {0.5F, 0, 0, 0}}}});
    list.add(swatch, {.position = {28, 14}, .paint = {{.add = {0, -0.5F, 0, 0}}}});
    list.add(swatch, {.position = {-6, 30}, .scale = {2, 2}, .paint = {.blend = Blend::difference}});
    list.add(swatch, {.position = {40, 4}, .properties = {.effects = {.blur = 2}}});
    list.add(swatch, {.position = {8, 18}, .tint = {255, 255, 255, 128}, .paint = {.blend = Blend::screen}});
    const GroupDraft shadowed{.parts = {0, 1}, .filters = {ShadowFilter{.offset = {3, 2}}}};
    list.add(scenes::rig_of({scenes::part(0, 0)}, {shadowed}), {.position = {44, 30}});
    return list;
}

Image cropped(const Image& image, SDL_Rect area) {
    Image part{{area.w, area.h}};
    for (int y = 0; y < area.h; ++y) std::copy_n(&image.row(area.y + y)[area.x], area.w, part.row(y).begin());
    return part;
}

/// The backdrop, with `list` drawn on `viewport` as if that were all there is.
Image reference_within(const DrawList& list, SDL_Rect viewport) {
    Image all = backdrop();
    const Image part = reference_picture(list, Sampling::nearest, cropped(all, viewport));
    for (int y = 0; y < viewport.h; ++y) std::ranges::copy(part.row(y), &all.at(viewport.x, viewport.y + y));
    return all;
}

/// A GPU places vertices to 1/256 of a pixel. That shifts filtered art a little, most where it is drawn small, and at
/// odd fractions it tips a few pixels over the edge of a quad or a texel.
Tolerance gpu_tolerance(const std::string& scene) {
    if (scene.starts_with("flipbooks") || scene == "zoomed_flipbooks") return {};
    if (scene == "tight_sheet") return {1, 200};
    if (scene == "tight_sheet_bilinear") return {2, 8};
    if (scene == "meshes") return {2, 20};
    if (scene == "mesh_flashes") return {3};
    if (scene.starts_with("rig")) return {5};
    return {2};
}

class Sdl : public testing::Test {
protected:
    [[nodiscard]] Image draw(sdl::Renderer& renderer, const DrawList& list, const Image& under = backdrop()) const {
        window.fill(under);
        const Result<void> drawn = renderer.render(list);
        EXPECT_TRUE(drawn) << to_string(drawn.diagnostics());
        return window.picture();
    }

    void reset_view() const {
        window.set_logical_size({});
        SDL_SetRenderScale(window, 1, 1);
        SDL_SetRenderViewport(window, nullptr);
        SDL_SetRenderClipRect(window, nullptr);
    }

    SdlWindow window{scene_size};
    bool software = detail::sdl::is_software(window);
    /// A GPU rounds each blend its own way.
    Tolerance rounding{software ? 0 : 2};
    sdl::Renderer nearest{window, {Sampling::nearest}};
    sdl::Renderer bilinear{window};
};

TEST_F(Sdl, DrawsEverySceneAsTheCpuRendererDoes) {
    for (const BackendScene& scene : backend_scenes()) {
#ifndef NDEBUG
        // Effects are slow unoptimised, and to this backend they are all alike.
        if (scene.name.starts_with("effect_") && scene.name != "effect_rgb") continue;
#endif
        const DrawList list = scene.list();
        const bool filtered = scene.sampling == Sampling::bilinear;
        EXPECT_TRUE(looks_like(draw(filtered ? bilinear : nearest, list), reference_picture(list, scene.sampling),
                               software ? Tolerance{} : gpu_tolerance(scene.name), scene.name));
    }
}

TEST_F(Sdl, SamplesEachTextureAsItWasSet) {
    expect_sampling_per_texture(
        nearest, Sampling::nearest, [&](const DrawList& list) { return draw(nearest, list); }, rounding);
    expect_sampling_per_texture(
        bilinear, Sampling::bilinear, [&](const DrawList& list) { return draw(bilinear, list); }, rounding);
}

TEST_F(Sdl, AFlashStaysOnTheGpu) {
    // The CPU fallback would report this limit.
    sdl::Renderer renderer{window, {.sampling = Sampling::nearest, .limits = {.render_work = 1}}};
    const DrawList list = BackendScene{"", {}, scenes::flashes}.list();
    window.fill(backdrop());
    ASSERT_EQ(static_cast<bool>(renderer.render(list)), !software);
    if (software) return;
    EXPECT_TRUE(looks_like(window.picture(), reference_picture(list, Sampling::nearest), rounding, "flash_on_gpu"));
}

TEST_F(Sdl, AFlashOrATwoColourTintOfAMeshStaysOnTheGpu) {
    sdl::Renderer renderer{window, {.limits = {.render_work = 1}}};
    EXPECT_EQ(static_cast<bool>(renderer.render(BackendScene{"", {}, scenes::mesh_flashes}.list())), !software);
}

TEST_F(Sdl, Preloads) {
    MemoryFiles files;
    sdl::Renderer renderer{window, {.files = &files}};
    expect_preloading(renderer, files, [&](const DrawList& list) { return draw(renderer, list); });
}

TEST_F(Sdl, FlashesKeepTheirOrderAcrossAtlasPagesRunsAndFallbacks) {
    // Few of these fit on a page, and the last ones make the atlas grow, or are too large for it.
    const Pose swatch = scenes::swatch();
    const Pose dot{still_of(texture_of("dot", {1, 1}, {{200, 60, 90, 200}}), {0, 0, 1, 1}), ClipId{0}, 0};
    DrawList list;
    float step = 0;
    for (const float side : {480.F, 480.F, 16.F, 480.F, 480.F, 480.F, 640.F, 32.F, 640.F, 1280.F, 4800.F, 480.F}) {
        const Vec2 at = Vec2{20, 14} * step++;
        const Paint flash{{.add = {step / 12, 0.2F, 0, 0}}};
        list.add(swatch, {.position = at, .scale = Vec2{side, side} * (1.0F / 16), .paint = flash});
        list.add(swatch, {.position = at, .paint = {{.add = {-0.2F, 0, 0, 0}}}});
        list.add(swatch, {.position = {-500, 0}, .paint = flash});
        list.add(dot, {.position = at + Vec2{12, 4}, .scale = {30, 9}, .paint = flash});
        list.add(swatch, {.position = at + Vec2{30, 0}});
    }
    const Image expected = reference_picture(list, Sampling::nearest);
    for (int frame = 0; frame < 2; ++frame) EXPECT_TRUE(looks_like(draw(nearest, list), expected, rounding, "pages"));
}

TEST_F(Sdl, AFlashTakesItsRunsBlend) {
    DrawList list;
    for (int i = 0; i <= static_cast<int>(Blend::hardlight); ++i) {
        const Paint paint{{{1, 0.5F, 1, 0.8F}, {0.5F, 0.2F, 0, 0}}, static_cast<Blend>(i)};
        list.add(scenes::swatch(), {.position = scenes::cell(i), .scale = {3, 3}, .paint = paint});
    }
    EXPECT_TRUE(looks_like(draw(nearest, list), reference_picture(list, Sampling::nearest), rounding, "flash_blends"));
}

TEST_F(Sdl, NoNeighbourBleedsInAtAnyPositionScaleOrLengthOfList) {
    Image sheet{{37, 23}, red};
    for (int y = 5; y < 8; ++y) std::fill_n(&sheet.at(11, y), 3, green);
    const Asset asset = still_of({"tight", sheet.size(), std::make_shared<const Image>(sheet)}, {11, 5, 3, 3});

    for (const int count : {256, 5000}) {
        DrawList list;
        for (int i = 0; i < count; ++i) {
            const auto step = [&](int period, int length) { return static_cast<float>(i / period % length); };
            // Every sixteenth of a pixel, and so the ties at the halves too.
            const Vec2 at = Vec2{step(1, 16), step(16, 16) * 0.75F} * (15 + 1.0F / 16) + Vec2{8, 8};
            const float scale = 0.5F + step(1, 5) / 2;
            list.add({asset, ClipId{0}, 0},
                     {.position = at, .rotation = step(7, 3) * 0.4F, .scale = {scale, scale}, .flip_x = i % 11 < 5});
        }
        for (sdl::Renderer* renderer : {&nearest, &bilinear}) {
            const Image picture = draw(*renderer, list, Image{scene_size, blue});
            const auto drawn = std::ranges::count(picture.pixels(), green);
            const auto covered =
                std::ranges::count(reference_picture(list, Sampling::nearest, Image{scene_size, blue}).pixels(), green);
            EXPECT_EQ(std::ranges::count_if(picture.pixels(), [](Color c) { return c.r > 0; }), 0) << count;
            EXPECT_NEAR(static_cast<double>(drawn), static_cast<double>(covered), 0.01 * covered) << count;
        }
    }
}

TEST_F(Sdl, BilinearSamplingIsTheSameInALongList) {
    DrawList list;
    scenes::tight_sheet(list);
    const Image alone = draw(bilinear, list);
    const Pose pose = scenes::swatch();
    for (int i = 0; i < 5000; ++i) list.add(pose, {.position = {-100, -100}});
    EXPECT_TRUE(looks_like(draw(bilinear, list), alone, {}, "long_list"));
}

TEST_F(Sdl, OneTexelBesideARegionNeverShowsAtAnySideOrCorner) {
    // The region crosses texel 64 both ways.
    constexpr Rect region{62, 61, 4, 5};
    for (int y = 60; y <= 66; ++y) {
        for (int x = 61; x <= 66; ++x) {
            if (y > 60 && y < 66 && x > 61 && x < 66) continue;
            Image sheet{{70, 70}, green};
            sheet.at(x, y) = red;
            const Pose pose{still_of({"sheet", sheet.size(), std::make_shared<const Image>(sheet)}, region), ClipId{0},
                            0};
            DrawList list;
            list.add(pose, {.position = {3.3F, 2.6F}, .scale = {5, 5}});
            list.add(pose, {.position = {60.3F, 2.6F}, .rotation = 0.7F, .scale = {5, 5}});
            const Image picture = draw(bilinear, list, Image{scene_size, blue});
            EXPECT_EQ(picture.at(10, 10), green);
            EXPECT_EQ(std::ranges::count_if(picture.pixels(), [](Color c) { return c.r > 0; }), 0) << x << ", " << y;
        }
    }
}

TEST_F(Sdl, AQuadOnHalfPixelsKeepsEachTexelFlippedOrNot) {
    DrawList list;
    list.add(scenes::swatch(), {.position = {10.5F, 10.5F}});
    list.add(scenes::swatch(), {.position = {60.5F, 60.5F}, .flip_x = true, .flip_y = true});
    EXPECT_TRUE(looks_like(draw(nearest, list), reference_picture(list, Sampling::nearest), rounding, "half_pixels"));
}

TEST_F(Sdl, AQuadThatIsNotFiniteDrawsNothing) {
    DrawList list;
    list.add(scenes::swatch(), {.position = {10, 10}});
    const Image alone = reference_picture(list, Sampling::nearest);
    for (const float odd : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        list.add(scenes::swatch(), {.position = {40, 40}, .scale = {odd, 1}});
        list.add(scenes::swatch(), {.position = {40, 40}, .scale = {odd, 1}, .paint = {{.add = {1, 1, 1, 0}}}});
    }
    EXPECT_TRUE(looks_like(draw(nearest, list), alone, rounding, "not_finite"));
}

TEST_F(Sdl, ACrowdOnWholePixelsStaysSharp) {
    DrawList list;
    const Pose chip{still_of(scenes::swatch_sheet(), {8, 8, 5, 4}), ClipId{0}, 0};
    for (int i = 0; i < 5000; ++i)
        list.add(chip, {.position = {static_cast<float>(i * 37 % 251), static_cast<float>(i * 53 % 191)}});
    EXPECT_TRUE(looks_like(draw(bilinear, list), reference_picture(list, Sampling::nearest), {}, "crowd"));
}

TEST_F(Sdl, FiltersAsTheCpuRendererDoesWhicheverSidesAreClamped) {
    // A gradient with a clear margin on two sides, whose other two sides meet magenta.
    Image sheet{{16, 16}};
    for (int y = 2; y < 16; ++y) {
        for (int x = 2; x < 16; ++x) {
            const Color inside{static_cast<std::uint8_t>(20 * x), static_cast<std::uint8_t>(20 * y), 90};
            sheet.at(x, y) = x < 9 && y < 9 ? inside : Color{255, 0, 255};
        }
    }
    const Pose pose{still_of({"sheet", sheet.size(), std::make_shared<const Image>(sheet)}, {1, 1, 8, 8}), ClipId{0},
                    0};
    DrawList list;
    for (int i = 0; i < 48; ++i) {
        const int row = i / 8;
        const Vec2 at = Vec2{static_cast<float>(i % 8), static_cast<float>(row)} * 28.125F + Vec2{24.03F, 24.03F};
        const float scale = 0.75F + static_cast<float>(i % 3) / 2;
        list.add(pose, {.position = at, .scale = {scale, scale}, .flip_x = i % 5 < 2, .flip_y = i % 7 < 3});
    }
    EXPECT_TRUE(
        looks_like(draw(bilinear, list), reference_picture(list, Sampling::bilinear), {software ? 0 : 4}, "sides"));
}

TEST_F(Sdl, FollowsTheViewportAndTheScale) {
    constexpr SDL_Rect viewport{7, 5, 70, 55};
    window.fill(backdrop());
    SDL_SetRenderScale(window, 3, 3);
    SDL_SetRenderViewport(window, &viewport);
    EXPECT_TRUE(nearest.render(mixed_list()));
    reset_view();
    const Image expected = reference_within(mixed_list({Affine::scaling({3, 3})}), {21, 15, 210, 165});
    EXPECT_TRUE(looks_like(window.picture(), expected, rounding, "viewport"));
}

TEST_F(Sdl, FollowsALogicalSizeHoweverItIsFitted) {
    using enum SdlWindow::Fit;
    struct Case {
        Size logical;
        SdlWindow::Fit fit;
        float scale;
        SDL_Rect shown;
        float left = 0;  ///< Where the list's 0 is in what is shown.
    };
    for (const auto& [logical, fit, scale, shown, left] :
         {Case{{70, 64}, letterbox, 3, {23, 0, 210, 192}}, Case{{128, 71}, letterbox, 2, {0, 25, 256, 142}},
          Case{{128, 96}, letterbox, 2, {0, 0, 256, 192}}, Case{{90, 70}, integer, 2, {38, 26, 180, 140}},
          Case{{88, 64}, overscan, 3, {0, 0, 256, 192}, -4}}) {
        window.fill(backdrop());
        window.set_logical_size(logical, fit);
        EXPECT_TRUE(nearest.render(mixed_list()));
        reset_view();
        const Image expected = reference_within(mixed_list({{scale, 0, 0, scale, left, 0}}), shown);
        EXPECT_TRUE(looks_like(window.picture(), expected, rounding, "logical"))
            << logical.width << 'x' << logical.height;
    }
}

TEST_F(Sdl, LeavesTheScaleAsFoundUnderALogicalSize) {
    const OwnedTexture own = window.texture_of(*scenes::swatch_sheet().pixels);
    const OwnedTexture target = window.texture_of(backdrop(), SDL_TEXTUREACCESS_TARGET);
    const auto state = [&] {
        Vec2 scale;
        SDL_Rect viewport{};
        SDL_GetRenderScale(window, &scale.x, &scale.y);
        SDL_GetRenderViewport(window, &viewport);
        return std::tuple{scale.x, scale.y, std::bit_cast<std::array<int, 4>>(viewport)};
    };
    for (SDL_Texture* drawn_on : {static_cast<SDL_Texture*>(nullptr), target.get()}) {
        SDL_SetRenderTarget(window, drawn_on);
        window.set_logical_size({99, 70});
        SDL_SetRenderScale(window, 0.7F, 0.7F);
        const auto smaller = state();
        SDL_SetRenderScale(window, 1.3F, 2);
        const auto before = state();
        for (int frame = 0; frame < 3; ++frame) {
            nearest.set_texture("swatch", own.get());
            EXPECT_TRUE(nearest.render(mixed_list()));
            EXPECT_EQ(state(), before);
        }
        // The viewport still follows the scale as it did.
        SDL_SetRenderScale(window, 0.7F, 0.7F);
        EXPECT_EQ(state(), smaller);
        reset_view();
    }
}

TEST_F(Sdl, PutsCpuFallbacksWhereSdlDrawsUnderALogicalSizeAScaleAndAViewport) {
    constexpr SDL_Rect viewport{3, 2, 50, 40};
    const OwnedTexture marker = window.texture_of(Image{{1, 1}, red});
    const Asset dot = still_of(texture_of("dot", {1, 1}, {red}), {0, 0, 1, 1});
    const auto picture_after = [&](auto draw_square) {
        window.fill(Image{scene_size, Color{}});
        window.set_logical_size({100, 96});
        SDL_SetRenderScale(window, 2, 2);
        SDL_SetRenderViewport(window, &viewport);
        EXPECT_TRUE(draw_square());
        reset_view();
        return window.picture();
    };
    const Image expected = picture_after([&] { return detail::sdl::copy(window, marker.get(), {1, 1}, {5, 7, 9, 9}); });
    const DrawList list = list_of(dot, {.position = {5, 7}, .scale = {9, 9}, .paint = {.blend = Blend::lighten}});
    EXPECT_GT(std::ranges::count(expected.pixels(), red), 0);
    EXPECT_TRUE(looks_like(picture_after([&] { return nearest.render(list); }), expected, {}, "all_three"));
}

TEST_F(Sdl, DrawsOnlyInsideTheClip) {
    constexpr SDL_Rect clip{10, 12, 50, 30};
    window.fill(backdrop());
    SDL_SetRenderClipRect(window, &clip);
    EXPECT_TRUE(nearest.render(mixed_list()));
    reset_view();
    Image expected = backdrop();
    const Image inside = cropped(reference_picture(mixed_list(), Sampling::nearest), clip);
    for (int y = 0; y < clip.h; ++y) std::ranges::copy(inside.row(y), &expected.at(clip.x, clip.y + y));
    EXPECT_TRUE(looks_like(window.picture(), expected, rounding, "clip"));
}

TEST_F(Sdl, LeavesAClearTargetPremultiplied) {
    const Image clear{scene_size};
    const OwnedTexture target = window.texture_of(clear, SDL_TEXTUREACCESS_TARGET);
    SDL_SetRenderTarget(window, target.get());
    const auto over_white = [](const Image& image) {
        const Texture texture{"picture", image.size(), std::make_shared<const Image>(image)};
        return reference_picture(list_of(still_of(texture, {0, 0, 256, 192})), {}, Image{scene_size, white});
    };
    EXPECT_TRUE(looks_like(over_white(draw(nearest, mixed_list(), clear)),
                           over_white(reference_picture(mixed_list(), Sampling::nearest, clear)), rounding, "clear"));
}

TEST_F(Sdl, DrawsTheGamesOwnTextureEverywhere) {
    const OwnedTexture own = window.texture_of(*scenes::swatch_sheet().pixels);
    SDL_SetTextureColorMod(own.get(), 10, 20, 30);
    // With another picture behind it, nothing can come out right from the asset's own.
    nearest.set_texture("swatch", Image{{32, 32}, red});
    nearest.set_texture("swatch", own.get());
    for (const auto fill : {scenes::tints, scenes::add_color, scenes::flashes, scenes::blends, scenes::masks}) {
        const DrawList list = BackendScene{"", {}, fill}.list();
        EXPECT_TRUE(looks_like(draw(nearest, list), reference_picture(list, Sampling::nearest), rounding, "own"));
    }
}

TEST_F(Sdl, TakesTheGamesTextureAsPremultipliedIfItsBlendModeIs) {
    const OwnedTexture own = window.texture_of(Image{{1, 1}, {100, 0, 0, 100}});
    const SDL_BlendMode premultiplied =
        SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                   SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    const bool accepted = detail::sdl::succeeded(SDL_SetTextureBlendMode(own.get(), premultiplied));
    EXPECT_EQ(accepted, !software || KINEO_SDL_VERSION == 3 || detail::sdl::is_sdl2_compat());
    nearest.set_texture("own", own.get());
    const Asset asset = still_of({"own", {1, 1}}, {0, 0, 1, 1});
    for (const Blend blend : {Blend::normal, Blend::lighten}) {
        const Image picture = draw(nearest, list_of(asset, {.paint = {.blend = blend}}), Image{scene_size, Color{}});
        EXPECT_EQ(picture.at(0, 0).r, accepted ? 100 : 39) << to_string(blend);
    }
}

TEST_F(Sdl, TheGpuShowsTheGamesTextureLiveAndTheCpuOnceItIsSetAgain) {
    const OwnedTexture own = window.texture_of(Image{{1, 1}, red});
    const Asset asset = still_of({"own", {1, 1}}, {0, 0, 1, 1});
    const DrawList flashing = list_of(asset, {.paint = {{.add = {0, 1, 0, 0}}}});
    const DrawList on_cpu = list_of(asset, {.paint = {{{2, 2, 2, 1}, {0, 1, 0, 0}}}});
    nearest.set_texture("own", own.get());
    EXPECT_EQ(draw(nearest, flashing).at(0, 0), (Color{255, 255, 0}));
    EXPECT_EQ(draw(nearest, on_cpu).at(0, 0), (Color{255, 255, 0}));

    SDL_UpdateTexture(own.get(), nullptr, &blue, 4);
    EXPECT_EQ(draw(nearest, list_of(asset)).at(0, 0), software ? red : blue);
    EXPECT_EQ(draw(nearest, flashing).at(0, 0), (software ? Color{255, 255, 0} : Color{0, 255, 255}));
    nearest.set_texture("own", own.get());
    EXPECT_EQ(draw(nearest, on_cpu).at(0, 0), (Color{0, 255, 255}));
    EXPECT_EQ(draw(nearest, flashing).at(0, 0), (Color{0, 255, 255}));
}

TEST_F(Sdl, LeavesTheRendererAndTheGamesTextureAsFound) {
    const OwnedTexture own = window.texture_of(*scenes::swatch_sheet().pixels);
    const OwnedTexture target = window.texture_of(backdrop(), SDL_TEXTUREACCESS_TARGET);
    const auto state = [&] {
        std::array<SDL_Rect, 2> rects{};
        std::array<Uint8, 8> colors{};
        std::array<SDL_BlendMode, 2> blends{};
        std::array<float, 2> scale{};
        SDL_ScaleMode scale_mode{};
        SDL_GetRenderViewport(window, rects.data());
        SDL_GetRenderClipRect(window, &rects[1]);
        SDL_GetRenderScale(window, scale.data(), &scale[1]);
        SDL_GetRenderDrawColor(window, colors.data(), &colors[1], &colors[2], &colors[3]);
        SDL_GetTextureColorMod(own.get(), &colors[4], &colors[5], &colors[6]);
        SDL_GetTextureAlphaMod(own.get(), &colors[7]);
        SDL_GetRenderDrawBlendMode(window, blends.data());
        SDL_GetTextureBlendMode(own.get(), &blends[1]);
        SDL_GetTextureScaleMode(own.get(), &scale_mode);
        return std::tuple{
            SDL_GetRenderTarget(window), std::bit_cast<std::array<int, 8>>(rects), colors, blends, scale, scale_mode};
    };
    SDL_SetTextureColorMod(own.get(), 1, 2, 3);
    SDL_SetTextureAlphaMod(own.get(), 4);
    SDL_SetTextureBlendMode(own.get(), SDL_BLENDMODE_MOD);
    SDL_SetTextureScaleMode(own.get(), detail::sdl::scale_mode(Sampling::bilinear));
    SDL_SetRenderDrawColor(window, 5, 6, 7, 8);
    SDL_SetRenderDrawBlendMode(window, SDL_BLENDMODE_ADD);

    for (SDL_Texture* drawn_on : {static_cast<SDL_Texture*>(nullptr), target.get()}) {
        constexpr SDL_Rect viewport{7, 5, 100, 80};
        constexpr SDL_Rect clip{0, 0, 99, 79};
        SDL_SetRenderTarget(window, drawn_on);
        window.fill(backdrop());
        SDL_SetRenderScale(window, 2, 2);
        SDL_SetRenderViewport(window, &viewport);
        SDL_SetRenderClipRect(window, &clip);
        const auto before = state();
        nearest.set_texture("swatch", own.get());
        EXPECT_TRUE(nearest.render(mixed_list()));
        EXPECT_EQ(state(), before);

        reset_view();
        const Image expected = reference_within(mixed_list({Affine::scaling({2, 2})}), {14, 10, 198, 158});
        EXPECT_TRUE(looks_like(window.picture(), expected, rounding, "state"));
    }
}

TEST_F(Sdl, TakesUvsAsPixelsWhereTheSizeWasUnknownAndDrawsNothingOutside) {
    Texture unsized = scenes::swatch_sheet();
    unsized.size = {};
    DrawList list;
    float x = 0;
    for (const Rect region : {scenes::swatch_rect, Rect{20, 12, 20, 30}, Rect{40, 0, 8, 8}})
        list.add({still_of(unsized, region), ClipId{0}, 0}, {.position = {x += 60, 10}, .scale = {2, 2}});
    EXPECT_TRUE(looks_like(draw(nearest, list), reference_picture(list, Sampling::nearest), rounding, "unsized"));
}

TEST_F(Sdl, DrawsFromAnImageOfAnotherResolution) {
    Image doubled{{4, 2}, red};
    doubled.at(2, 0) = green;
    doubled.at(3, 0) = blue;
    nearest.set_texture("sheet", doubled);
    const Asset asset = still_of({"sheet", {2, 1}}, {1, 0, 1, 1});
    for (const Paint& paint : {Paint{}, Paint{{.mul = {2, 2, 2, 1}}}}) {
        const Image picture = draw(nearest, list_of(asset, {.scale = {2, 2}, .paint = paint}));
        EXPECT_THAT(picture.row(0).first(3), testing::ElementsAre(green, blue, backdrop().at(2, 0)));
    }
}

TEST_F(Sdl, DrawsFromATextureTooLargeForSdl) {
    Image strip{{70'000, 1}, red};
    strip.at(1, 0) = green;
    const Asset asset = still_of({"strip", strip.size(), std::make_shared<const Image>(strip)}, {1, 0, 1, 1});
    EXPECT_EQ(draw(nearest, list_of(asset)).at(0, 0), green);
}

TEST_F(Sdl, KeepsATextureUntilChangesOrNewPixelsReplaceIt) {
    MemoryFiles files;
    sdl::Renderer renderer{window, {.files = &files}};
    const Asset asset = still_of({"dot.png", {1, 1}}, {0, 0, 1, 1});
    DrawList list = list_of(asset);
    list.add({asset, ClipId{0}, 0}, {.position = {1, 0}, .paint = {{.mul = {2, 2, 2, 1}}}});
    const auto shown = [&] {
        const Image picture = draw(renderer, list);
        return std::pair{picture.at(0, 0), picture.at(1, 0)};
    };
    files.add("dot.png", *encode_png(Image{{1, 1}, red}));
    EXPECT_EQ(shown(), std::pair(red, red));
    files.add("dot.png", *encode_png(Image{{1, 1}, green}));
    EXPECT_EQ(shown(), std::pair(red, red));
    Changes{.textures = {"dot.png"}}.apply_to(renderer);
    EXPECT_EQ(shown(), std::pair(green, green));

    for (const Color color : {red, blue})
        EXPECT_EQ(draw(renderer, list_of(still_of(texture_of("made", {1, 1}, {color}), {0, 0, 1, 1}))).at(0, 0), color);
}

TEST_F(Sdl, KeepsATextureForTheGpuAndTheCpuWhileItsAssetLives) {
    MemoryFiles files;
    sdl::Renderer renderer{window, {.files = &files}};
    const auto dot = [] { return still_of({"dot.png", {1, 1}}, {0, 0, 1, 1}); };
    const auto shown = [&](const Asset& asset) {
        DrawList list = list_of(asset);
        list.add({asset, ClipId{0}, 0}, {.position = {1, 0}, .paint = {{.mul = {2, 2, 2, 1}}}});
        const Image picture = draw(renderer, list);
        return std::pair{picture.at(0, 0), picture.at(1, 0)};
    };
    files.add("dot.png", *encode_png(Image{{1, 1}, red}));
    Asset asset = dot();
    EXPECT_EQ(shown(asset), std::pair(red, red));
    files.add("dot.png", *encode_png(Image{{1, 1}, green}));
    EXPECT_TRUE(renderer.render(mixed_list()));
    EXPECT_EQ(shown(asset), std::pair(red, red));
    asset = {};
    EXPECT_TRUE(renderer.render({}));
    EXPECT_EQ(shown(dot()), std::pair(green, green));
}

TEST_F(Sdl, ARendererThatWasMovedFromReportsIt) {
    sdl::Renderer taken = std::move(nearest);
    // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    nearest.set_texture("sheet", Image{{1, 1}});
    nearest.set_texture("sheet", nullptr);
    nearest.set_sampling("sheet", Sampling::bilinear);
    nearest.forget_texture("sheet");
    EXPECT_THAT(to_string(nearest.render(mixed_list()).diagnostics()), testing::HasSubstr("moved from"));
    // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    EXPECT_TRUE(taken.render(mixed_list()));
}

TEST_F(Sdl, ReportsAMissingTextureOnceAndDrawsTheRest) {
    const Pose lost{still_of({"lost.png", {4, 4}}, {0, 0, 4, 4}), ClipId{0}, 0};
    DrawList list;
    list.add(lost);
    list.add(scenes::swatch());
    list.add(lost, {.position = {30, 0}, .properties = {.effects = {.blur = 1}}});
    window.fill(backdrop());
    const Result<void> drawn = nearest.render(list);
    ASSERT_EQ(drawn.diagnostics().size(), 1);
    EXPECT_FALSE(drawn);
    EXPECT_EQ(drawn.diagnostics()[0].place.file, "lost.png");
    EXPECT_EQ(window.picture().at(0, 0), scenes::swatch_sheet().pixels->at(8, 8));
}

TEST_F(Sdl, ReportsWhatSdlRefuses) {
    EXPECT_EQ(to_string(sdl::Renderer{nullptr}.render(mixed_list()).diagnostics()),
              "error: the SDL_Renderer is null\n");

    SDL_Surface* surface =
#if KINEO_SDL_VERSION == 2
        SDL_CreateRGBSurfaceWithFormat(0, 4, 4, 32, SDL_PIXELFORMAT_RGBA32);
    const auto destroy_surface = SDL_FreeSurface;
#else
        SDL_CreateSurface(4, 4, SDL_PIXELFORMAT_RGBA32);
    const auto destroy_surface = SDL_DestroySurface;
#endif
    SDL_Renderer* other = SDL_CreateSoftwareRenderer(surface);
    nearest.set_texture("swatch", SDL_CreateTextureFromSurface(other, surface));
    EXPECT_THAT(to_string(nearest.render(mixed_list()).diagnostics()),
                testing::ContainsRegex("swatch: error: SDL could not .*: Texture was not created with this renderer"));
    SDL_DestroyRenderer(other);
    destroy_surface(surface);
}

}  // namespace
}  // namespace kineo::test
