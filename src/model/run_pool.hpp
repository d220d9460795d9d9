#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "kineo/model/frame.hpp"

namespace kineo::detail {

/// Appends runs of items to an array, giving back the earlier copy of any run that it has seen before.
template <class T>
class RunPool {
public:
    explicit RunPool(std::vector<T>& items) : items_{items} {}

    /// Equal runs must come with equal hashes.
    Range add(std::span<const T> run, std::size_t hash) {
        if (run.empty()) return {};
        const Range fresh{static_cast<std::uint32_t>(items_.size()), static_cast<std::uint32_t>(run.size())};
        const Range seen = seen_.try_emplace(hash, fresh).first->second;
        // Of two different runs with one hash, only the first is ever shared.
        if (seen != fresh && std::ranges::equal(std::span{items_}.subspan(seen.first, seen.count), run)) return seen;
        items_.insert(items_.end(), run.begin(), run.end());
        return fresh;
    }

private:
    std::vector<T>& items_;
    std::unordered_map<std::size_t, Range> seen_;
};

/// For types without padding.
template <class T>
[[nodiscard]] std::size_t hash_bytes(std::span<const T> items) {
    static_assert(std::is_trivially_copyable_v<T>);
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
}

template <class T>
[[nodiscard]] std::size_t hash_bytes(const T& item) {
    return hash_bytes(std::span{&item, 1});
}

}  // namespace kineo::detail
