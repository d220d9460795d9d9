#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kineo/model/time.hpp"
#include "model/sort.hpp"

// What a Track and a Tween share beyond `KeyframeCurve`.
namespace kineo::detail {

/// Sorts anything that has a `time`. Keys with equal times keep their order.
template <class AnyKey>
[[nodiscard]] std::vector<const AnyKey*> in_time_order(const std::vector<AnyKey>& keys) {
    std::vector<const AnyKey*> sorted;
    sorted.reserve(keys.size());
    for (const AnyKey& key : keys) sorted.push_back(&key);
    // Not stable_sort, which Clang warns about in libstdc++ 12.
    sort_range(sorted, {}, [](const AnyKey* key) { return std::pair{key->time.flicks(), key}; });
    return sorted;
}

/// Exactly `from` at a weight of 0.
[[nodiscard]] constexpr double mix(double from, double to, double weight) {
    return weight == 0 ? from : from + (to - from) * weight;
}

/// Why `time` is not valid for a key; nothing if it is.
[[nodiscard]] std::optional<std::string> key_time_error(Flicks time);

}  // namespace kineo::detail
