#include <gmock/gmock.h>

#include <atomic>
#include <limits>
#include <thread>

#include "kineo/render/renderer.hpp"
#include "support/allocations.hpp"
#include "support/assets.hpp"
#include "support/vector_targets.hpp"

// How the renderer spends threads, memory and time.
namespace kineo::test {
namespace {

using testing::HasSubstr;

constexpr Color slate{40, 60, 80};
constexpr Size stage{301, 203};
constexpr float endless = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// A square of 24 pixels in which every channel varies.
AssetBuilder patch() {
    Image image{{24, 24}};
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    for (int y = 0; y < 24; ++y) {
        for (int x = 0; x < 24; ++x) image.at(x, y) = {byte(x * 37), byte(y * 53), byte(x * y), byte(x * 11 + y * 29)};
    }
    static const auto pixels = std::make_shared<const Image>(image);
    return AssetBuilder::from(still_of({"patch", image.size(), pixels}, {0, 0, 24, 24}));
}

Pose first_pose(const AssetBuilder& builder) { return {built(builder), ClipId{0}, 0}; }

Pose filtered_patch(std::vector<Filter> filters) {
    AssetBuilder builder = patch();
    builder.clips[0].frames[0].groups = {{.parts = {0, 1}, .filters = std::move(filters)}};
    return first_pose(builder);
}

Pose masked_patch() {
    AssetBuilder builder = patch();
    FrameDraft& frame = builder.clips[0].frames[0];
    frame.groups = {{.parts = {0, 1}, .mask_parts = {{frame.parts[0].region, Affine::rotation(0.2F)}}}};
    return first_pose(builder);
}

const std::vector<Filter> filter_chain{BlurFilter{{6.5F, 4}, 3}, ShadowFilter{{{9, 5}, 2}, {7, -4}, {200, 0, 90}, 2},
                                       ColorMatrixFilter{{{{0, 1, 0, 0}, {1, 0, 0, 0.1F}, {0, 0, 1, 0}}}},
                                       ShadowFilter{{{3, 8}}, {-5, 2}, white, 1, true}};

/// Every way of drawing, each large enough to be shared out.
DrawList busy_list() {
    DrawList list;
    const Pose plain = first_pose(patch());
    for (int i = 0; i < 120; ++i) {
        Placement placement{.position = {static_cast<float>(i * 53 % 320 - 10), static_cast<float>(i * 31 % 220 - 10)}};
        if (i % 2 == 0) placement.rotation = static_cast<float>(i);
        if (i % 3 == 0) placement.tint = {250, 120, 200, 180};
        if (i % 5 == 0) placement.paint.blend = Blend::add;
        if (i % 7 == 0) placement.scale = {12.5F, 1.5F};
        list.add(plain, placement);
    }
    Placement large{.position = {9, -7}, .rotation = 0.05F, .scale = {12, 8}};
    list.add(masked_patch(), large);
    list.add(filtered_patch(filter_chain), large);
    large.properties.alpha = 0.5F;
    for (const Effects& effects :
         {Effects{.gamma = 1.4F, .bevel = 1, .bevel_thickness = 5, .bevel_softness = 0.5F, .godray_film = 1},
          Effects{.bloom = 0.7F, .bloom_blur = 5, .bloom_threshold = 0.3F, .rgb_film = 1, .blur = 7, .shockwave = 2.6F},
          Effects{.old_film = 1, .glitch_film = 1, .dot_film = 1, .radius_alpha = 0.5F, .reflection_film = 1}}) {
        large.properties.effects = effects;
        list.add(plain, large);
    }
    return list;
}

Image picture_by(Renderer& renderer, const DrawList& list, Size size = stage) {
    Canvas canvas{size, slate};
    EXPECT_EQ(to_string(renderer.render(list, canvas).diagnostics()), "");
    return canvas.image();
}

Image picture_of(const DrawList& list, const RendererOptions& options = {}, Size size = stage) {
    Renderer renderer{options};
    return picture_by(renderer, list, size);
}

void last_first(std::size_t count, const std::function<void(std::size_t)>& job) {
    while (count > 0) job(--count);
}

TEST(RendererThreads, ChangeNoPixel) {
    int calls = 0;
    const auto on_two_threads = [&](std::size_t count, const std::function<void(std::size_t)>& job) {
        ++calls;
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t i = next++; i < count; i = next++) job(i);
        };
        std::thread other{work};
        work();
        other.join();
    };
    const DrawList list = busy_list();
    const Image alone = picture_of(list);
    EXPECT_TRUE(picture_of(list, {.parallel_for = last_first}) == alone);
    EXPECT_TRUE(picture_of(list, {.parallel_for = on_two_threads}) == alone);
    EXPECT_GT(calls, 40);
}

