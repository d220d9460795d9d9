#pragma once

#include <array>
#include <random>
#include <vector>

#include "crowd.hpp"

// The scene of the tween benchmarks, played twice: by a World, and by the loop that one would write without kineo.
// Every object loops one move of x, y and alpha, from a base and a phase of its own, so all are always in flight.
namespace kineo::bench {

struct Tweened {
    float x = 0;
    float y = 0;
    float alpha = 1;
};

struct TweenKey {
    float time = 0;
    Tweened value{};  ///< x and y are added to the base, and alpha multiplies it.
};

inline constexpr std::array<TweenKey, 4> tween_keys{
    {{0, {0, 0, 1}}, {0.4F, {120, -40, 0.25F}}, {1, {-60, 80, 0.75F}}, {1.5F, {0, 0, 1}}}};
inline constexpr float tween_seconds = tween_keys.back().time;

struct TweenMember {
    Tweened base{};
    float phase = 0;  ///< Seconds into the move.
};

inline std::vector<TweenMember> random_tween_crowd(std::size_t size) {
    std::mt19937 random{1};
    std::uniform_real_distribution<float> unit{0, 1};
    std::vector<TweenMember> crowd(size);
    for (TweenMember& member : crowd) {
        member = {{1920 * unit(random), 1080 * unit(random), unit(random)}, tween_seconds * unit(random)};
    }
    return crowd;
}

class KineoTweens {
public:
    explicit KineoTweens(const std::vector<TweenMember>& crowd) {
        TweenBuilder builder{.relative = true};
        builder.calcs[Property::alpha] = Calc::multiply;
        for (const auto& [time, value] : tween_keys) {
            builder.keyframes.push_back(
                {time, {{Property::x, value.x}, {Property::y, value.y}, {Property::alpha, value.alpha}}, ease_in_out});
        }
        const Tween tween = *builder.build();

        // The plain side has no clips to play, so these stand still.
        const Asset asset = crowd_asset();
        for (const auto& [base, phase] : crowd) {
            ids_.push_back(world_.add(asset));
            world_.pause(ids_.back());
            world_.set_properties(ids_.back(), {.position = {base.x, base.y}, .alpha = base.alpha});
            world_.start_tween(ids_.back(), tween, {.loop = true, .offset = phase});
        }
    }

    void tick() { world_.advance(crowd_dt); }

    [[nodiscard]] Tweened value(std::size_t member) const {
        const Properties properties = world_.properties(ids_[member]).value_or(Properties{});
        return {properties.position.x, properties.position.y, properties.alpha};
    }

private:
    World world_;
    std::vector<SpriteId> ids_;
};

class PlainTweens {
public:
    explicit PlainTweens(const std::vector<TweenMember>& crowd) : keys_{tween_keys.begin(), tween_keys.end()} {
        for (const auto& [base, phase] : crowd) objects_.push_back({base, phase, base});
    }

    void tick() {
        const float duration = keys_.back().time;
        for (Object& object : objects_) {
            object.time += crowd_dt;
            if (object.time >= duration) object.time -= duration;
            std::size_t next = 1;
            while (keys_[next].time <= object.time) ++next;
            const TweenKey& from = keys_[next - 1];
            const TweenKey& to = keys_[next];
            const float p = (object.time - from.time) / (to.time - from.time);
            const float eased = p <= 0.5F ? 2 * p * p : 1 - 2 * (1 - p) * (1 - p);
            const auto mix = [&](float a, float b) { return a + (b - a) * eased; };
            object.value = {object.base.x + mix(from.value.x, to.value.x),
                            object.base.y + mix(from.value.y, to.value.y),
                            object.base.alpha * mix(from.value.alpha, to.value.alpha)};
        }
    }

    [[nodiscard]] Tweened value(std::size_t member) const { return objects_[member].value; }

private:
    struct Object {
        Tweened base;
        float time;
        Tweened value;
    };

    std::vector<TweenKey> keys_;
    std::vector<Object> objects_;
};

}  // namespace kineo::bench
