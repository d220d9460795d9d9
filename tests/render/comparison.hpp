#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "kineo/image/image_file.hpp"
#include "kineo/io/memory_files.hpp"
#include "render/scenes.hpp"

namespace kineo::test {

/// What the CPU renderer draws over `under`.
inline Image reference_picture(const DrawList& list, Sampling sampling, const Image& under = backdrop()) {
    Canvas canvas{under};
    const Result<void> drawn = Renderer{{sampling}}.render(list, canvas);
    EXPECT_TRUE(drawn) << to_string(drawn.diagnostics());
    return canvas.image();
}

struct Tolerance {
    int channel = 0;   ///< How far any channel of a pixel may be off, of 255.
    int outliers = 0;  ///< How many pixels may be further off than that.
};

inline int distance(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

/// On failure it writes NAME.png in the working folder: the picture, the expected one, and the outliers in red.
inline testing::AssertionResult looks_like(const Image& picture, const Image& expected, Tolerance tolerance,
                                           const std::string& name) {
    if (picture.size() != expected.size()) return testing::AssertionFailure() << name << " has the wrong size";
    const auto [width, height] = picture.size();
    Image report{{3 * width, height}, Color{}};
    int outliers = 0;
    int worst = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int off = distance(picture.at(x, y), expected.at(x, y));
            worst = std::max(worst, off);
            report.at(x, y) = picture.at(x, y);
            report.at(width + x, y) = expected.at(x, y);
            if (off <= tolerance.channel) continue;
            ++outliers;
            report.at(2 * width + x, y) = {255, 0, 0};
        }
    }
    if (outliers <= tolerance.outliers) return testing::AssertionSuccess();
    return testing::AssertionFailure() << outliers << " pixels are off by more than " << tolerance.channel
                                       << ", the worst by " << worst << "; see " << name << ".png "
                                       << to_string(save_png(report, name + ".png").diagnostics());
}

/// Checks `set_sampling` on a renderer whose default is `usual`. `draw(list)` gives its picture over the backdrop.
/// Each expected picture comes from CPU renderers that have one sampling for all textures.
template <class AnyRenderer, class Draw>
void expect_sampling_per_texture(AnyRenderer& renderer, Sampling usual, const Draw& draw, Tolerance tolerance) {
    const Sampling other = usual == Sampling::nearest ? Sampling::bilinear : Sampling::nearest;
    DrawList left;
    DrawList right;
    DrawList both;
    scenes::two_sheets(left, true, false);
    scenes::two_sheets(right, false, true);
    scenes::two_sheets(both);
    const Image uniform = reference_picture(both, usual);
    const Image mixed = reference_picture(right, other, reference_picture(left, usual));
    ASSERT_TRUE(std::ranges::mismatch(uniform.pixels(), mixed.pixels(), [&](Color a, Color b) {
                    return distance(a, b) <= 10 * tolerance.channel;
                }).in1 != uniform.pixels().end());

    renderer.set_sampling("other", other);
    EXPECT_TRUE(looks_like(draw(both), mixed, tolerance, "sampling_before_loading"));
    renderer.set_sampling("other", usual);
    EXPECT_TRUE(looks_like(draw(both), uniform, tolerance, "sampling_changed_back"));
    renderer.forget_texture("other");
    EXPECT_TRUE(looks_like(draw(both), uniform, tolerance, "sampling_reloaded"));
    renderer.set_sampling("other", other);
    EXPECT_TRUE(looks_like(draw(both), mixed, tolerance, "sampling_after_loading"));
    renderer.forget_texture("other");
    EXPECT_TRUE(looks_like(draw(both), mixed, tolerance, "sampling_after_forgetting"));
    renderer.set_texture("other", *scenes::swatch_sheet().pixels);
    EXPECT_TRUE(looks_like(draw(both), mixed, tolerance, "sampling_after_replacing"));
}

/// Checks `preload` on a renderer that reads `files`. It is not told when they change, so it shows what it has kept.
template <class AnyRenderer, class Draw>
void expect_preloading(AnyRenderer& renderer, MemoryFiles& files, const Draw& draw) {
    constexpr Color red{255, 0, 0};
    constexpr Color green{0, 255, 0};
    constexpr Color blue{0, 0, 255};
    const auto paint = [&](const std::string& path, Color color) {
        files.add(path, *encode_png(Image{{1, 1}, color}));
    };
    const auto dot = [] { return still_of({"dot.png", {1, 1}}, {0, 0, 1, 1}); };
    const auto shown = [&](const Asset& asset, const Skin& skin) {
        DrawList list;
        list.add({asset, ClipId{0}, 0}, {.skin = skin});
        return draw(list).at(0, 0);
    };
    EXPECT_FALSE(renderer.preload(still_of({"missing.png", {1, 1}}, {0, 0, 1, 1})));

    Asset asset = dot();
    const Skin other{asset.textures()[0], {"other.png"}};
    const Skin recolored{Palette{{red, blue}}};
    paint("dot.png", red);
    paint("other.png", green);
    for (const Skin& skin : {Skin{}, other, recolored}) EXPECT_TRUE(renderer.preload(asset, skin));
    paint("dot.png", white);
    paint("other.png", white);
    draw(DrawList{});
    EXPECT_EQ(shown(asset, {}), red);
    EXPECT_EQ(shown(asset, other), green);
    EXPECT_EQ(shown(asset, recolored), blue);

    // A palette that outlives the asset does not keep its texture.
    asset = {};
    draw(DrawList{});
    EXPECT_EQ(shown(dot(), recolored), white);
}

}  // namespace kineo::test
