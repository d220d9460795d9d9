#include "tween/tween_bytes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/longest_time.hpp"
#include "tween/tween_data.hpp"

// The fingerprint, the duration, the tag and the count of groups. A group is 64 bits for its properties, its
// `first_move` and the count of its keys. A key is a time, an ease, and three doubles for each property.
namespace kineo::detail {
namespace {

Flicks get_key_time(ByteReader& in, Flicks earliest, Flicks latest) {
    const Flicks time{in.get<std::int64_t>()};
    if (time < earliest || time > latest) in.fail("has a tween whose times are damaged");
    return time;
}

double get_key_number(ByteReader& in) {
    const auto number = in.get<double>();
    if (!(std::abs(number) <= largest_value)) in.fail("has a tween with a value that a float cannot hold");
    return number;
}

TrackGroup get_track_group(ByteReader& in, Flicks duration) {
    const auto properties = in.get<std::uint64_t>();
    TrackGroup group{.properties = properties, .duration = duration, .first_move = get_key_time(in, {}, duration)};
    KeyframeCurve<KeyValue>& curve = group.curve;
    curve.channels = group.properties.count();
    const auto keys = in.get<std::uint32_t>();
    if (keys == 0 || properties >> value_count != 0) in.fail("has a tween whose tracks are damaged");
    for (std::uint32_t key = 0; key < keys && in.ok(); ++key) {
        curve.times.push_back(get_key_time(in, curve.empty() ? Flicks{} : curve.times.back(), duration));
        curve.eases.push_back(get_ease(in));
        for (std::size_t channel = 0; channel < curve.channels; ++channel) {
            curve.values.push_back({get_key_number(in), get_key_number(in), get_key_number(in)});
        }
    }
    return group;
}

}  // namespace

void put_tween_keys(ByteWriter& out, const Tween& tween) {
    const TweenData& data = TweenData::of(tween);
    out.put(data.fingerprint);
    out.put(data.duration.count());
    out.put(data.tag);
    out.put(static_cast<std::uint8_t>(data.groups.size()));
    for (const TrackGroup& group : data.groups) {
        out.put(std::uint64_t{group.properties.to_ullong()});
        out.put(group.first_move.count());
        out.put(static_cast<std::uint32_t>(group.curve.times.size()));
        for (std::size_t key = 0; key < group.curve.times.size(); ++key) {
            out.put(group.curve.times[key].count());
            put_ease(out, group.curve.eases[key]);
            for (std::size_t channel = 0; channel < group.curve.channels; ++channel) {
                const KeyValue& value = group.curve.value(key, channel);
                for (const double number : {value.factor, value.offset, value.at_zero}) out.put(number);
            }
        }
    }
}

Tween get_tween_keys(ByteReader& in) {
    TweenData tween;
    tween.fingerprint = in.get<std::uint64_t>();
    tween.duration = get_key_time(in, {}, longest_time);
    tween.tag = in.get_text();
    const std::size_t groups = in.get_byte(value_count);
    bool valid = groups > 0;
    while (tween.groups.size() < groups && in.ok()) {
        const PropertySet properties = tween.groups.emplace_back(get_track_group(in, tween.duration)).properties;
        valid = valid && (properties & tween.written).none() && (properties.any() || groups == 1);
        tween.written |= properties;
    }
    if (!valid) in.fail("has a tween whose tracks are damaged");
    if (!in.ok()) return {};

    tween.properties = listed(tween.written);
    for (TrackGroup& group : tween.groups) {
        for (std::size_t track = 0; track < tween.properties.size(); ++track) {
            if (group.properties[static_cast<std::size_t>(tween.properties[track])]) group.tracks.push_back(track);
        }
    }
    return TweenData::share(std::move(tween));
}

}  // namespace kineo::detail
