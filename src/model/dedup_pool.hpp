#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "kineo/model/frame.hpp"

namespace kineo::detail {

/// Appends runs of items to an array, or returns the range of an equal run that was added before.
template <class T>
class DedupPool {
public:
    explicit DedupPool(std::vector<T>& items) : items_{items} {}

    /// Equal runs must come with equal hashes.
    Range add(std::span<const T> run, std::size_t hash) {
        if (run.empty()) return {};
        const Range fresh{static_cast<std::uint32_t>(items_.size()), static_cast<std::uint32_t>(run.size())};
        reserve(runs_ + 1);
        Slot& slot = find(hash);
        // Of two different runs with one hash, only the first is ever shared.
        if (slot.run.count == 0) {
            slot = {hash, fresh};
            ++runs_;
        } else if (std::ranges::equal(std::span{items_}.subspan(slot.run.first, slot.run.count), run)) {
            return slot.run;
        }
        items_.insert(items_.end(), run.begin(), run.end());
        return fresh;
    }

    void reserve(std::size_t runs) {
        if (2 * runs <= slots_.size()) return;
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * runs)))) {
            if (slot.run.count > 0) find(slot.hash) = slot;
        }
    }

private:
    struct Slot {
        std::size_t hash = 0;
        Range run{};  ///< Empty in a free slot.
    };

    /// The slot with this hash, or else the free one where it belongs.
    Slot& find(std::size_t hash) {
        for (std::size_t at = hash;; ++at) {
            Slot& slot = slots_[at & (slots_.size() - 1)];
            if (slot.run.count == 0 || slot.hash == hash) return slot;
        }
    }

    std::vector<T>& items_;
    std::vector<Slot> slots_;  ///< An open hash table, since a node for each run would cost more than the run.
    std::size_t runs_ = 0;
};

/// For types without padding.
template <class T>
[[nodiscard]] std::size_t hash_bytes(std::span<const T> items) {
    static_assert(std::is_trivially_copyable_v<T>);
    constexpr std::uint64_t scatter = 0x9E37'79B9'7F4A'7C15;
    const std::span bytes = std::as_bytes(items);
    std::uint64_t hash = bytes.size();
    const auto mix = [&](std::size_t at, std::size_t count) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[at], count);
        hash = (hash ^ word) * scatter;
        hash ^= hash >> 32;
    };
    std::size_t at = 0;
    for (; at + sizeof(hash) <= bytes.size(); at += sizeof(hash)) mix(at, sizeof(hash));
    if (at < bytes.size()) mix(at, bytes.size() - at);
    // Round floats differ only in their high bits, and a table takes the low ones.
    return static_cast<std::size_t>(std::rotr(hash * scatter, 32));
}

template <class T>
[[nodiscard]] std::size_t hash_bytes(const T& item) {
    return hash_bytes(std::span{&item, 1});
}

}  // namespace kineo::detail
