#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "kineo/model/asset_builder.hpp"
#include "kineo/world/world.hpp"

// The scene of the tween benchmarks, played by a World and by a hand-written scalar loop. Every object loops one tween
// of x, y and alpha, from its own base and phase.
namespace kineo::bench {

struct TweenValues {
    float x = 0;
    float y = 0;
    float alpha = 1;
};

struct TweenKey {
    float time = 0;
    TweenValues value{};  ///< x and y are added to the base, and alpha multiplies it.
};

inline constexpr std::array<TweenKey, 4> tween_keys{
    {{0, {0, 0, 1}}, {0.4F, {120, -40, 0.25F}}, {1, {-60, 80, 0.75F}}, {1.5F, {0, 0, 1}}}};
inline constexpr float tween_dt = 1 / 60.F;

struct TweenObject {
    TweenValues base{};
    float phase = 0;  ///< Seconds into the tween.
    float speed = 1;
};

/// Speeds are within `speed_spread` of 1.
inline std::vector<TweenObject> random_tween_objects(std::size_t count, float speed_spread) {
    std::mt19937 random{1};
    std::uniform_real_distribution<float> unit{0, 1};
    std::vector<TweenObject> objects(count);
    for (TweenObject& object : objects) {
        object = {{1920 * unit(random), 1080 * unit(random), unit(random)},
                  tween_keys.back().time * unit(random),
                  1 + speed_spread * (2 * unit(random) - 1)};
    }
    return objects;
}

class KineoTweens {
public:
    explicit KineoTweens(const std::vector<TweenObject>& objects) {
        TweenBuilder builder{.relative = true};
        builder.calcs[Property::alpha] = Calc::multiply;
        for (const auto& [time, value] : tween_keys) {
            builder.keyframes.push_back(
                {time, {{Property::x, value.x}, {Property::y, value.y}, {Property::alpha, value.alpha}}, ease_in_out});
        }
        const Tween tween = *builder.build();

        // The plain side has no clips to play, so these are paused.
        const Asset asset = *AssetBuilder{.clips = {{.frames = {{.duration = std::chrono::seconds{1}}}}}}.build();
        for (const auto& [base, phase, speed] : objects) {
            ids_.push_back(world_.add(asset));
            world_.pause(ids_.back());
            world_.set_properties(ids_.back(), {.position = {base.x, base.y}, .alpha = base.alpha});
            world_.start_tween(ids_.back(), tween, {.loop = true, .speed = speed, .offset = phase});
        }
    }

    void tick() { world_.advance(tween_dt); }

    [[nodiscard]] TweenValues value(std::size_t object) const {
        const Properties properties = world_.properties(ids_[object]).value_or(Properties{});
        return {properties.position.x, properties.position.y, properties.alpha};
    }

private:
    World world_;
    std::vector<SpriteId> ids_;
};

/// Each object caches its current segment, so there is no search or division, and the ease has no branch.
class PlainTweens {
public:
    explicit PlainTweens(const std::vector<TweenObject>& objects) {
        for (std::size_t i = 0; i < segments_.size(); ++i) {
            const TweenValues from = tween_keys[i].value;
            const TweenValues to = tween_keys[i + 1].value;
            const float length = tween_keys[i + 1].time - tween_keys[i].time;
            segments_[i] = {from, {to.x - from.x, to.y - from.y, to.alpha - from.alpha}, length, 1 / length};
        }
        for (const auto& [base, phase, speed] : objects) objects_.push_back({base, base, phase, speed * tween_dt});
    }

    void tick() {
        for (Object& object : objects_) {
            float time = object.time + object.step;
            while (time >= segments_[object.segment].length) {
                time -= segments_[object.segment].length;
                object.segment = (object.segment + 1) % std::uint32_t{tween_keys.size() - 1};
            }
            object.time = time;
            const Segment& segment = segments_[object.segment];
            const float centered = time * segment.rate - 0.5F;
            const float eased = 0.5F + 2 * centered * (1 - std::abs(centered));
            object.value = {object.base.x + segment.from.x + segment.change.x * eased,
                            object.base.y + segment.from.y + segment.change.y * eased,
                            object.base.alpha * (segment.from.alpha + segment.change.alpha * eased)};
        }
    }

    [[nodiscard]] TweenValues value(std::size_t object) const { return objects_[object].value; }

private:
    struct Segment {
        TweenValues from;
        TweenValues change;
        float length = 0;
        float rate = 0;
    };

    struct Object {
        TweenValues base;
        TweenValues value;
        float time = 0;  ///< Into the segment.
        float step = 0;
        std::uint32_t segment = 0;
    };

    std::array<Segment, tween_keys.size() - 1> segments_;
    std::vector<Object> objects_;
};

}  // namespace kineo::bench
