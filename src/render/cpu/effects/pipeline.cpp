#include "render/cpu/effects/pipeline.hpp"

#include "draw/active_effects.hpp"
#include "render/cpu/effects/passes.hpp"
#include "render/cpu/plane_kernels.hpp"

namespace kineo::detail::effects {
namespace {

void apply(Effect effect, const LayerEffects& layer, Picture& picture) {
    const Effects& effects = layer.effects;
    switch (effect) {
        case Effect::adjustment: return adjust(picture, effects);
        case Effect::bevel: return bevel(picture, effects);
        case Effect::godray_film: return godray_film(picture);
        case Effect::bloom: return bloom(picture, effects);
        case Effect::old_film: return old_film(picture);
        case Effect::glitch_film: return glitch_film(picture, layer.seed);
        case Effect::dot_film: return dot_film(picture);
        case Effect::rgb_film: return rgb_film(picture);
        case Effect::blur: return blur(picture, effects.blur);
        case Effect::shockwave: return shockwave(picture, effects.shockwave);
        case Effect::radius_alpha: return radius_alpha(picture, effects.radius_alpha);
        case Effect::reflection_film: return reflection_film(picture);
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

void draw(Picture& picture, const LayerEffects& effects, const Paint& paint, const Bitmap& target) {
    const LayerEffects safe = bounded(effects);
    picture.scale = safe.scale;
    for (const Effect effect : effect_order) {
        if (is_on(effect, safe.effects)) apply(effect, safe, picture);
    }
    if (paint.color != ColorTransform{}) recolor(picture, paint.color);
    picture.each_row([&](int y) { blend_row(picture.planes, y, paint.blend, target.row(y)); });
}

}  // namespace kineo::detail::effects
