#include "tween/tween_steps.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <random>
#include <utility>

#include "tween/tween_data.hpp"

namespace kineo::detail {
namespace {

using StepKind = TweenStep::Kind;
using StepCurve = KeyframeCurve<KeyValue>;

KeyValue fixed_value(double value) { return {0, value, value}; }
KeyValue plus(const KeyValue& key, double amount) {
    const double offset = std::clamp<double>(key.offset + amount, -largest_value, largest_value);
    return {key.factor, offset, offset};
}

void add_key(StepCurve& curve, Flicks time, const Ease& ease, const KeyValue& value) {
    curve.add(time, ease, {&value, 1});
}

void add_shake_keys(StepCurve& curve, const TweenStep& step) {
    constexpr Flicks swing = Flicks{std::chrono::seconds{1}} / 30;
    const std::int64_t swings = std::clamp<std::int64_t>(step.duration / swing, 3, 1000);
    // The standard fixes this engine's numbers, so a shake is the same everywhere.
    std::minstd_rand random{static_cast<std::uint32_t>(step.property)};
    double side = 1;
    for (std::int64_t i = 1; i < swings; ++i) {
        const double fade = static_cast<double>(swings - i) / static_cast<double>(swings - 1);
        const double reach = 0.5 + static_cast<double>(random() % 1024) / 2048;
        add_key(curve, step.begin + step.duration * i / swings, ease_in_out,
                plus({}, step.value * fade * reach * side));
        // Not every time, or x and y together would shake along one diagonal.
        if (random() % 4 != 0) side = -side;
    }
    add_key(curve, step.begin + step.duration, ease_in_out, {});
}

void add_punch_keys(StepCurve& curve, const TweenStep& step) {
    const auto percent = [&](int share) { return step.begin + step.duration * share / 100; };
    add_key(curve, percent(15), {Curve::quadratic, Easing::out}, plus({}, step.value));
    add_key(curve, percent(45), ease_in_out, plus({}, step.value * -0.35));
    add_key(curve, percent(75), ease_in_out, plus({}, step.value * 0.1));
    add_key(curve, percent(100), ease_in_out, {});
}

/// Holds the track's value until the step begins.
void add_wait_keys(TrackGroup& group, const TweenStep& step) {
    StepCurve& curve = group.curve;
    if (curve.empty() && (group.properties & temporary_extras).any()) return add_key(curve, step.begin, {}, {});
    if (curve.empty()) {
        add_key(curve, {}, {}, step.kind == StepKind::from ? fixed_value(step.value) : KeyValue{});
        group.first_move = step.begin;
    }
    if (curve.times.back() < step.begin) add_key(curve, step.begin, Curve::hold, KeyValue{curve.values.back()});
}

void add_step_keys(TrackGroup& group, const TweenStep& step) {
    StepCurve& curve = group.curve;
    const KeyValue before = curve.empty() ? KeyValue{} : curve.values.back();
    const Flicks end = step.begin + step.duration;
    add_wait_keys(group, step);
    switch (step.kind) {
        case StepKind::to: return add_key(curve, end, step.ease, fixed_value(step.value));
        case StepKind::by: return add_key(curve, end, step.ease, plus(before, step.value));
        case StepKind::from: add_key(curve, step.begin, {}, fixed_value(step.value)); break;
        case StepKind::flash: add_key(curve, step.begin, {}, plus(before, step.value)); break;
        case StepKind::shake: return add_shake_keys(curve, step);
        case StepKind::punch: return add_punch_keys(curve, step);
    }
    add_key(curve, end, step.ease, before);
}

}  // namespace

Tween tween_of_steps(std::span<const TweenStep> steps, Flicks duration, std::string tag) {
    TweenData tween{.duration = duration, .tag = std::move(tag)};
    for (const TweenStep& step : steps) tween.written.set(static_cast<std::size_t>(step.property));
    tween.properties = listed(tween.written);
    tween.groups.reserve(tween.properties.size());
    for (const Property property : tween.properties) {
        const std::size_t track = tween.groups.size();
        TrackGroup& group = tween.groups.emplace_back();
        group.properties.set(static_cast<std::size_t>(property));
        group.tracks.push_back(track);
        group.duration = duration;
        group.curve.channels = 1;
        constexpr std::size_t usual_keys = 4;
        group.curve.times.reserve(usual_keys);
        group.curve.eases.reserve(usual_keys);
        group.curve.values.reserve(usual_keys);
        for (const TweenStep& step : steps) {
            if (step.property == property) add_step_keys(group, step);
        }
    }
    if (tween.groups.empty()) tween.groups.push_back(TrackGroup::timer(duration));
    return TweenData::share(std::move(tween));
}

}  // namespace kineo::detail
