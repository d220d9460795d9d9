#include <algorithm>

#include "skeleton/solve/constraints.hpp"

namespace kineo::detail::solving {
namespace {

/// Steps that were missed, while a constraint was off, fall due together up to this many.
constexpr std::int64_t most_steps_at_once = 3600;

/// A time counted in a constraint's steps.
struct StepCount {
    StepCount(Flicks time, std::uint32_t steps_per_second) {
        constexpr std::int64_t second = Flicks::period::den;
        const std::int64_t flicks = std::max(time, Flicks{}).count();
        const std::int64_t within_second = flicks % second * steps_per_second;
        whole = flicks / second * steps_per_second + within_second / second;
        until_next = 1 - static_cast<float>(within_second % second) / static_cast<float>(second);
    }

    std::int64_t whole;
    float until_next;  ///< As a fraction of a step.
};

/// One run of a physics constraint, after its first.
class SpringRun {
public:
    SpringRun(const ConstraintValues& values, const PhysicsSettings& settings, PhysicsBody& body, Flicks now)
        : values_{values},
          settings_{settings},
          body_{body},
          step_time_{1 / static_cast<float>(settings.steps_per_second)},
          damping_{portable::power(values.damping, 60 / static_cast<float>(settings.steps_per_second))} {
        const StepCount due{std::max(now, body.last_run) - body.start, settings.steps_per_second};
        if (settings.interpolates) {
            lag_ = due.until_next;
            last_lag_ = StepCount{body.last_run - body.start, settings.steps_per_second}.until_next;
        }
        time_passed_ = now > body.last_run;
        if (!time_passed_) return;
        steps_ = std::min(due.whole - body.steps, most_steps_at_once);
        limit_ = std::abs(settings.limit) * static_cast<float>(to_seconds(now - body.last_run));
        body.steps = due.whole;
    }

    void apply(Affine& bone, float bone_length) {
        const Vec2 force = Vec2{values_.wind, values_.gravity} * settings_.reference_scale;
        if (settings_.x > 0) bone.tx += settings_.x * slide(body_.x, body_.found.x - bone.tx, force.x);
        if (settings_.y > 0) bone.ty += settings_.y * slide(body_.y, body_.found.y - bone.ty, force.y);
        if (!turns() && !stretches()) return;

        if (time_passed_) swing(bone, bone_length);
        if (turns()) {
            const float angle = shown(body_.turn);
            set_x_axis(bone, rotated(x_axis(bone), direction((settings_.rotation + settings_.shear_x) * angle)));
            set_y_axis(bone, rotated(y_axis(bone), direction(settings_.rotation * angle)));
        }
        if (stretches()) {
            const float factor = 1 + settings_.scale_x * shown(body_.stretch);
            set_x_axis(bone, x_axis(bone) * factor);
            set_y_axis(bone, y_axis(bone) * y_factor(factor));
        }
    }

private:
    [[nodiscard]] bool turns() const { return settings_.rotation > 0 || settings_.shear_x > 0; }
    [[nodiscard]] bool stretches() const { return settings_.scale_x > 0; }
    [[nodiscard]] float limited(float distance) const { return std::clamp(distance, -limit_, limit_); }
    [[nodiscard]] float shown(const Spring& spring) const {
        return (spring.offset - spring.change * lag_) * values_.mix;
    }

    [[nodiscard]] float y_factor(float x_factor) const {
        if (settings_.stretch_y == StretchY::none) return 1;
        if (settings_.stretch_y == StretchY::uniform) return x_factor;
        const float size = std::abs(x_factor);
        return size < 0.7F ? 4 - 3.67347F * size : 1 / size;
    }

    void step(Spring& spring, float force) const {
        spring.velocity += (force - values_.strength * spring.offset) * step_time_ / values_.mass;
        spring.offset += spring.velocity * step_time_;
        spring.velocity *= damping_;
    }

    /// Runs the spring of one coordinate, and returns what it shows.
    float slide(Spring& spring, float left_behind, float force) const {
        spring.offset += limited(left_behind * values_.inertia);
        const float before = spring.offset;
        for (std::int64_t i = 0; i < steps_; ++i) step(spring, force);
        if (steps_ > 0) spring.change = spring.offset - before;
        return shown(spring);
    }

    /// Runs the springs that turn and stretch the bone.
    void swing(const Affine& bone, float bone_length) {
        Spring& twist = body_.turn;
        Spring& stretch = body_.stretch;
        const Vec2 left_behind{limited(body_.left.x - bone.tx), limited(body_.left.y - bone.ty)};
        const float rest_angle = angle_of(x_axis(bone));
        const float gain = (settings_.rotation + settings_.shear_x) * values_.mix;
        const auto angle = [&](float lag) { return rest_angle + gain * (twist.offset - twist.change * lag); };

        if (turns()) twist.offset += values_.inertia * wrap_angle(angle_of(left_behind + body_.tip) - angle(last_lag_));
        Vec2 heading = direction(angle(last_lag_));
        const float reach = bone_length * length(x_axis(bone)) - (turns() ? 0 : stretch.change * last_lag_);
        if (stretches() && reach > 0) stretch.offset += values_.inertia * dot(left_behind, heading) / reach;
        if (steps_ <= 0) return;

        const Vec2 force{values_.wind, values_.gravity};
        const Vec2 before{twist.offset, stretch.offset};
        for (std::int64_t i = 0; i < steps_; ++i) {
            if (i > 0) heading = direction(angle(0));
            if (stretches()) step(stretch, dot(heading, force));
            if (turns()) step(twist, cross(heading, force) * bone_length / settings_.reference_scale);
        }
        twist.change = twist.offset - before.x;
        stretch.change = stretch.offset - before.y;
    }

    const ConstraintValues& values_;
    const PhysicsSettings& settings_;
    PhysicsBody& body_;
    float step_time_;
    float damping_;  ///< For one step.
    bool time_passed_ = false;
    std::int64_t steps_ = 0;
    float limit_ = 0;
    // How much of its latest change a spring does not yet show: now, and at the last run.
    float lag_ = 0;
    float last_lag_ = 0;
};

bool is_finite(const PhysicsBody& body) {
    float sum = dot(body.found, {1, 1}) + dot(body.left, {1, 1}) + dot(body.tip, {1, 1});
    for (const Spring& spring : {body.x, body.y, body.turn, body.stretch})
        sum += spring.offset + spring.velocity + spring.change;
    return std::isfinite(sum);
}

}  // namespace

void run_physics(const ConstraintRun& run, const PhysicsSettings& settings, PhysicsBody& body, Flicks now) {
    if (!body.started) body = {.started = true, .start = now};
    const BoneId id = run.bones[0];
    if (run.values.mix == 0 || !run.tree.active(id)) return;

    const float bone_length = run.tree.skeleton()[id].length;
    Affine bone = run.tree.world(id);
    const Vec2 found = origin(bone);
    if (body.has_run) SpringRun{run.values, settings, body, now}.apply(bone, bone_length);
    body.found = found;
    body.left = origin(bone);
    body.tip = x_axis(bone) * bone_length;
    body.has_run = true;
    body.last_run = now;

    // Springs that are too stiff for their step grow without bound. They start again.
    if (!is_finite(body)) {
        body = {};
        return;
    }
    run.tree.world(id) = bone;
    run.tree.set_world_done(id);
}

}  // namespace kineo::detail::solving
