#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

/// An open-addressed hash set of addresses that are not null. A look-up that takes a second try cannot be predicted,
/// and costs more than adding a sprite. So the set is sparse, and changes its hash until a filling has no collision.
class AddressSet {
public:
    [[nodiscard]] bool contains(const void* address) const {
        if (mask_ == 0) [[unlikely]]
            return false;
        std::size_t at = home_of(address);
        for (; slots_[at] != address; at = (at + 1) & mask_) [[unlikely]] {
            if (slots_[at] == nullptr) return false;
        }
        return true;
    }

    /// It is not in the set yet.
    void insert(const void* address) {
        if (8 * size_ >= slots_.size()) grow();
        place(address);
        ++size_;
    }

    void clear() {
        std::ranges::fill(slots_, nullptr);
        size_ = 0;
        if (std::exchange(has_collision_, false)) multiplier_ *= golden_ratio;
    }

private:
    static constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;

    [[nodiscard]] std::size_t home_of(const void* address) const {
        return static_cast<std::size_t>(std::bit_cast<std::uintptr_t>(address) * multiplier_ >> 32) & mask_;
    }
    void grow() {
        std::vector<const void*> others(std::max<std::size_t>(64, 4 * slots_.size()));
        slots_.swap(others);
        mask_ = slots_.size() - 1;
        for (const void* address : others) {
            if (address != nullptr) place(address);
        }
    }
    void place(const void* address) {
        std::size_t at = home_of(address);
        for (; slots_[at] != nullptr; at = (at + 1) & mask_) has_collision_ = true;
        slots_[at] = address;
    }

    std::vector<const void*> slots_;
    std::size_t mask_ = 0;  ///< One less than there are slots, if there are any.
    std::size_t size_ = 0;
    std::uint64_t multiplier_ = golden_ratio;
    bool has_collision_ = false;
};

}  // namespace kineo::detail
