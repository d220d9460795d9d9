#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "kineo/tween/tween_runs.hpp"
#include "model/keyframes.hpp"
#include "model/polynomial.hpp"

namespace kineo::detail {

/// Saturates, as a move that compounds could otherwise leave a float's range.
[[nodiscard]] constexpr float to_float(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::min(std::max(value, -largest), largest));
}

/// A key's value for one property, as a function of a finite base. By default it is the base.
struct KeyValue {
    double factor = 1;
    double offset = 0;
    double at_zero = 0;  ///< For a base of 0.

    [[nodiscard]] constexpr double operator()(double base) const {
        return base == 0 ? at_zero : base * factor + offset;
    }
};

/// The tracks that have the same keys, so that one search and one ease serve them all.
struct TrackGroup {
    struct Key {
        Duration time = Flicks{};
        Ease ease{};
        // The way here from the key before, worked out once for a World's sake.
        std::optional<Polynomial> polynomial{};
        double progress_per_flick = 0;
    };

    PropertySet properties{};
    std::vector<std::size_t> tracks{};  ///< Where each of its properties is among the tween's.
    std::vector<Key> keys{};            ///< Never empty.
    std::vector<KeyValue> terms{};      ///< For each key, one for each track.
    Flicks duration{};                  ///< The whole tween's.

    [[nodiscard]] const KeyValue* terms_of(std::size_t key) const { return terms.data() + key * tracks.size(); }

    /// The value at the earlier key. `from_origin` is as `is_first_forward_pass` gives it.
    [[nodiscard]] double from_value(std::size_t track, TrackStart start, KeyPair pair, bool from_origin) const {
        const KeyValue& term = terms_of(pair.from)[track];
        const double value = term(start.base);
        const bool leaves_base = from_origin && pair.from != pair.to && keys[pair.from].time.flicks() == Flicks{} &&
                                 term.factor == 1 && value == start.base;
        return leaves_base ? start.origin : value;
    }

    /// `amount` is as `eased` gives it.
    [[nodiscard]] float value(std::size_t track, TrackStart start, KeyPair pair, double amount,
                              bool from_origin) const {
        return to_float(mix(from_value(track, start, pair, from_origin), terms_of(pair.to)[track](start.base), amount));
    }
};

struct TweenData {
    std::vector<Property> properties{};
    PropertySet written{};
    std::vector<Flicks> key_times{};
    std::vector<TrackGroup> groups{};  ///< A tween that writes nothing has one, with no tracks.
    Flicks duration{};
    std::uint64_t fingerprint = 0;  ///< Equal for tweens that were built alike. Saved states hold it.

    [[nodiscard]] static const TweenData& of(const Tween& tween);
    [[nodiscard]] static Tween share(TweenData data);

    /// Fills `starts` with one for each property. An infinity saturates, and NaN counts as 0.
    void read_starts(const Properties& base, const Properties& origin, std::span<TrackStart> starts) const;
    /// Sets those of `wanted` that it has tracks for.
    void write(std::span<const TrackStart> starts, Flicks time, bool from_origin, PropertySet wanted,
               Properties& out) const;
};

}  // namespace kineo::detail
