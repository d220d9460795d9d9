#include "render/cpu/effects/pipeline.hpp"

#include "draw/active_effects.hpp"
#include "render/cpu/effects/passes.hpp"
#include "render/cpu/plane_kernels.hpp"

namespace kineo::detail::effects {
namespace {

void apply(Effect effect, const LayerEffects& layer, FloatImage& image) {
    const Effects& effects = layer.effects;
    switch (effect) {
        case Effect::adjustment: return adjust(image, effects);
        case Effect::bevel: return bevel(image, effects);
        case Effect::godray_film: return godray_film(image);
        case Effect::bloom: return bloom(image, effects);
        case Effect::old_film: return old_film(image);
        case Effect::glitch_film: return glitch_film(image, layer.seed);
        case Effect::dot_film: return dot_film(image);
        case Effect::rgb_film: return rgb_film(image);
        case Effect::blur: return blur(image, effects.blur);
        case Effect::shockwave: return shockwave(image, effects.shockwave);
        case Effect::radius_alpha: return radius_alpha(image, effects.radius_alpha);
        case Effect::reflection_film: return reflection_film(image);
    }
}

double work_per_pixel(Effect effect, float scale) {
    switch (effect) {
        case Effect::rgb_film:
        case Effect::reflection_film: return 2;
        case Effect::godray_film:
        case Effect::glitch_film:
        case Effect::radius_alpha: return 3;
        case Effect::old_film: return 4;
        case Effect::adjustment:
        case Effect::bevel: return 8;
        case Effect::bloom:
        case Effect::shockwave: return 10;
        case Effect::blur: return 14;
        case Effect::dot_film: return 3 + 2 * dot_samples(scale) * dot_samples(scale);
    }
    return 0;
}

}  // namespace

double work(const LayerEffects& layer, Size size) {
    const LayerEffects safe = bounded(layer);
    const auto pixels = static_cast<double>(pixel_count(in_whole_strips(size)));
    double total =
        is_on(Effect::godray_film, safe.effects) ? work_per_ray * static_cast<double>(RayTable{size}.entries) : 0;
    for (const Effect effect : effect_order) {
        if (is_on(effect, safe.effects)) total += work_per_pixel(effect, safe.scale) * pixels;
    }
    return total;
}

void draw(FloatImage& image, const LayerEffects& effects, const Paint& paint, const Bitmap& target) {
    const LayerEffects safe = bounded(effects);
    image.scale = safe.scale;
    for (const Effect effect : effect_order) {
        if (is_on(effect, safe.effects)) apply(effect, safe, image);
    }
    if (paint.color != ColorTransform{}) recolor(image, paint.color);
    image.each_row([&](int y) { blend_row(image.planes, y, paint.blend, target.row(y)); });
}

}  // namespace kineo::detail::effects
