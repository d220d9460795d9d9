#include <cmath>
#include <limits>

#include "capi/objects.hpp"

using namespace kineo;
using namespace kineo::capi;

namespace {

template <class Body>
kineo_status with_animator(kineo_world world, kineo_sprite sprite, Body body) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) -> kineo_status {
        const Animator* animator = owner.animator(id);
        return animator != nullptr ? body(owner, id, *animator) : fail(KINEO_REFUSED, "the sprite has no graph");
    });
}

/// `set` is given the parameter's present value, and returns whether it took the new one.
template <class Set>
kineo_status change_parameter(kineo_world world, kineo_sprite sprite, const char* parameter, Set set) {
    return with_animator(world, sprite, [&](World& owner, SpriteId id, const Animator& animator) -> kineo_status {
        const ParameterValue* present = animator.get(text(parameter, "parameter"));
        if (present == nullptr) return not_found("parameter", parameter);
        if (set(owner, id, *present)) return KINEO_OK;
        return fail(KINEO_BAD_ARGUMENT,
                    std::string{"the parameter \""}.append(parameter) + "\" cannot take that value");
    });
}

/// The number as the type that a parameter holds, if that loses nothing.
ParameterValue number_like(const ParameterValue& present, double value) {
    if (std::holds_alternative<bool>(present) && (value == 0 || value == 1)) return value == 1;
    const bool is_whole = std::trunc(value) == value && std::abs(value) <= std::numeric_limits<int>::max();
    if (std::holds_alternative<int>(present) && is_whole) return static_cast<int>(value);
    return value;
}

}  // namespace

kineo_status kineo_sprite_set_graph(kineo_world world, kineo_sprite sprite, kineo_graph graph) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) {
        owner.set_animator(id, graph != nullptr ? Animator{object<GraphObject>(graph).graph} : Animator{});
    });
}

kineo_status kineo_sprite_set_number(kineo_world world, kineo_sprite sprite, const char* parameter, double value) {
    return change_parameter(world, sprite, parameter, [&](World& owner, SpriteId id, const ParameterValue& present) {
        return owner.set_parameter(id, parameter, number_like(present, value));
    });
}

kineo_status kineo_sprite_set_text(kineo_world world, kineo_sprite sprite, const char* parameter, const char* value) {
    return change_parameter(world, sprite, parameter, [&](World& owner, SpriteId id, const ParameterValue&) {
        return owner.set_parameter(id, parameter, std::string{text(value, "value")});
    });
}

kineo_status kineo_sprite_face(kineo_world world, kineo_sprite sprite, const char* parameter, float x, float y) {
    return change_parameter(world, sprite, parameter, [&](World& owner, SpriteId id, const ParameterValue&) {
        return owner.face(id, parameter, {x, object<WorldObject>(world).y_axis == YAxis::up ? -y : y});
    });
}

kineo_status kineo_sprite_fire(kineo_world world, kineo_sprite sprite, const char* trigger) {
    return change_parameter(world, sprite, trigger,
                            [&](World& owner, SpriteId id, const ParameterValue&) { return owner.fire(id, trigger); });
}

kineo_status kineo_sprite_request(kineo_world world, kineo_sprite sprite, const char* state) {
    return with_animator(world, sprite, [&](World& owner, SpriteId id, const Animator& animator) -> kineo_status {
        if (animator.graph().find(text(state, "state")) == nullptr) return not_found("state", state);
        if (owner.request(id, state)) return KINEO_OK;
        return fail(KINEO_REFUSED, std::string{"no transition allows a request for \""}.append(state) + "\" now");
    });
}

kineo_status kineo_sprite_get_state(kineo_world world, kineo_sprite sprite, const char** state) {
    return with_animator(world, sprite, [&](World&, SpriteId, const Animator& animator) -> kineo_status {
        const char*& result = output(state, "state");
        result = object<WorldObject>(world).state.assign(animator.state()).c_str();
        return KINEO_OK;
    });
}
