#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "kineo/graph/animator.hpp"
#include "world/columns.hpp"

namespace kineo::detail {

/// The animators of the sprites that have one. An idle one costs a subtraction at each step.
class Animators {
public:
    /// Null if the sprite has none.
    [[nodiscard]] Animator* find(Row row) {
        return slots_[row] == no_slot ? nullptr : &entries_[slots_[row] - 1].animator;
    }

    void set(Row row, Animator animator) {
        if (slots_[row] == no_slot) {
            entries_.push_back({{}, row});
            idle_times_.emplace_back();
            slots_.set(row, static_cast<Slot>(entries_.size()));
        }
        *find(row) = std::move(animator);
        wake(row);
    }

    void remove(Row row) {
        const Slot slot = slots_[row];
        if (slot == no_slot) return;
        slots_.set(entries_.back().row, slot);
        slots_.set(row, no_slot);
        std::swap(entries_[slot - 1], entries_.back());
        idle_times_[slot - 1] = idle_times_.back();
        entries_.pop_back();
        idle_times_.pop_back();
    }

    /// The sprite's animator, if it has one, is updated at the next step.
    void wake(Row row) {
        if (slots_[row] != no_slot) idle_times_[slots_[row] - 1] = {};
    }

    /// Before a step of `dt`, which is not negative, calls `update(row, animator)` for each that is awake. That returns
    /// how long the animator can sleep.
    template <class Update>
    void update(Flicks dt, Update update) {
        for (std::size_t i = 0; i < idle_times_.size(); ++i) {
            if (idle_times_[i] <= Flicks{}) [[unlikely]] {
                idle_times_[i] = update(entries_[i].row, entries_[i].animator);
            }
            idle_times_[i] -= dt;
        }
    }

    template <class Visit>
    void for_each(Visit visit) {
        for (Entry& entry : entries_) visit(entry.row, entry.animator);
    }

    void keep(std::span<const Row> kept, std::span<const Row> new_rows) {
        slots_.keep(kept);
        for (Entry& entry : entries_) entry.row = new_rows[entry.row];
    }

private:
    /// One more than a position in `entries_`.
    using Slot = std::uint32_t;
    static constexpr Slot no_slot = 0;

    struct Entry {
        Animator animator;
        Row row;
    };

    OptionalColumn<Slot> slots_;
    std::vector<Entry> entries_;
    std::vector<Flicks> idle_times_;  ///< One for each entry.
};

}  // namespace kineo::detail
