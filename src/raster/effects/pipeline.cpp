#include "raster/effects/pipeline.hpp"

#include "draw/extent.hpp"
#include "raster/effects/kernels.hpp"
#include "raster/effects/passes.hpp"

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

void Pipeline::draw(const Canvas& content, const LayerEffects& effects, const Paint& paint, Canvas& target, int left,
                    int top) {
    split(content, picture_.planes);
    apply(bounded(effects), picture_);
    if (paint.color != ColorTransform{}) recolor(picture_, paint.color);
    blend_planes(picture_.planes, paint.blend, target, left, top);
}

}  // namespace kineo::detail::effects
