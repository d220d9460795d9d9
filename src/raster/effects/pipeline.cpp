#include "raster/effects/pipeline.hpp"

#include <array>
#include <utility>

#include "draw/extent.hpp"
#include "raster/effects/passes.hpp"
#include "raster/plane_kernels.hpp"

namespace kineo::detail::effects {
namespace {

void apply(const LayerEffects& layer, Picture& picture) {
    const Effects& effects = layer.effects;
    picture.scale = layer.scale;
    if (has_adjustment(effects)) adjust(picture, effects);
    if (has_bevel(effects)) bevel(picture, effects);
    if (effects.godray_film != 0) godray_film(picture);
    if (has_bloom(effects)) bloom(picture, effects);
    if (effects.old_film != 0) old_film(picture);
    if (effects.glitch_film != 0) glitch_film(picture, layer.seed);
    if (effects.dot_film != 0) dot_film(picture);
    if (effects.rgb_film != 0) rgb_film(picture);
    if (effects.blur != 0) blur(picture, effects.blur);
    if (has_shockwave(effects)) shockwave(picture, effects.shockwave);
    if (has_radius_alpha(effects)) radius_alpha(picture, effects.radius_alpha);
    if (effects.reflection_film != 0) reflection_film(picture);
}

}  // namespace

double work(const LayerEffects& layer, Size size) {
    const LayerEffects safe = bounded(layer);
    const Effects& effects = safe.effects;
    const double dots = dot_samples(safe.scale) * dot_samples(safe.scale);
    const std::array<std::pair<bool, double>, 12> per_pixel{{{has_adjustment(effects), 8},
                                                             {has_bevel(effects), 8},
                                                             {effects.godray_film != 0, 3},
                                                             {has_bloom(effects), 10},
                                                             {effects.old_film != 0, 4},
                                                             {effects.glitch_film != 0, 3},
                                                             {effects.dot_film != 0, 3 + 2 * dots},
                                                             {effects.rgb_film != 0, 2},
                                                             {effects.blur != 0, 14},
                                                             {has_shockwave(effects), 10},
                                                             {has_radius_alpha(effects), 3},
                                                             {effects.reflection_film != 0, 2}}};
    constexpr double per_noise_point = 500;
    double total = effects.godray_film != 0 ? per_noise_point * static_cast<double>(godray_points(size)) : 0;
    for (const auto& [is_on, steps] : per_pixel) {
        if (is_on) total += steps * static_cast<double>(pixel_count(in_whole_strips(size)));
    }
    return total;
}

void draw(Picture& picture, const LayerEffects& effects, const Paint& paint, const Bitmap& target) {
    apply(bounded(effects), picture);
    if (paint.color != ColorTransform{}) recolor(picture, paint.color);
    picture.each_row([&](int y) { blend_row(picture.planes, y, paint.blend, target.row(y)); });
}

}  // namespace kineo::detail::effects
