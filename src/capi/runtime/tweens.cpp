#include <bit>
#include <cmath>

#include "capi/objects.hpp"

using namespace kineo;
using namespace kineo::capi;

namespace {

Property to_property(kineo_property property) { return enumerator(property, Property::reflection_film, "property"); }

/// Rejects a step that `add_step` cannot take.
Ease checked_ease(const kineo_step& step) {
    if (step.kind < KINEO_STEP_TO || step.kind > KINEO_STEP_WAIT) reject_argument("kind", "is no KINEO_STEP_ value");
    to_property(step.property);
    const std::optional<Ease> ease = step.ease != nullptr ? parse_ease(step.ease) : Ease{};
    if (!ease) reject(KINEO_NOT_FOUND, std::string{"there is no ease \""}.append(step.ease) + '"');
    return *ease;
}

void add_step(TweenChain& chain, const kineo_step& step, const Ease& ease) {
    const auto property = static_cast<Property>(step.property);
    const auto point = std::bit_cast<Vec2>(step.point);
    const auto color = std::bit_cast<Color>(step.color);
    switch (step.kind) {
        case KINEO_STEP_TO: chain.to(property, step.value, step.duration, ease); break;
        case KINEO_STEP_BY: chain.by(property, step.value, step.duration, ease); break;
        case KINEO_STEP_FROM: chain.from(property, step.value, step.duration, ease); break;
        case KINEO_STEP_SHAKE: chain.shake(property, step.value, step.duration); break;
        case KINEO_STEP_PUNCH: chain.punch(property, step.value, step.duration); break;
        case KINEO_STEP_MOVE_TO: chain.move_to(point, step.duration, ease); break;
        case KINEO_STEP_MOVE_BY: chain.move_by(point, step.duration, ease); break;
        case KINEO_STEP_TINT_TO: chain.tint_to(color, step.duration, ease); break;
        case KINEO_STEP_FLASH: chain.flash(color, step.duration, ease); break;
        default: chain.then().delay(step.duration);
    }
}

}  // namespace

kineo_status kineo_sprite_start_steps(kineo_world world, kineo_sprite sprite, const kineo_step* steps, size_t count,
                                      const kineo_tween_options* options, uint32_t* run) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) -> kineo_status {
        // A chain starts when it is destroyed, so all that can be rejected comes first.
        const kineo_tween_options given = read_sized(options, "options");
        const std::uint16_t repeat = to_repeat(given.repeat);
        std::vector<Ease> eases;
        for (const kineo_step& step : array(steps, count, "steps")) eases.push_back(checked_ease(step));

        TweenChain chain = owner.tween(id);
        for (std::size_t i = 0; i < count; ++i) add_step(chain, steps[i], eases[i]);
        if (given.loop != 0) chain.loop();
        if (repeat > 0) chain.repeat(repeat);
        if (given.ping_pong != 0) chain.yoyo();
        if (given.tag != nullptr) chain.tag(given.tag);
        const TweenId started = chain.start();
        if (run != nullptr) *run = static_cast<std::uint32_t>(started);
        return started != TweenId::none ? KINEO_OK : fail(KINEO_BAD_ARGUMENT, std::string{chain.error()});
    });
}

kineo_status kineo_sprite_start_tween(kineo_world world, kineo_sprite sprite, kineo_tween tween,
                                      const kineo_tween_options* options, uint32_t* run) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) {
        const kineo_tween_options given = read_sized(options, "options");
        if (given.tag != nullptr) reject_argument("tag", "is only for steps");
        const TweenId started = owner.start_tween(
            id, object<TweenObject>(tween).tween,
            {.loop = given.loop != 0, .repeat = to_repeat(given.repeat), .ping_pong = given.ping_pong != 0});
        if (run != nullptr) *run = static_cast<std::uint32_t>(started);
    });
}

kineo_status kineo_sprite_end_tween(kineo_world world, kineo_sprite sprite, uint32_t run, kineo_bool finish) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) -> kineo_status {
        if (run == 0) {
            finish != 0 ? owner.finish_tweens(id) : owner.cancel_tweens(id);
            return KINEO_OK;
        }
        const bool ended = finish != 0 ? owner.finish_tween(id, TweenId{run}) : owner.cancel_tween(id, TweenId{run});
        return ended ? KINEO_OK : fail(KINEO_NOT_FOUND, "the run is over");
    });
}

kineo_status kineo_sprite_set_property(kineo_world world, kineo_sprite sprite, kineo_property property, float value) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) {
        if (!std::isfinite(value)) reject_argument("value", "is not finite");
        Properties properties = owner.properties(id).value_or(Properties{});
        properties[to_property(property)] = value;
        owner.set_properties(id, properties);
    });
}

kineo_status kineo_sprite_get_property(kineo_world world, kineo_sprite sprite, kineo_property property, float* value) {
    return with_sprite(world, sprite, [&](const World& owner, SpriteId id) {
        required(value, "value") = owner.properties(id).value_or(Properties{})[to_property(property)];
    });
}