TEST(RendererThreads, AreNotWokenForALittleWork) {
    DrawList list;
    list.add(filtered_patch(filter_chain), {.rotation = 0.3F});
    int calls = 0;
    picture_of(list, {.parallel_for = [&](std::size_t, const auto&) { ++calls; }});
    EXPECT_EQ(calls, 0);
}

TEST(RendererVectorTargets, AgreeOnEveryWayOfDrawing) {
    const DrawList list = busy_list();
    for (const Sampling sampling : {Sampling::nearest, Sampling::bilinear}) {
        const Image expected = picture_of(list, {sampling}, {75, 50});
        on_every_vector_target([&] { EXPECT_TRUE(picture_of(list, {sampling}, {75, 50}) == expected); });
    }
}

TEST(RendererMemory, IsKeptAndLeavesNoTraceInTheNextPicture) {
    const DrawList list = busy_list();
    Renderer renderer{{.parallel_for = last_first}};
    Canvas canvas{stage};
    ASSERT_TRUE(renderer.render(list, canvas));
    const std::size_t before = allocations();
    const bool drawn = static_cast<bool>(renderer.render(list, canvas));
    EXPECT_EQ(allocations(), before);
    EXPECT_TRUE(drawn);
    EXPECT_TRUE(picture_by(renderer, list, {70, 41}) == picture_of(list, {}, {70, 41}));
}

TEST(RendererBatches, KeepTheOrderOfAnyNumberOfQuads) {
    const Pose dot{still_of(texture_of("dot", {1, 1}, {white}), {0, 0, 1, 1}), ClipId{0}, 0};
    DrawList list;
    // Each hundred covers one row fewer than the one before, so a row shows the last quad of its own hundred.
    for (int i = 0; i < 10'000; ++i) {
        const int group = i / 100;
        list.add(dot, {.scale = {1, static_cast<float>(100 - group)},
                       .tint = {static_cast<std::uint8_t>(group), static_cast<std::uint8_t>(i % 100), 0}});
    }
    const Image column = picture_of(list, {.parallel_for = last_first}, {1, 100});
    for (int y = 0; y < 100; ++y) EXPECT_EQ(column.at(0, y), (Color{static_cast<std::uint8_t>(99 - y), 99, 0})) << y;
}

TEST(RendererFilters, GiveInASmallViewWhatTheyGiveThereInALargeOne) {
    const auto seen_from = [pose = filtered_patch(filter_chain)](int left, int top, Size size) {
        DrawList list;
        list.add(pose, {.position = {static_cast<float>(40 - left), static_cast<float>(40 - top)}});
        return picture_of(list, {}, size);
    };
    const Image whole = seen_from(0, 0, {104, 104});
    for (int corner = 18; corner < 80; corner += 6) {
        const Image part = seen_from(corner, 98 - corner, {6, 6});
        for (int i = 0; i < 36; ++i) EXPECT_EQ(part.at(i % 6, i / 6), whole.at(corner + i % 6, 98 - corner + i / 6));
    }
    EXPECT_NE(whole.at(68, 36), slate) << "the shadow, outside the patch";
}

