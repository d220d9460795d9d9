#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "kineo/model/ease.hpp"
#include "kineo/model/time.hpp"

namespace kineo {

/// The keys on either side of a time. Before the first key and from the last key on, `from` and `to` are the same.
struct KeyPair {
    std::size_t from = 0;
    std::size_t to = 0;
};

/// Keys in time order, as flat arrays. A `Track`, a `Tween` and a frame's `Motion` all store their keys in one.
///
/// To sample it, `find` the keys around a time and blend their values by `weight`. The blend is the caller's, since it
/// depends on `T`. Keys that share a time make a jump, to the last of them.
template <class T>
struct KeyframeCurve {
    std::vector<Flicks> times{};  ///< Ascending.
    std::vector<Ease> eases{};    ///< For each key, how it is reached from the key before.
    std::vector<T> values{};      ///< For each key, one for each channel.
    std::size_t channels = 1;     ///< How many values share each key's time and ease.

    [[nodiscard]] bool empty() const { return times.empty(); }

    /// Appends a key, which is not earlier than the last and has a value for each channel.
    void add(Flicks time, const Ease& ease, std::span<const T> key_values) {
        times.push_back(time);
        eases.push_back(ease);
        values.insert(values.end(), key_values.begin(), key_values.end());
    }

    [[nodiscard]] const T& value(std::size_t key, std::size_t channel = 0) const {
        return values[key * channels + channel];
    }

    /// The curve must not be empty.
    [[nodiscard]] KeyPair find(Flicks time) const {
        // A binary search without branches, since callers ask for times in no order.
        std::size_t from = 0;
        for (std::size_t size = times.size(); size > 1; size -= size / 2) {
            from += times[from + size / 2] <= time ? size / 2 : 0;
        }
        const bool between = times[from] <= time && from + 1 < times.size();
        return {from, between ? from + 1 : from};
    }

    /// Linear in time: 0 at `pair.from` and 1 at `pair.to`. 0 if those are the same key.
    [[nodiscard]] double progress(KeyPair pair, Flicks time) const {
        if (pair.from == pair.to) return 0;
        return static_cast<double>((time - times[pair.from]).count()) /
               static_cast<double>((times[pair.to] - times[pair.from]).count());
    }

    /// `progress`, eased: the share of `pair.to` in the blend. It is exactly 0 on a key, and may overshoot 0..1.
    [[nodiscard]] double weight(KeyPair pair, Flicks time) const {
        const double linear = progress(pair, time);
        return linear == 0 ? 0 : eases[pair.to](linear);
    }
};

}  // namespace kineo
