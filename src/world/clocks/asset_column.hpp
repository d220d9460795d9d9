#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "model/asset_data.hpp"
#include "world/columns.hpp"

namespace kineo::detail {

/// Every sprite's asset, as a small index into one handle for each asset in use.
class AssetColumn {
public:
    /// Valid until an asset is next added or set.
    [[nodiscard]] const Asset& operator[](Row row) const { return entries_[slots_[row]].asset; }

    void prefetch(Row row) const { hwy::Prefetch(&slots_[row]); }

    void add(const Asset& asset) { slots_.push_back(acquire(asset)); }
    void set(Row row, const Asset& asset) { release(std::exchange(slots_[row], acquire(asset))); }
    void remove(Row row) { release(slots_[row]); }
    void keep(std::span<const Row> kept) { keep_rows(slots_, kept); }
    void reserve(std::size_t rows) { slots_.reserve(rows); }

    /// Visits each asset in use once.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Entry& entry : entries_) {
            if (entry.sprites > 0) visit(entry.asset);
        }
    }

    /// An asset outlives its last sprite until this is called, since events may point into it.
    void drop_unused() {
        if (!std::exchange(some_unused_, false)) return;
        std::erase_if(index_, [&](const Key& key) {
            Entry& entry = entries_[key.slot];
            if (entry.sprites > 0) return false;
            entry.asset = {};
            free_slots_.push_back(key.slot);
            return true;
        });
    }

private:
    using Slot = std::uint32_t;

    struct Entry {
        Asset asset;
        std::size_t sprites = 0;
    };
    struct Key {
        const AssetData* data;
        Slot slot;
    };

    /// A lower bound with no branch on the data, since which asset comes next cannot be predicted.
    std::vector<Key>::iterator place_of(const AssetData* data) {
        auto first = index_.begin();
        for (auto count = std::ssize(index_); count > 0; count /= 2)
            first += std::less{}(first[count / 2].data, data) ? count - count / 2 : 0;
        return first;
    }

    Slot acquire(const Asset& asset) {
        const AssetData* data = &AssetData::of(asset);
        auto key = place_of(data);
        if (key == index_.end() || key->data != data) {
            if (free_slots_.empty()) {
                free_slots_.push_back(static_cast<Slot>(entries_.size()));
                entries_.emplace_back();
            }
            key = index_.insert(key, {data, free_slots_.back()});
            free_slots_.pop_back();
            entries_[key->slot].asset = asset;
        }
        ++entries_[key->slot].sprites;
        return key->slot;
    }

    void release(Slot slot) {
        if (--entries_[slot].sprites == 0) some_unused_ = true;
    }

    std::vector<Slot> slots_;
    std::vector<Entry> entries_;
    std::vector<Key> index_;  ///< Sorted by address.
    std::vector<Slot> free_slots_;
    bool some_unused_ = false;
};

}  // namespace kineo::detail
