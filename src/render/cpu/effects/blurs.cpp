#include <cstring>
#include <functional>

#include "render/cpu/effects/convolution.hpp"
#include "render/cpu/effects/passes.hpp"
#include "render/cpu/effects/sampling.hpp"
#include "render/cpu/float_image.hpp"

namespace kineo::detail::effects {
namespace {

/// The mean of the alpha at these offsets from each pixel.
const Plane& averaged_alpha(FloatImage& image, std::span<const Vec2> offsets) {
    const float share = 1 / static_cast<float>(offsets.size());
    image.each_row([&](int y) {
        const std::span<float> row = image.scratch.values(y);
        std::ranges::fill(row, 0.0F);
        for (const Vec2 offset : offsets) add_row(image.alpha(), y, offset, share, row);
    });
    return image.scratch;
}

/// A byte for each pixel, in row order: 1 if it is lighter than `threshold`, else 0.
const std::uint8_t* highlights(FloatImage& image, float threshold) {
    const std::span<std::uint8_t> flags = image.flags.take(pixel_count(image.size()));
    image.each_row([&](int y) {
        const std::span<const float> r = image.planes[0].values(y);
        const float* g = image.planes[1].row(y);
        const float* b = image.planes[2].row(y);
        std::uint8_t* lit = &flags[y * r.size()];
        const float twice = 2 * threshold;
        for (std::size_t x = 0; x < r.size(); ++x) {
            lit[x] = std::max(std::max(r[x], g[x]), b[x]) + std::min(std::min(r[x], g[x]), b[x]) > twice ? 1 : 0;
        }
    });
    return flags.data();
}

/// Each pass is the mean of four diagonal reads, which is two reads on each axis.
Convolution kawase(float radius, const FloatImage& image) {
    Convolution passes{image.size()};
    each_bloom_pass(radius, image.scale, [&](float distance) { passes.add_pass(0, {{distance, 0.5F}}); });
    return passes;
}

/// Whether all values are equal, as in an opaque image's alpha. Blurring such a plane changes nothing.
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

void bevel(FloatImage& image, const Effects& effects) {
    const BevelParams params{effects, image.scale};
    const Plane& outline = params.softness > 0 ? averaged_alpha(image, params.softening_offsets()) : image.alpha();
    image.each_row_with_buffer([&](int y, std::span<float> rim) {
        read_row(outline, y, -params.depth, rim);
        combine(rim, image.alpha().row(y),
                [strength = effects.bevel](float before, float a) { return saturate((a - before) * strength); });
        for (std::size_t c = 0; c < 3; ++c) {
            combine(image.planes[c].values(y), rim.data(),
                    [level = params.light[c]](float value, float lit) { return mix(value, 1, lit * level); });
        }
    });
}

void bloom(FloatImage& image, const Effects& effects) {
    const float brightness = effects.bloom_brightness;
    if (effects.bloom == 0) {
        return shade(image, [=](Rgba c) { return Rgba{c.r * brightness, c.g * brightness, c.b * brightness, c.a}; });
    }
    const std::uint8_t* lit = highlights(image, effects.bloom_threshold);
    const Convolution glow_blur = kawase(effects.bloom_blur, image);
    for (const Plane& plane : image.colors()) {
        glow_blur.along_rows(image.workers, image.scratch, [&](int y, float* line) {
            const std::span<const float> row = plane.values(y);
            std::transform(row.begin(), row.end(), lit + y * row.size(), line,
                           [](float value, std::uint8_t flag) { return value * static_cast<float>(flag); });
        });
        glow_blur.down_columns(image.workers, image.scratch, [&](int x, int y, const float* glow) {
            prefetch_strip(plane, x, y);
            combine({plane.row(y) + x, strip_width}, glow,
                    [brightness, gain = effects.bloom](float value, float light) {
                        return saturate(value * brightness + light * gain);
                    });
        });
    }
}

void blur(FloatImage& image, float strength) {
    const float step = Gaussian::step(strength, image.scale);
    const auto [middle, inner, outer] = Gaussian::weights;
    Convolution gaussian{image.size()};
    for (int pass = 0; pass < Gaussian::passes; ++pass) gaussian.add_pass(middle, {{step, inner}, {2 * step, outer}});
    for (const Plane& plane : image.planes) {
        if (is_uniform(plane)) continue;
        gaussian.along_rows(image.workers, plane,
                            [&](int y, float* line) { std::ranges::copy(plane.values(y), line); });
        gaussian.down_columns(image.workers, plane,
                              [&](int x, int y, const float* values) { copy_strip_row(values, plane.row(y) + x); });
    }
}

}  // namespace kineo::detail::effects
