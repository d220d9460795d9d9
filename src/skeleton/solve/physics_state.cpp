#include "kineo/skeleton/physics_state.hpp"

#include <algorithm>

#include "model/skeleton_data.hpp"
#include "skeleton/solve/physics_saving.hpp"

namespace kineo {

void PhysicsState::reset() { std::ranges::fill(bodies, detail::PhysicsBody{}); }

void PhysicsState::reset(ConstraintId constraint) {
    if (detail::index(constraint) < bodies.size()) bodies[detail::index(constraint)] = {};
}

void PhysicsState::move(Vec2 offset) {
    for (detail::PhysicsBody& body : bodies) {
        if (!body.has_run) continue;
        body.found = body.found - offset;
        body.left = body.left - offset;
    }
}

namespace detail {
namespace {

template <class Body, class Visit>
void for_each_float(Body& body, const Visit& visit) {
    for (auto* spring : {&body.x, &body.y, &body.turn, &body.stretch}) {
        visit(spring->offset), visit(spring->velocity), visit(spring->change);
    }
    for (auto* point : {&body.found, &body.left, &body.tip}) visit(point->x), visit(point->y);
}

std::int64_t get_physics_count(ByteReader& in) {
    const auto count = in.get<std::int64_t>();
    if (count < 0) in.fail("is damaged");
    return count;
}

}  // namespace

void put_physics(ByteWriter& out, const PhysicsState& physics) {
    out.put(static_cast<std::uint32_t>(physics.bodies.size()));
    for (const PhysicsBody& body : physics.bodies) {
        out.put(static_cast<std::uint8_t>(body.started));
        if (!body.started) continue;
        out.put(static_cast<std::uint8_t>(body.has_run));
        out.put(body.start.count());
        out.put(body.last_run.count());
        out.put(body.steps);
        for_each_float(body, [&](float value) { out.put(value); });
    }
}

PhysicsState get_physics(ByteReader& in) {
    PhysicsState physics;
    for (auto count = in.get<std::uint32_t>(); count > 0 && in.ok(); --count) {
        PhysicsBody& body = physics.bodies.emplace_back();
        body.started = in.get_byte(1) != 0;
        if (!body.started) continue;
        body.has_run = in.get_byte(1) != 0;
        body.start = Flicks{get_physics_count(in)};
        body.last_run = Flicks{get_physics_count(in)};
        body.steps = get_physics_count(in);
        for_each_float(body, [&](float& value) { value = in.get<float>(); });
    }
    return in.ok() ? physics : PhysicsState{};
}

}  // namespace detail
}  // namespace kineo
