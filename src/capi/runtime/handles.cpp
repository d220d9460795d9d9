#include "capi/handles.hpp"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <mutex>
#include <string>

namespace kineo::capi {
namespace {

/// A handle's low bits are its slot's index, and the rest count that slot's uses from 1.
class HandleTable {
public:
    std::uintptr_t add(std::unique_ptr<Object> object) {
        const std::lock_guard lock{mutex_};
        Slot& slot = first_free_ != nullptr ? *std::exchange(first_free_, first_free_->next_free) : new_slot();
        slot.last += slot_count;
        slot.object = object.release();
        slot.live.store(slot.last, std::memory_order_release);
        ++live_count_;
        return slot.last;
    }

    /// The caller destroys the object, outside the lock, since that may call the game back.
    std::unique_ptr<Object> remove(std::uintptr_t handle) {
        const std::lock_guard lock{mutex_};
        Slot* slot = live_slot(handle);
        if (slot == nullptr) return nullptr;
        slot->live.store(0, std::memory_order_release);
        --live_count_;
        // A slot whose count would wrap is never used again.
        if (handle <= std::numeric_limits<std::uintptr_t>::max() - slot_count)
            slot->next_free = std::exchange(first_free_, slot);
        return std::unique_ptr<Object>{std::exchange(slot->object, nullptr)};
    }

    [[nodiscard]] Object* find(std::uintptr_t handle) const {
        const Slot* slot = live_slot(handle);
        return slot != nullptr ? slot->object : nullptr;
    }

    [[nodiscard]] std::size_t size() const { return live_count_; }

private:
    static constexpr std::uintptr_t slot_count = std::uintptr_t{1} << (sizeof(void*) == 8 ? 22 : 20);
    static constexpr std::size_t block_size = 1024;

    struct Slot {
        std::atomic<std::uintptr_t> live{0};  ///< Its handle, or 0 if it is free.
        std::uintptr_t last = 0;
        Object* object = nullptr;
        Slot* next_free = nullptr;
    };
    using Block = std::array<Slot, block_size>;

    [[nodiscard]] Slot* live_slot(std::uintptr_t handle) const {
        const std::size_t index = handle % slot_count;
        Block* block = blocks_[index / block_size].load(std::memory_order_acquire);
        if (handle == 0 || block == nullptr) return nullptr;
        Slot& slot = (*block)[index % block_size];
        return slot.live.load(std::memory_order_acquire) == handle ? &slot : nullptr;
    }

    Slot& new_slot() {
        if (slots_made_ == slot_count) reject(KINEO_OVER_LIMIT, "there are too many handles; destroy some");
        std::atomic<Block*>& block = blocks_[slots_made_ / block_size];
        if (block == nullptr) block = new Block;
        Slot& slot = (*block)[slots_made_ % block_size];
        slot.last = slots_made_++;
        return slot;
    }

    std::mutex mutex_;
    std::array<std::atomic<Block*>, slot_count / block_size> blocks_{};  ///< They never move, so `find` needs no lock.
    std::size_t slots_made_ = 0;
    Slot* first_free_ = nullptr;
    std::atomic<std::size_t> live_count_ = 0;
};

/// It is never destroyed, because a garbage collector may destroy handles while the program exits.
HandleTable& handle_table() {
    static auto* const table = new HandleTable;
    return *table;
}

}  // namespace

void* add_object(std::unique_ptr<Object> object) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never dereferenced.
    return reinterpret_cast<void*>(handle_table().add(std::move(object)));
}

Object* find_object(const void* handle) noexcept {
    return handle_table().find(reinterpret_cast<std::uintptr_t>(handle));
}

void reject_handle(const void* handle, std::string_view noun) {
    const char* problem = find_object(handle) != nullptr ? " is a handle of another kind" : " has been destroyed";
    reject(KINEO_BAD_HANDLE, std::string{"the "}.append(noun).append(handle == nullptr ? " is null" : problem));
}

}  // namespace kineo::capi

using namespace kineo::capi;

void kineo_destroy(void* handle) { handle_table().remove(reinterpret_cast<std::uintptr_t>(handle)); }

size_t kineo_handle_count() { return handle_table().size(); }
