#include <cmath>

#include "model/fingerprint.hpp"
#include "model/text.hpp"
#include "tween/tween_data.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::KeyValue;
using detail::PropertySet;
using detail::TrackGroup;
using detail::TweenData;

using KeyframeList = std::vector<const Keyframe*>;

void validate(const Keyframe& keyframe, std::size_t number, const Place& fallback, Diagnostics& diagnostics) {
    const Place& own = keyframe.place;
    const auto report = [&](std::string_view why) {
        const bool placed = !own.file.empty() || own.line > 0 || !own.path.empty();
        diagnostics.error(placed ? own : fallback, concat("keyframe ", number, ": ", why));
    };
    if (const auto error = detail::key_time_error(keyframe.time.flicks())) report(*error);
    for (const auto [property, value] : keyframe.values) {
        const auto id = static_cast<std::size_t>(property);
        if (id >= property_count) report(concat("there is no property ", id));
        if (!(std::abs(value) <= std::numeric_limits<float>::max())) {
            report(concat("the value ", value, " is not a number that a float can hold"));
        }
    }
}

std::optional<double> value_of(const Keyframe& keyframe, Property property) {
    std::optional<double> last;
    for (const PropertyValue& entry : keyframe.values) {
        if (entry.property == property) last = entry.value;
    }
    return last;
}

/// The keyframes that are keys of the property's track.
KeyframeList keyframes_of(Property property, KeyframeList sorted, bool inherit) {
    if (inherit) std::erase_if(sorted, [&](const Keyframe* keyframe) { return !value_of(*keyframe, property); });
    return sorted;
}

KeyValue key_value_of(double value, Calc calc) {
    switch (calc) {
        case Calc::add: return {1, value, value};
        case Calc::multiply: return {value, 0, 0};
        case Calc::multiply_with_zero_fallback: return {value, 0, value};
        default: return {0, value, value};
    }
}

void add_keys(TrackGroup& group, const KeyframeList& keyframes, const TweenData& tween, const TweenBuilder& builder) {
    group.duration = tween.duration;
    group.curve.channels = group.tracks.size();
    std::vector<KeyValue> values(group.tracks.size());
    if (builder.from_base || keyframes.empty()) group.curve.add({}, {}, values);
    for (const Keyframe* keyframe : keyframes) {
        std::ranges::transform(group.tracks, values.begin(), [&](std::size_t track) {
            const Property property = tween.properties[track];
            const std::optional<double> value = value_of(*keyframe, property);
            const Calc calc = builder.relative ? builder.calcs[property] : Calc::absolute;
            return value ? key_value_of(*value, calc) : KeyValue{};
        });
        group.curve.add(keyframe->time.flicks(), keyframe->ease, values);
    }
}

void add_groups(TweenData& tween, const KeyframeList& sorted, const TweenBuilder& builder) {
    std::vector<KeyframeList> keyframes_by_group;
    for (std::size_t track = 0; track < tween.properties.size(); ++track) {
        KeyframeList keyframes = keyframes_of(tween.properties[track], sorted, builder.inherit);
        const auto group =
            static_cast<std::size_t>(std::ranges::find(keyframes_by_group, keyframes) - keyframes_by_group.begin());
        if (group == tween.groups.size()) {
            keyframes_by_group.push_back(std::move(keyframes));
            tween.groups.emplace_back();
        }
        tween.groups[group].properties.set(static_cast<std::size_t>(tween.properties[track]));
        tween.groups[group].tracks.push_back(track);
    }
    if (tween.groups.empty()) {
        keyframes_by_group.emplace_back();
        tween.groups.emplace_back();
    }
    for (std::size_t i = 0; i < tween.groups.size(); ++i) {
        add_keys(tween.groups[i], keyframes_by_group[i], tween, builder);
    }
}

std::uint64_t fingerprint(const TweenData& tween) {
    detail::Fingerprint hash;
    hash.add(tween.duration.count());
    for (const TrackGroup& group : tween.groups) {
        hash.add(group.properties.to_ullong());
        for (std::size_t key = 0; key < group.curve.times.size(); ++key) {
            const Ease& ease = group.curve.eases[key];
            hash.add(group.curve.times[key].count());
            hash.add(ease.curve());
            hash.add(ease.easing());
            hash.add(ease.handles());
        }
        for (const KeyValue& value : group.curve.values) hash.add(value);
    }
    return hash.value();
}

}  // namespace

Calcs::Calcs() {
    using enum Property;
    for (const Property property :
         {x, y, rotation, blur, bevel, bevel_thickness, bevel_rotation, bevel_softness, bloom, bloom_blur}) {
        (*this)[property] = Calc::add;
    }
    (*this)[scale_x] = (*this)[scale_y] = Calc::multiply_with_zero_fallback;
}

Result<Tween> TweenBuilder::build(const Limits& limits) const {
    Diagnostics diagnostics;
    for (std::size_t i = 0; i < keyframes.size(); ++i) validate(keyframes[i], i, place, diagnostics);
    if (diagnostics.has_errors()) return diagnostics;

    TweenData tween;
    for (const Keyframe& keyframe : keyframes) {
        for (const PropertyValue& entry : keyframe.values) tween.written.set(static_cast<std::size_t>(entry.property));
    }
    const auto check_limit = [&](std::size_t count, std::string_view what, std::string_view name, std::size_t limit) {
        if (count <= limit) return;
        diagnostics.error(place, concat("the tween has ", count, what, ", more than the limit ", name, "=", limit),
                          Cause::over_limit);
    };
    check_limit(keyframes.size(), " keyframes", "frames", limits.frames);
    check_limit(keyframes.size() * tween.written.count(), " keyframes times properties", "parts", limits.parts);
    if (diagnostics.has_errors()) return diagnostics;

    const KeyframeList sorted = detail::in_time_order(keyframes);
    for (const Keyframe* keyframe : sorted) tween.key_times.push_back(keyframe->time.flicks());
    if (!sorted.empty()) tween.duration = tween.key_times.back();
    for (std::size_t id = 0; id < property_count; ++id) {
        if (tween.written[id]) tween.properties.push_back(static_cast<Property>(id));
    }
    add_groups(tween, sorted, *this);
    tween.fingerprint = fingerprint(tween);
    return TweenData::share(std::move(tween));
}

}  // namespace kineo
