#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>
#include <span>

#include "kineo/model/properties.hpp"

// Effect parameters that the CPU and OpenGL renderers share. `scale` is `LayerEffects::scale`.
namespace kineo::detail::effects {

struct AdjustmentParams {
    explicit AdjustmentParams(const Effects& effects) : exponent{1 / std::max(effects.gamma, 0.0001F)} {
        const float gain = effects.brightness / 255;
        tint = {effects.color_red * gain, effects.color_green * gain, effects.color_blue * gain};
    }

    float exponent;
    std::array<float, 3> tint{};
};

struct BevelParams {
    BevelParams(const Effects& effects, float scale) : softness{std::clamp(effects.bevel_softness, 0.0F, 1.0F)} {
        const double angle = effects.bevel_rotation * std::numbers::pi / 180;
        const Vec2 direction{static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
        depth = direction * (effects.bevel_thickness * scale);
        const auto unit = [](float level) { return std::clamp(std::floor(level) / 255, 0.0F, 1.0F); };
        light = {unit(effects.bevel_red), unit(effects.bevel_green), unit(effects.bevel_blue)};
    }

    /// A soft bevel's outline is the mean of the alpha sampled at these offsets.
    [[nodiscard]] std::array<Vec2, 11> softening_offsets() const {
        std::array<Vec2, 11> offsets{};
        for (int i = 0; i < 10; ++i) offsets[i + 1] = depth * softness * (0.5F - static_cast<float>(i) / 10);
        return offsets;
    }

    float softness;
    Vec2 depth{};
    std::array<float, 3> light{};
};

/// The size of the god rays' noise table. A ray is constant along its length, so one line across the rays is enough.
struct RayTable {
    static constexpr double cos_30 = std::numbers::sqrt3 / 2;
    static constexpr double tan_30 = std::numbers::inv_sqrt3;

    explicit RayTable(Size size)
        : per_pixel{std::clamp(1024 / size.width, 1, 8)},
          entries{static_cast<std::size_t>((size.width + size.height * tan_30) * per_pixel) + 2} {}

    int per_pixel;  ///< The finest octave has 85 cells to a width, so a narrow picture needs several.
    std::size_t entries;
};

/// Bloom uses a Kawase blur. Calls `pass` with the distance, on each axis, of each pass's four diagonal samples.
template <class Pass>
void each_bloom_pass(float radius, float scale, Pass pass) {
    for (const float part : {1.0F, 0.75F, 0.5F, 0.25F}) {
        pass((0.5F + radius * part) * scale);
        if (radius == 0) break;
    }
}

/// The blur effect's kernel: the weights of a pixel and of the samples one and two steps to either side.
struct Gaussian {
    static constexpr int passes = 4;
    static constexpr std::array weights{0.250301F, 0.221461F, 0.153388F};

    [[nodiscard]] static float step(float strength, float scale) { return strength * scale / passes; }
};

inline constexpr int max_dot_samples = 8;

/// Samples along each side of a pixel. When scaled down, the dots are smaller than a pixel, and one sample would show
/// moiré.
[[nodiscard]] inline int dot_samples(float scale) {
    return static_cast<int>(std::clamp<float>(std::round(1 / scale), 1, max_dot_samples));
}

struct GlitchBand {
    float bottom = 0;
    float shift = 0;
};

/// Avoids the standard distributions and `std::shuffle`, whose results differ between libraries.
[[nodiscard]] inline std::array<GlitchBand, 5> glitch_bands(std::uint32_t seed, float height, float scale) {
    std::mt19937 engine{seed};
    const auto uniform = [&] { return static_cast<float>(engine() >> 8) / (1 << 24); };
    std::array<float, 5> shares{};
    float rest = 1;
    for (float& share : std::span{shares}.first<4>()) {
        share = std::max(std::sqrt(0.2F) * rest * uniform(), 1.0F / 64);
        rest -= share;
    }
    shares.back() = rest;
    for (std::size_t i = shares.size() - 1; i > 0; --i) std::swap(shares[i], shares[engine() % (i + 1)]);

    std::array<GlitchBand, 5> bands;
    float bottom = 0;
    for (std::size_t i = 0; i < bands.size(); ++i) {
        bottom += shares[i] * height;
        bands[i] = {bottom, 100 * scale * (2 * uniform() - 1)};
    }
    return bands;
}

}  // namespace kineo::detail::effects
