#include "tween/tween_data.hpp"

namespace kineo {

using detail::TweenData;
using detail::TweenValues;

float TweenValues::shown(Property property) const {
    const auto id = static_cast<std::size_t>(property);
    const float value = properties[property];
    return id < shake_count && extras[id] != 0 ? to_float(double{value} + extras[id]) : value;
}

Properties TweenValues::shown() const {
    Properties shaken = properties;
    for (std::size_t id = 0; id < shake_count; ++id) {
        if (extras[id] != 0) shaken[static_cast<Property>(id)] = shown(static_cast<Property>(id));
    }
    return shaken;
}

const TweenData& TweenData::of(const Tween& tween) {
    static const TweenData nothing{.groups = {TrackGroup::timer({})}};
    return tween ? *tween.data_ : nothing;
}

Tween TweenData::share(TweenData data) {
    Tween tween;
    tween.data_ = std::make_shared<const TweenData>(std::move(data));
    return tween;
}

void TweenData::read_starts(const TweenValues& base, const TweenValues& origin, std::span<TrackStart> starts) const {
    std::ranges::transform(properties, starts.begin(), [&](Property property) {
        return TrackStart{to_finite(base[property]), to_finite(origin[property])};
    });
}

void TweenData::write(std::span<const TrackStart> starts, Flicks time, bool from_origin, PropertySet wanted,
                      TweenValues& out) const {
    for (const TrackGroup& group : groups) {
        if ((group.properties & wanted).none()) continue;
        const KeyPair pair = group.curve.find(time);
        const double weight = group.curve.weight(pair, time);
        for (std::size_t i = 0; i < group.tracks.size(); ++i) {
            const Property property = properties[group.tracks[i]];
            if (!wanted[static_cast<std::size_t>(property)]) continue;
            out[property] = group.sample(i, starts[group.tracks[i]], pair, weight, from_origin);
        }
    }
}

Properties Tween::sample(const Properties& base, Duration time) const {
    const TweenData& tween = TweenData::of(*this);
    std::array<detail::TrackStart, property_count> starts{};
    TweenValues out{base};
    tween.read_starts(out, out, starts);
    tween.write(starts, time.flicks(), /*from_origin=*/false, tween.written, out);
    return out.properties;
}

Flicks Tween::duration() const { return TweenData::of(*this).duration; }
std::span<const Property> Tween::properties() const { return TweenData::of(*this).properties; }
std::span<const Flicks> Tween::key_times() const { return TweenData::of(*this).key_times; }

}  // namespace kineo