/// Each diagnostic must be about the limit.
std::string refusals(const DrawList& list, Canvas& canvas, std::size_t image_pixels = Limits{}.image_pixels) {
    const Result<void> drawn = Renderer{{.limits = {.image_pixels = image_pixels}}}.render(list, canvas);
    for (const Diagnostic& diagnostic : drawn.diagnostics()) EXPECT_EQ(diagnostic.cause, Cause::over_limit);
    return to_string(drawn.diagnostics());
}

TEST(RendererLimits, AnyPlacementOrViewSparesTheOtherSprites) {
    const std::array poses{first_pose(patch()), masked_patch(), filtered_patch(filter_chain)};
    const Pose dot{still_of(texture_of("dot", {1, 1}, {white}), {0, 0, 1, 1}), ClipId{0}, 0};
    for (const float odd : {not_a_number, endless, -endless, 3e38F, -1e30F, 1e19F, 3e9F, 1e7F, 1e-20F, 1e-44F, 0.0F}) {
        const std::array<Affine, 5> cameras{
            {{}, {odd}, {odd, 0, 0, odd}, {1, odd, 0, 1, odd}, {1, 0, 0, 1, -odd, odd}}};
        const std::array<Placement, 6> placements{{{.rotation = 0.4F},
                                                   {.position = {odd, 1}},
                                                   {.rotation = odd},
                                                   {.rotation = 0.4F, .scale = {odd, 1}},
                                                   {.position = {-odd, -odd}, .scale = {odd, odd}},
                                                   {.properties = {.effects = {.bloom = 1, .blur = odd}}}}};
        DrawList list;
        for (const Affine& camera : cameras) {
            list.set_view({camera});
            for (const Pose& pose : poses) {
                for (const Placement& placement : placements) list.add(pose, placement);
            }
        }
        list.set_view({});
        list.add(dot);
        Canvas canvas{{9, 5}};
        refusals(list, canvas, 1 << 16);
        EXPECT_EQ(canvas.image().at(0, 0), white) << odd;
    }
}

TEST(RendererLimits, AColourThatIsNotANumberIsZeroOnEveryVectorTarget) {
    DrawList list;
    list.add({still_of(texture_of("dot", {1, 1}, {white}), {0, 0, 1, 1}), ClipId{0}, 0},
             {.paint = {{.add = {not_a_number, endless, -endless, 0}}}});
    on_every_vector_target([&] { EXPECT_EQ(picture_of(list, {}, {1, 1}).at(0, 0), (Color{0, 255, 0})); });
}

