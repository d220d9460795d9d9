#include <cmath>
#include <numbers>
#include <vector>

#include "raster/effects/convolution.hpp"
#include "raster/effects/passes.hpp"

namespace kineo::detail::effects {
namespace {

/// The alpha, smeared over `span` about each pixel.
const Plane& smeared_alpha(Picture& picture, Vec2 span) {
    constexpr int reads = 10;
    constexpr float share = 1.0F / (reads + 1);
    Plane& smeared = picture.spare;
    smeared.resize({picture.width(), picture.height()});
    for (int y = 0; y < picture.height(); ++y) {
        const std::span row{smeared.row(y), static_cast<std::size_t>(smeared.width)};
        std::ranges::fill(row, 0.0F);
        add_row(picture.alpha(), y, {}, share, row);
        for (int i = 0; i < reads; ++i) {
            add_row(picture.alpha(), y, span * (0.5F - static_cast<float>(i) / reads), share, row);
        }
    }
    return smeared;
}

/// 1 for each pixel that is lighter than `threshold`, and 0 for the others.
std::vector<std::uint8_t> highlights(const Picture& picture, float threshold) {
    const std::span r{picture.planes[0].values};
    const std::span g{picture.planes[1].values};
    const std::span b{picture.planes[2].values};
    std::vector<std::uint8_t> flags(r.size());
    const std::span lit{flags};
    for (std::size_t i = 0; i < lit.size(); ++i) {
        const float lightness = (std::max(std::max(r[i], g[i]), b[i]) + std::min(std::min(r[i], g[i]), b[i])) / 2;
        lit[i] = lightness > threshold ? 1 : 0;
    }
    return flags;
}

/// Each pass is the mean of four diagonal reads, which is two reads on each axis.
std::vector<Convolution::Pass> kawase_passes(float radius, float scale) {
    std::vector<Convolution::Pass> passes;
    for (const float part : {1.0F, 0.75F, 0.5F, 0.25F}) {
        const float offset = (0.5F + radius * part) * scale;
        passes.push_back({{-offset, 0.5F}, {offset, 0.5F}});
        if (radius == 0) break;
    }
    return passes;
}

}  // namespace

void bevel(Picture& picture, const Effects& effects) {
    const double angle = effects.bevel_rotation * std::numbers::pi / 180;
    const Vec2 direction{static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
    const Vec2 depth = direction * (effects.bevel_thickness * picture.scale);
    const float softness = saturate(effects.bevel_softness);
    const Plane& outline = softness > 0 ? smeared_alpha(picture, depth * softness) : picture.alpha();

    const auto unit = [](float level) { return saturate(std::floor(level) / 255); };
    const std::array light{unit(effects.bevel_red), unit(effects.bevel_green), unit(effects.bevel_blue)};
    std::vector<float> rim(picture.width());
    for (int y = 0; y < picture.height(); ++y) {
        read_row(outline, y, -depth, rim);
        combine(rim, picture.alpha().row(y),
                [strength = effects.bevel](float before, float a) { return saturate((a - before) * strength); });
        for (std::size_t c = 0; c < 3; ++c) {
            combine({picture.planes[c].row(y), rim.size()}, rim.data(),
                    [level = light[c]](float value, float lit) { return mix(value, 1, lit * level); });
        }
    }
}

void bloom(Picture& picture, const Effects& effects) {
    const float brightness = effects.bloom_brightness;
    if (effects.bloom == 0) {
        return shade(picture, [=](Rgba c) { return Rgba{c.r * brightness, c.g * brightness, c.b * brightness, c.a}; });
    }
    const Size size{picture.width(), picture.height()};
    const std::vector<std::uint8_t> lit = highlights(picture, effects.bloom_threshold);
    Convolution spread{kawase_passes(effects.bloom_blur, picture.scale), size};
    Plane& glow = picture.spare;
    glow.resize(size);
    for (Plane& plane : picture.colors()) {
        std::transform(plane.values.begin(), plane.values.end(), lit.begin(), glow.values.begin(),
                       [](float value, std::uint8_t flag) { return value * static_cast<float>(flag); });
        spread.apply(glow);
        combine(plane.values, glow.values.data(), [=, gain = effects.bloom](float value, float light) {
            return saturate(value * brightness + light * gain);
        });
    }
}

void blur(Picture& picture, float strength) {
    const float step = strength * picture.scale / 4;
    const Convolution::Pass pass{
        {-2 * step, 0.153388F}, {-step, 0.221461F}, {0, 0.250301F}, {step, 0.221461F}, {2 * step, 0.153388F}};
    Convolution gaussian{std::vector(4, pass), {picture.width(), picture.height()}};
    for (Plane& plane : picture.planes) gaussian.apply(plane);
}

}  // namespace kineo::detail::effects
