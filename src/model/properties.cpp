#include "kineo/model/properties.hpp"

#include <array>

namespace kineo {
namespace {

constexpr std::array effect_members{&Effects::gamma,
                                    &Effects::saturation,
                                    &Effects::contrast,
                                    &Effects::brightness,
                                    &Effects::color_red,
                                    &Effects::color_green,
                                    &Effects::color_blue,
                                    &Effects::bevel,
                                    &Effects::bevel_thickness,
                                    &Effects::bevel_rotation,
                                    &Effects::bevel_softness,
                                    &Effects::bevel_red,
                                    &Effects::bevel_green,
                                    &Effects::bevel_blue,
                                    &Effects::godray_film,
                                    &Effects::bloom,
                                    &Effects::bloom_brightness,
                                    &Effects::bloom_blur,
                                    &Effects::bloom_threshold,
                                    &Effects::old_film,
                                    &Effects::glitch_film,
                                    &Effects::dot_film,
                                    &Effects::rgb_film,
                                    &Effects::blur,
                                    &Effects::shockwave,
                                    &Effects::radius_alpha,
                                    &Effects::reflection_film};
constexpr auto first_effect = static_cast<std::size_t>(Property::gamma);
static_assert(first_effect + effect_members.size() == property_count);

auto& member(auto& properties, Property property) {
    switch (property) {
        case Property::x: return properties.position.x;
        case Property::y: return properties.position.y;
        case Property::scale_x: return properties.scale.x;
        case Property::scale_y: return properties.scale.y;
        case Property::rotation: return properties.rotation;
        case Property::alpha: return properties.alpha;
        default: return properties.effects.*effect_members[static_cast<std::size_t>(property) - first_effect];
    }
}

}  // namespace

float& Properties::operator[](Property property) { return member(*this, property); }
float Properties::operator[](Property property) const { return member(*this, property); }

Affine Properties::applied_to(const Affine& resting) const {
    return Transform{Vec2{resting.tx, resting.ty} + position, rotation, scale}.matrix() *
           Affine{resting.a, resting.b, resting.c, resting.d, 0, 0};
}

Properties pivoted(Properties properties, Vec2 pivot) {
    const Affine about_origin = Transform{.rotation = properties.rotation, .scale = properties.scale}.matrix();
    properties.position = properties.position + (pivot - about_origin * pivot);
    return properties;
}

}  // namespace kineo