TEST(RendererLimits, AHugeBlurOrShadowIsDrawnOrRefused) {
    const auto outcome = [](const Filter& filter) {
        DrawList list;
        list.add(filtered_patch({filter}));
        Canvas canvas{{30, 30}};
        return refusals(list, canvas);
    };
    EXPECT_EQ(outcome(BlurFilter{{20'000, 1}, 3}), "");
    EXPECT_THAT(outcome(BlurFilter{{20'000, 20'000}, 3}), HasSubstr("its filters reach too far"));
    EXPECT_THAT(outcome(BlurFilter{{1e15F, 1}, 2}), HasSubstr("reaches too far"));
    EXPECT_THAT(outcome(ShadowFilter{.offset = {0, -1e15F}}), HasSubstr("reaches too far"));
}

DrawList nested_layers(int depth) {
    DrawList list;
    for (int i = 0; i < depth; ++i) list.begin_layer({});
    list.add(first_pose(patch()));
    for (int i = 0; i < depth; ++i) list.end_layer();
    return list;
}

TEST(RendererLimits, LayersNestAsDeepAsTheirPixelsFitTogether) {
    EXPECT_TRUE(picture_of(nested_layers(1000), {}, {4, 4}) == picture_of(nested_layers(0), {}, {4, 4}));
    Canvas canvas{stage};
    EXPECT_EQ(refusals(nested_layers(10), canvas, 10'000), "");
    EXPECT_THAT(refusals(nested_layers(20), canvas, 10'000), HasSubstr("the layers around it"));
}

TEST(RendererLimits, ALayerThatIsNeverEndedDrawsNothingAndAnEndTooManyIsHarmless) {
    DrawList list = nested_layers(0);
    list.end_layer();
    list.begin_layer({});
    list.begin_layer({.effects = {.blur = 2}});
    list.add(first_pose(patch()), {.position = {1, 1}});
    list.end_layer();
    EXPECT_EQ(list.bounds(), nested_layers(0).bounds());
    EXPECT_TRUE(picture_of(list, {}, stage) == picture_of(nested_layers(0), {}, stage));
}

TEST(RendererLimits, ACanvasOrImageThatWasMovedFromIsEmpty) {
    Canvas canvas{stage};
    Image image{stage};
    const Canvas taken_canvas = std::move(canvas);
    const Image taken_image = std::move(image);
    // NOLINTBEGIN(bugprone-use-after-move)
    EXPECT_TRUE(canvas.size().empty() && image.size().empty());
    EXPECT_TRUE(Renderer{}.render(nested_layers(1), canvas));
    // NOLINTEND(bugprone-use-after-move)
    EXPECT_EQ(taken_canvas.size(), taken_image.size());
}

TEST(RendererLimits, ARendererThatWasMovedFromReportsIt) {
    Renderer renderer;
    Renderer taken = std::move(renderer);
    Canvas canvas{stage};
    // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    renderer.set_texture("sheet", Image{{1, 1}});
    renderer.forget_texture("sheet");
    EXPECT_THAT(to_string(renderer.render(nested_layers(1), canvas).diagnostics()), HasSubstr("moved from"));
    // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    EXPECT_TRUE(taken.render(nested_layers(1), canvas));
}

TEST(RendererLimits, APixelWithEffectsCountsAsFour) {
    DrawList list;
    list.add(first_pose(patch()), {.scale = {4, 4}, .properties = {.effects = {.brightness = 2}}});
    Canvas canvas{stage};
    constexpr std::size_t pixels = std::size_t{96} * 96;
    EXPECT_EQ(refusals(list, canvas, 4 * pixels), "");
    EXPECT_THAT(refusals(list, canvas, 4 * pixels - 1), HasSubstr("a layer of 96x96"));
}

TEST(RendererLimits, QuadsCostWhatTheyCoverOfTheCanvas) {
    const auto crowd = [pose = first_pose(patch())](Vec2 position) {
        DrawList list;
        for (int i = 0; i < 100; ++i) list.add(pose, {.position = position, .scale = {1000, 1000}});
        return list;
    };
    Canvas canvas{{10, 10}};
    constexpr std::size_t work = std::size_t{100} * (2 * 100 + 8 * 10);
    EXPECT_TRUE(Renderer{{.limits = {.render_work = work}}}.render(crowd({-50, -50}), canvas));
    Renderer thrifty{{.limits = {.render_work = work - 1}}};
    EXPECT_THAT(to_string(thrifty.render(crowd({-50, -50}), canvas).diagnostics()), HasSubstr("the limit render_work"));
    EXPECT_TRUE(thrifty.render(crowd({1e6, -50}), canvas));
}

TEST(RendererLimits, TooManyLayersAreOneErrorAndEachRenderStartsAfresh) {
    const auto layers = [pose = masked_patch()](int count) {
        DrawList list;
        for (int i = 0; i < count; ++i) list.add(pose);
        return list;
    };
    Renderer renderer{{.limits = {.render_work = 200'000}}};
    Canvas canvas{stage};
    const Result<void> drawn = renderer.render(layers(500), canvas);
    ASSERT_EQ(drawn.diagnostics().size(), 1);
    EXPECT_THAT(drawn.diagnostics()[0].message, HasSubstr("the limit render_work=200000"));
    EXPECT_TRUE(Renderer{}.render(layers(500), canvas));
    EXPECT_TRUE(renderer.render(layers(10), canvas));
}

}  // namespace
}  // namespace kineo::test
