#pragma once

#include <cstdint>
#include <vector>

#include "kineo/model/time.hpp"
#include "kineo/skeleton/skeleton_pose.hpp"

namespace kineo {

namespace detail {

struct Spring {
    float offset = 0;
    float velocity = 0;
    float change = 0;  ///< Of the offset, over the latest run that took steps.

    friend bool operator==(const Spring&, const Spring&) = default;
};

/// What one physics constraint remembers.
struct PhysicsBody {
    Spring x{};
    Spring y{};
    Spring turn{};
    Spring stretch{};

    // Of the last run: the bone's origin before and after it, and its tip, from that origin, after it.
    Vec2 found{};
    Vec2 left{};
    Vec2 tip{};

    bool started = false;  ///< `start` is set.
    bool has_run = false;
    Flicks start{};
    Flicks last_run{};
    std::int64_t steps = 0;  ///< Taken since `start`.

    friend bool operator==(const PhysicsBody&, const PhysicsBody&) = default;
};

}  // namespace detail

/// The springs of one character's physics constraints: a value that copies. A `SkeletonPlayer` has one and steps it.
struct PhysicsState {
    std::vector<detail::PhysicsBody> bodies{};  ///< For each constraint, from the first step on.

    /// Puts the springs at rest, as after a teleport.
    void reset();
    void reset(ConstraintId constraint);
    /// Makes the springs feel that the whole skeleton has moved by `offset`, in its own space.
    void move(Vec2 offset);

    friend bool operator==(const PhysicsState&, const PhysicsState&) = default;
};

/// Solves the pose, with physics run on from its last step to the time `now`, and keeps that as a step. The first only
/// starts the springs. Results depend on when the steps are, so take them at fixed times.
void step_physics(SkeletonPose& pose, PhysicsState& physics, Flicks now);

/// Gives the pose that `step_physics` would, without taking the step.
void solve(SkeletonPose& pose, const PhysicsState& physics, Flicks now);

}  // namespace kineo
