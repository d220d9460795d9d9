#pragma once

#include <hwy/cache_control.h>

#include <optional>
#include <vector>

#include "kineo/world/world.hpp"
#include "model/saved_bytes.hpp"
#include "world/columns.hpp"

namespace kineo::detail {

/// Maps ids to rows and back.
class Handles {
public:
    [[nodiscard]] std::size_t rows() const { return owners_.size(); }
    [[nodiscard]] std::size_t live() const { return live_; }
    [[nodiscard]] bool is_live(Row row) const { return owners_[row] != no_slot; }
    [[nodiscard]] SpriteId id(Row row) const { return {owners_[row], slots_[owners_[row]].generation}; }

    [[nodiscard]] std::optional<Row> find(SpriteId id) const {
        return is_valid(slots_, id) ? std::optional{slots_[id.index].row} : std::nullopt;
    }

    /// Calls `visit(i, row)` for each of the ids that is valid, and returns how many are.
    template <class Visit>
    std::size_t for_each_row(std::span<const SpriteId> ids, Visit visit) const {
        const std::span<const Slot> slots = slots_;
        std::size_t valid = ids.size();
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (is_valid(slots, ids[i])) [[likely]] {
                visit(i, slots[ids[i].index].row);
            } else {
                --valid;
            }
        }
        return valid;
    }

    /// Calls `visit(i, row)` likewise, for a few sprites that lie far apart: `prefetch(row)` comes some turns earlier,
    /// so that their waits for memory overlap. `visit` may remove sprites, but not compact the rows.
    template <class Ids, class Prefetch, class Visit>
    void for_each_scattered_row(const Ids& ids, Prefetch prefetch, Visit visit) const {
        constexpr std::size_t lead = 12;
        for (std::size_t i = 0; i < ids.size() + 2 * lead; ++i) {
            const auto row_behind = [&](std::size_t turns) {
                return i >= turns && i - turns < ids.size() ? find(ids[i - turns]) : std::nullopt;
            };
            if (i < ids.size() && ids[i].index < slots_.size()) hwy::Prefetch(&slots_[ids[i].index]);
            if (const std::optional<Row> row = row_behind(lead)) prefetch(*row);
            if (const std::optional<Row> row = row_behind(2 * lead)) visit(i - 2 * lead, *row);
        }
    }
    void prefetch(Row row) const { hwy::Prefetch(&owners_[row]); }

    /// The id of a new last row.
    SpriteId add() {
        if (first_free_ == no_slot) {
            first_free_ = static_cast<std::uint32_t>(slots_.size());
            slots_.emplace_back();
        }
        const std::uint32_t index = first_free_;
        Slot& slot = slots_[index];
        first_free_ = slot.row;
        slot = {static_cast<Row>(owners_.size()), slot.generation + 1};
        owners_.push_back(index);
        ++live_;
        return {index, slot.generation};
    }

    void remove(Row row) {
        Slot& slot = slots_[owners_[row]];
        slot = {first_free_, slot.generation + 1};
        // A slot that has used up its generations is never given out again.
        if (slot.generation != 0) first_free_ = owners_[row];
        owners_[row] = no_slot;
        --live_;
    }

    void keep(std::span<const Row> kept) {
        keep_rows(owners_, kept);
        for (Row row = 0; row < owners_.size(); ++row) slots_[owners_[row]].row = row;
    }

    void reserve(std::size_t rows) {
        slots_.reserve(rows);
        owners_.reserve(rows);
    }

    // saving/saved_handles.cpp. Only the live rows are saved, so they come back compacted.
    void save(ByteWriter& out) const;
    [[nodiscard]] static Handles restore(ByteReader& in);

private:
    static constexpr std::uint32_t no_slot = 0xFFFF'FFFF;

    struct Slot {
        Row row = no_row;              ///< While the slot is free, the next free one.
        std::uint32_t generation = 0;  ///< Odd while it is in use.
    };

    static bool is_valid(std::span<const Slot> slots, SpriteId id) {
        return id.index < slots.size() && slots[id.index].generation == id.generation && id.generation % 2 == 1;
    }

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> owners_;  ///< Each row's slot.
    std::uint32_t first_free_ = no_slot;
    std::size_t live_ = 0;
};

}  // namespace kineo::detail
