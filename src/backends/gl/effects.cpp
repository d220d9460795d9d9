#include <algorithm>
#include <cmath>
#include <numbers>

#include "backends/gl/effect_shaders.hpp"
#include "backends/gl/passes.hpp"
#include "draw/extent.hpp"
#include "raster/effects/glitch_bands.hpp"

namespace kineo::detail::opengl {
namespace {

/// Where each band ends and how far it is shifted.
std::array<Vec4, 5> bands_of(std::uint32_t seed, float height, float scale) {
    std::array<Vec4, 5> bands{};
    float bottom = 0;
    std::ranges::transform(effects::glitch_bands(seed), bands.begin(), [&](const effects::GlitchBand& band) {
        bottom += band.height * height;
        return Vec4{bottom, 100 * scale * band.shift};
    });
    return bands;
}

/// Takes one picture through its effects.
class EffectChain {
public:
    EffectChain(Device& device, const Picture& content, const LayerEffects& layer)
        : device_{device},
          layer_{bounded(layer)},
          size_{content.size},
          picture_{device.pass(shaders::to_fine, {content})} {}

    Picture run() {
        if (has_adjustment(effects_)) adjust();
        if (has_bevel(effects_)) bevel();
        if (effects_.godray_film != 0) godray_film();
        if (has_bloom(effects_)) bloom();
        if (effects_.old_film != 0) apply(shaders::old_film, {{"scale", scale_}});
        if (effects_.glitch_film != 0) glitch_film();
        if (effects_.dot_film != 0) dot_film();
        if (effects_.rgb_film != 0) apply(shaders::rgb_film, {{"scale", scale_}});
        if (effects_.blur != 0) blur();
        if (has_shockwave(effects_)) apply(shaders::shockwave, {{"scale", scale_}, {"progress", effects_.shockwave}});
        if (has_radius_alpha(effects_)) apply(shaders::radius_alpha, {{"radius", effects_.radius_alpha}});
        if (effects_.reflection_film != 0) apply(shaders::reflection_film, {{"scale", scale_}});
        return picture_;
    }

private:
    void apply(const Shader& shader, Uniforms uniforms) { picture_ = device_.pass(shader, {picture_}, uniforms); }
    void apply(const Shader& shader, const Picture& other, Uniforms uniforms) {
        picture_ = device_.pass(shader, {picture_, other}, uniforms);
    }

    /// Each read is an offset and a weight.
    Picture summed(const Picture& picture, std::span<const Vec4> reads) {
        return device_.pass(shaders::weighted_reads, {picture},
                            {{"reads", reads}, {"read_count", static_cast<int>(reads.size())}});
    }

    void adjust() {
        const float gain = effects_.brightness / 255;
        apply(shaders::adjust,
              {{"exponent", 1 / std::max(effects_.gamma, 0.0001F)},
               {"saturation", effects_.saturation},
               {"contrast", effects_.contrast},
               {"tint", Vec4{effects_.color_red * gain, effects_.color_green * gain, effects_.color_blue * gain}}});
    }

    Picture smeared(Vec2 span) {
        constexpr int steps = 10;
        constexpr float share = 1.0F / (steps + 1);
        std::array<Vec4, steps + 1> reads{};
        for (int i = 0; i < steps; ++i) {
            const Vec2 offset = span * (0.5F - static_cast<float>(i) / steps);
            reads[i] = {offset.x, offset.y, share};
        }
        reads.back() = {0, 0, share};
        return summed(picture_, reads);
    }

    void bevel() {
        const double angle = effects_.bevel_rotation * std::numbers::pi / 180;
        const Vec2 direction{static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
        const Vec2 depth = direction * (effects_.bevel_thickness * scale_);
        const float softness = std::min(effects_.bevel_softness, 1.0F);
        const auto unit = [](float level) { return std::clamp(std::floor(level) / 255, 0.0F, 1.0F); };
        apply(shaders::bevel, softness > 0 ? smeared(depth * softness) : picture_,
              {{"depth", depth},
               {"strength", effects_.bevel},
               {"light", Vec4{unit(effects_.bevel_red), unit(effects_.bevel_green), unit(effects_.bevel_blue)}}});
    }

    void godray_film() {
        constexpr float cos_30 = std::numbers::sqrt3_v<float> / 2;
        constexpr float tan_30 = std::numbers::inv_sqrt3_v<float>;
        constexpr int table_width = 256;
        // The finest octave has 85 cells to a width, so a narrow picture needs several entries for a pixel.
        const auto density = static_cast<float>(std::clamp(1024 / size_.width, 1, 8));
        const auto [width, height] = extent_of(size_);
        const int entries = static_cast<int>((width + height * tan_30) * density) + 2;
        const Picture table = device_.make({table_width, entries / table_width + 1}, Depth::fine, shaders::ray_table,
                                           {}, {{"spacing", cos_30 / (density * width)}});
        apply(shaders::godray_film, table,
              {{"entries_per_pixel", Vec2{1, tan_30} * density}, {"table_width", table_width}});
    }

    /// Kawase's blur of the highlights: each pass is the mean of four diagonal reads.
    Picture glow() {
        Picture light = device_.pass(shaders::highlights, {picture_}, {{"threshold", effects_.bloom_threshold}});
        for (const float part : {1.0F, 0.75F, 0.5F, 0.25F}) {
            const float d = (0.5F + effects_.bloom_blur * part) * scale_;
            light =
                summed(light, std::array<Vec4, 4>{{{-d, -d, 0.25F}, {d, -d, 0.25F}, {-d, d, 0.25F}, {d, d, 0.25F}}});
            if (effects_.bloom_blur == 0) break;
        }
        return light;
    }

    void bloom() {
        apply(shaders::bloom, effects_.bloom != 0 ? glow() : picture_,
              {{"brightness", effects_.bloom_brightness}, {"gain", effects_.bloom}});
    }

    void glitch_film() {
        const std::array<Vec4, 5> bands = bands_of(layer_.seed, extent_of(size_).y, scale_);
        apply(shaders::glitch_film, {{"bands", std::span<const Vec4>{bands}}});
    }

    void dot_film() {
        // Reduced, the dots are too fine for one sample a pixel, which would show moiré in place of their average.
        const int samples = static_cast<int>(std::clamp(std::round(1 / scale_), 1.0F, 8.0F));
        apply(shaders::dot_film, {{"scale", scale_}, {"samples", samples}});
    }

    void blur() {
        constexpr int passes = 4;
        const float step = effects_.blur * scale_ / 4;
        for (const auto [x, y] : {Vec2{step, 0}, Vec2{0, step}}) {
            const std::array<Vec4, 5> reads{{{-2 * x, -2 * y, 0.153388F},
                                             {-x, -y, 0.221461F},
                                             {0, 0, 0.250301F},
                                             {x, y, 0.221461F},
                                             {2 * x, 2 * y, 0.153388F}}};
            for (int pass = 0; pass < passes; ++pass) picture_ = summed(picture_, reads);
        }
    }

    Device& device_;
    const LayerEffects layer_;
    const Effects& effects_ = layer_.effects;
    const float scale_ = layer_.scale;
    const Size size_;
    Picture picture_;
};

}  // namespace

Picture with_effects(Device& device, const Picture& content, const LayerEffects& effects) {
    return EffectChain{device, content, effects}.run();
}

}  // namespace kineo::detail::opengl
