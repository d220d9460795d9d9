#include "world/transforms/stance_cache.hpp"

#include <utility>

namespace kineo::detail {

const Stance& StanceCache::add(Row row, Row parent, const Stance& stance) {
    if (row >= entries_.size()) entries_.resize(row + std::size_t{1});
    Entry& entry = entries_[row];
    entry = {round_, stance};
    if (parent == row) return entry.stance;
    entry.parent = parent;
    entry.next_sibling = std::exchange(entries_[parent].first_child, row);
    if (entry.next_sibling != none) entries_[entry.next_sibling].previous_sibling = row;
    return entry.stance;
}

// Children first.
void StanceCache::drop(Row row) {
    for (Row at = row; find(row) != nullptr;) {
        Entry& entry = entries_[at];
        if (entry.first_child != none) {
            at = entry.first_child;
            continue;
        }
        entry.round = 0;
        if (entry.next_sibling != none) entries_[entry.next_sibling].previous_sibling = entry.previous_sibling;
        if (entry.previous_sibling != none) {
            entries_[entry.previous_sibling].next_sibling = entry.next_sibling;
        } else if (entry.parent != none) {
            entries_[entry.parent].first_child = entry.next_sibling;
        }
        at = entry.parent;
    }
}

}  // namespace kineo::detail
