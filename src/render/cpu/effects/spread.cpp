#include <cstring>
#include <functional>

#include "render/cpu/effects/convolution.hpp"
#include "render/cpu/effects/passes.hpp"
#include "render/cpu/effects/sampling.hpp"
#include "render/cpu/prefetch.hpp"

namespace kineo::detail::effects {
namespace {

/// The mean of the alpha at these offsets from each pixel.
const Plane& smeared_alpha(Picture& picture, std::span<const Vec2> offsets) {
    const float share = 1 / static_cast<float>(offsets.size());
    picture.each_row([&](int y) {
        const std::span<float> row = picture.spare.values(y);
        std::ranges::fill(row, 0.0F);
        for (const Vec2 offset : offsets) add_row(picture.alpha(), y, offset, share, row);
    });
    return picture.spare;
}

/// Row after row, 1 for each pixel that is lighter than `threshold`, and 0 for the others.
const std::uint8_t* highlights(Picture& picture, float threshold) {
    const std::span<std::uint8_t> flags = picture.flags.take(pixel_count(picture.size()));
    picture.each_row([&](int y) {
        const std::span<const float> r = picture.planes[0].values(y);
        const float* g = picture.planes[1].row(y);
        const float* b = picture.planes[2].row(y);
        std::uint8_t* lit = &flags[y * r.size()];
        const float twice = 2 * threshold;
        for (std::size_t x = 0; x < r.size(); ++x) {
            lit[x] = std::max(std::max(r[x], g[x]), b[x]) + std::min(std::min(r[x], g[x]), b[x]) > twice ? 1 : 0;
        }
    });
    return flags.data();
}

/// Each pass is the mean of four diagonal reads, which is two reads on each axis.
Convolution kawase(float radius, const Picture& picture) {
    Convolution passes{picture.size()};
    each_bloom_pass(radius, picture.scale, [&](float distance) { passes.add_pass(0, {{distance, 0.5F}}); });
    return passes;
}

/// As the alpha of a background is.
bool is_uniform(const Plane& plane) {
    const std::span<const float> top = plane.values(0);
    if (std::ranges::adjacent_find(top, std::not_equal_to{}) != top.end()) return false;
    for (int y = 1; y < plane.height; ++y) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): to miss an equal row only costs time.
        if (std::memcmp(plane.row(y), top.data(), top.size_bytes()) != 0) return false;
    }
    return true;
}

}  // namespace

void bevel(Picture& picture, const Effects& effects) {
    const Bevel recipe{effects, picture.scale};
    const Plane& outline = recipe.softness > 0 ? smeared_alpha(picture, recipe.smear()) : picture.alpha();
    picture.each_row_with_buffer([&](int y, std::span<float> rim) {
        read_row(outline, y, -recipe.depth, rim);
        combine(rim, picture.alpha().row(y),
                [strength = effects.bevel](float before, float a) { return saturate((a - before) * strength); });
        for (std::size_t c = 0; c < 3; ++c) {
            combine(picture.planes[c].values(y), rim.data(),
                    [level = recipe.light[c]](float value, float lit) { return mix(value, 1, lit * level); });
        }
    });
}

void bloom(Picture& picture, const Effects& effects) {
    const float brightness = effects.bloom_brightness;
    if (effects.bloom == 0) {
        return shade(picture, [=](Rgba c) { return Rgba{c.r * brightness, c.g * brightness, c.b * brightness, c.a}; });
    }
    const std::uint8_t* lit = highlights(picture, effects.bloom_threshold);
    const Convolution spread = kawase(effects.bloom_blur, picture);
    for (const Plane& plane : picture.colors()) {
        spread.along_rows(picture.workers, picture.spare, [&](int y, float* line) {
            const std::span<const float> row = plane.values(y);
            std::transform(row.begin(), row.end(), lit + y * row.size(), line,
                           [](float value, std::uint8_t flag) { return value * static_cast<float>(flag); });
        });
        spread.down_columns(picture.workers, picture.spare, [&](int x, int y, const float* glow) {
            prefetch_strip(plane, x, y);
            combine({plane.row(y) + x, strip_width}, glow,
                    [brightness, gain = effects.bloom](float value, float light) {
                        return saturate(value * brightness + light * gain);
                    });
        });
    }
}

void blur(Picture& picture, float strength) {
    const float step = Gaussian::step(strength, picture.scale);
    const auto [middle, inner, outer] = Gaussian::weights;
    Convolution gaussian{picture.size()};
    for (int pass = 0; pass < Gaussian::passes; ++pass) gaussian.add_pass(middle, {{step, inner}, {2 * step, outer}});
    for (const Plane& plane : picture.planes) {
        if (is_uniform(plane)) continue;
        gaussian.along_rows(picture.workers, plane,
                            [&](int y, float* line) { std::ranges::copy(plane.values(y), line); });
        gaussian.down_columns(picture.workers, plane,
                              [&](int x, int y, const float* values) { copy_strip_row(values, plane.row(y) + x); });
    }
}

}  // namespace kineo::detail::effects
