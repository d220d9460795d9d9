#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "kineo/model/keyframe_curve.hpp"
#include "kineo/tween/tween_runs.hpp"
#include "model/keyframes.hpp"
#include "model/lazy_table.hpp"

namespace kineo::detail {

inline constexpr double largest_value = std::numeric_limits<float>::max();

/// Saturates, since repeated relative tweens could otherwise leave a float's range.
[[nodiscard]] constexpr float to_float(double value) {
    return static_cast<float>(std::min(std::max(value, -largest_value), largest_value));
}

/// NaN counts as 0.
[[nodiscard]] inline float to_finite(double value) { return std::isnan(value) ? 0 : to_float(value); }

/// In the order of `Property`.
void for_each_in(PropertySet properties, auto visit) {
    for (auto bits = properties.to_ullong(); bits != 0; bits &= bits - 1) {
        visit(static_cast<Property>(std::countr_zero(bits)));
    }
}

[[nodiscard]] inline std::vector<Property> listed(PropertySet properties) {
    std::vector<Property> list;
    list.reserve(properties.count());
    for_each_in(properties, [&](Property property) { list.push_back(property); });
    return list;
}

/// A key's value for one property, as a function of the run's finite base. By default it is the base.
struct KeyValue {
    double factor = 1;
    double offset = 0;
    double at_zero = 0;  ///< The value for a base of 0.

    [[nodiscard]] constexpr double operator()(double base) const {
        return base == 0 ? at_zero : base * factor + offset;
    }
};

/// The tracks of a tween that have the same keys, as the channels of one curve: one search and one ease serve them all.
struct TrackGroup {
    KeyframeCurve<KeyValue> curve{.channels = 0};  ///< Never empty.
    PropertySet properties{};
    std::vector<std::size_t> tracks{};  ///< For each channel, its index among the tween's properties.
    Flicks duration{};                  ///< Of the whole tween.
    Flicks first_move{};                ///< The keys up to this time stand for where the run starts.
    LazyTable intervals{};              ///< For stepping in a `World`.

    /// A group with no tracks, which only takes time.
    [[nodiscard]] static TrackGroup timer(Flicks duration) { return {{{Flicks{}}, {Ease{}}, {}, 0}, {}, {}, duration}; }

    /// The value at `pair.from`. With `from_origin`, a first key that is just the base gives the run's origin instead.
    [[nodiscard]] KeyValue from_value(std::size_t channel, TrackStart start, KeyPair pair, bool from_origin) const {
        const KeyValue& value = curve.value(pair.from, channel);
        const bool is_base = from_origin && pair.from != pair.to && curve.times[pair.from] <= first_move &&
                             value.factor == 1 && value(start.base) == start.base;
        return is_base && start.origin != start.base ? KeyValue{0, start.origin, start.origin} : value;
    }

    [[nodiscard]] float sample(std::size_t channel, TrackStart start, KeyPair pair, double weight,
                               bool from_origin) const {
        return to_float(mix(from_value(channel, start, pair, from_origin)(start.base),
                            curve.value(pair.to, channel)(start.base), weight));
    }
};

/// A tween's storage.
struct TweenData {
    std::vector<Property> properties{};
    PropertySet written{};
    std::vector<Flicks> key_times{};
    std::vector<TrackGroup> groups{};  ///< A tween that writes nothing has one, with no tracks.
    Flicks duration{};
    std::uint64_t fingerprint = 0;  ///< Equal for tweens that were built alike; 0 for a chain's. Saved states hold it.
    std::string tag{};

    [[nodiscard]] static const TweenData& of(const Tween& tween);
    [[nodiscard]] static Tween share(TweenData data);

    /// Fills `starts` with one for each property. An infinity saturates, and NaN counts as 0.
    void read_starts(const TweenValues& base, const TweenValues& origin, std::span<TrackStart> starts) const;
    /// Writes to `out` those of the `wanted` properties that the tween has tracks for.
    void write(std::span<const TrackStart> starts, Flicks time, bool from_origin, PropertySet wanted,
               TweenValues& out) const;
};

}  // namespace kineo::detail
