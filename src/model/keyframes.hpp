#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kineo/model/ease.hpp"
#include "kineo/model/time.hpp"

// How keys are read, for a Track and a Tween alike. A key is anything with a `time` and an `ease`.
namespace kineo::detail {

/// Keys of one time keep their order.
template <class AnyKey>
[[nodiscard]] std::vector<const AnyKey*> in_time_order(const std::vector<AnyKey>& keys) {
    std::vector<const AnyKey*> sorted;
    sorted.reserve(keys.size());
    for (const AnyKey& key : keys) sorted.push_back(&key);
    // Not stable_sort, which Clang warns of in libstdc++ 12.
    std::ranges::sort(sorted, {}, [](const AnyKey* key) { return std::pair{key->time.flicks(), key}; });
    return sorted;
}

/// The keys on either side of a time. Before the first key and from the last on, they are one and the same.
struct KeyPair {
    std::size_t from = 0;
    std::size_t to = 0;
};

/// `keys` is sorted and not empty.
template <class AnyKey>
[[nodiscard]] KeyPair keys_around(const std::vector<AnyKey>& keys, Flicks time) {
    // Without branches, since a World asks for times in no order.
    std::size_t from = 0;
    for (std::size_t size = keys.size(); size > 1; size -= size / 2) {
        from += keys[from + size / 2].time.flicks() <= time ? size / 2 : 0;
    }
    const bool between = keys[from].time.flicks() <= time && from + 1 < keys.size();
    return {from, between ? from + 1 : from};
}

/// How much of the way from one key's value to the other's has been covered.
template <class AnyKey>
[[nodiscard]] double eased(const std::vector<AnyKey>& keys, KeyPair pair, Flicks time) {
    const Flicks start = keys[pair.from].time.flicks();
    if (pair.from == pair.to || time == start) return 0;
    const Flicks length = keys[pair.to].time.flicks() - start;
    return keys[pair.to].ease(static_cast<double>((time - start).count()) / static_cast<double>(length.count()));
}

[[nodiscard]] constexpr double mix(double from, double to, double amount) {
    return amount == 0 ? from : from + (to - from) * amount;
}

/// Why a key cannot stand at `time`, if it cannot.
[[nodiscard]] std::optional<std::string> fault_of_key_time(Flicks time);

}  // namespace kineo::detail
