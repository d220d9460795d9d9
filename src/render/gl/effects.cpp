#include <algorithm>

#include "draw/active_effects.hpp"
#include "render/effect_params.hpp"
#include "render/gl/effect_shaders.hpp"
#include "render/gl/passes.hpp"

namespace kineo::detail::opengl {
namespace {

Vec4 as_vector(const std::array<float, 3>& color) { return {color[0], color[1], color[2]}; }

/// Applies a layer's effects in order.
class EffectChain {
public:
    EffectChain(Device& device, const RenderTexture& content, const LayerEffects& layer)
        : device_{device},
          layer_{bounded(layer)},
          size_{content.size},
          image_{device.pass(shaders::to_rgba16, {content})} {}

    RenderTexture run() {
        for (const Effect effect : effect_order) {
            if (is_on(effect, effects_)) apply(effect);
        }
        return image_;
    }

private:
    void apply(Effect effect) {
        switch (effect) {
            case Effect::adjustment: return adjust();
            case Effect::bevel: return bevel();
            case Effect::godray_film: return godray_film();
            case Effect::bloom: return bloom();
            case Effect::old_film: return apply(shaders::old_film, {{"scale", scale_}});
            case Effect::glitch_film: return glitch_film();
            case Effect::dot_film:
                return apply(shaders::dot_film, {{"scale", scale_}, {"samples", effects::dot_samples(scale_)}});
            case Effect::rgb_film: return apply(shaders::rgb_film, {{"scale", scale_}});
            case Effect::blur: return blur();
            case Effect::shockwave:
                return apply(shaders::shockwave, {{"scale", scale_}, {"progress", effects_.shockwave}});
            case Effect::radius_alpha: return apply(shaders::radius_alpha, {{"radius", effects_.radius_alpha}});
            case Effect::reflection_film: return apply(shaders::reflection_film, {{"scale", scale_}});
        }
    }

    void apply(const Shader& shader, Uniforms uniforms) { image_ = device_.pass(shader, {image_}, uniforms); }
    void apply(const Shader& shader, const RenderTexture& other, Uniforms uniforms) {
        image_ = device_.pass(shader, {image_, other}, uniforms);
    }

    /// Each read is an offset and a weight.
    RenderTexture weighted_sum(const RenderTexture& image, std::span<const Vec4> reads) {
        return device_.pass(shaders::weighted_reads, {image},
                            {{"reads", reads}, {"read_count", static_cast<int>(reads.size())}});
    }

    void adjust() {
        const effects::AdjustmentParams params{effects_};
        apply(shaders::adjust, {{"exponent", params.exponent},
                                {"saturation", effects_.saturation},
                                {"contrast", effects_.contrast},
                                {"tint", as_vector(params.tint)}});
    }

    template <std::size_t count>
    RenderTexture mean_of(const RenderTexture& image, const std::array<Vec2, count>& offsets) {
        std::array<Vec4, count> reads{};
        std::ranges::transform(offsets, reads.begin(),
                               [](Vec2 offset) { return Vec4{offset.x, offset.y, 1.0F / count}; });
        return weighted_sum(image, reads);
    }

    void bevel() {
        const effects::BevelParams params{effects_, scale_};
        apply(shaders::bevel, params.softness > 0 ? mean_of(image_, params.softening_offsets()) : image_,
              {{"depth", params.depth}, {"strength", effects_.bevel}, {"light", as_vector(params.light)}});
    }

    void godray_film() {
        constexpr auto cos_30 = static_cast<float>(effects::RayTable::cos_30);
        constexpr auto tan_30 = static_cast<float>(effects::RayTable::tan_30);
        constexpr int table_width = 256;
        const effects::RayTable layout{size_};
        const auto density = static_cast<float>(layout.per_pixel);
        const RenderTexture table =
            device_.make({table_width, static_cast<int>(layout.entries) / table_width + 1}, gl_rgba16ui,
                         shaders::ray_table, {}, {{"spacing", cos_30 / (density * to_vec2(size_).x)}});
        apply(shaders::godray_film, table,
              {{"entries_per_pixel", Vec2{1, tan_30} * density}, {"table_width", table_width}});
    }

    RenderTexture glow() {
        RenderTexture light = device_.pass(shaders::highlights, {image_}, {{"threshold", effects_.bloom_threshold}});
        effects::each_bloom_pass(effects_.bloom_blur, scale_, [&](float d) {
            light = mean_of(light, std::array<Vec2, 4>{{{-d, -d}, {d, -d}, {-d, d}, {d, d}}});
        });
        return light;
    }

    void bloom() {
        apply(shaders::bloom, effects_.bloom != 0 ? glow() : image_,
              {{"brightness", effects_.bloom_brightness}, {"gain", effects_.bloom}});
    }

    void glitch_film() {
        std::array<Vec4, 5> bands{};
        std::ranges::transform(effects::glitch_bands(layer_.seed, to_vec2(size_).y, scale_), bands.begin(),
                               [](effects::GlitchBand band) { return Vec4{band.bottom, band.shift}; });
        apply(shaders::glitch_film, {{"bands", std::span<const Vec4>{bands}}});
    }

    void blur() {
        const float step = effects::Gaussian::step(effects_.blur, scale_);
        const auto [middle, inner, outer] = effects::Gaussian::weights;
        for (const auto [x, y] : {Vec2{step, 0}, Vec2{0, step}}) {
            const std::array<Vec4, 5> reads{
                {{-2 * x, -2 * y, outer}, {-x, -y, inner}, {0, 0, middle}, {x, y, inner}, {2 * x, 2 * y, outer}}};
            for (int pass = 0; pass < effects::Gaussian::passes; ++pass) image_ = weighted_sum(image_, reads);
        }
    }

    Device& device_;
    const LayerEffects layer_;
    const Effects& effects_ = layer_.effects;
    const float scale_ = layer_.scale;
    const Size size_;
    RenderTexture image_;
};

}  // namespace

RenderTexture with_effects(Device& device, const RenderTexture& content, const LayerEffects& effects) {
    return EffectChain{device, content, effects}.run();
}

}  // namespace kineo::detail::opengl
