#include "kineo/tween/tween_runs.hpp"

#include <algorithm>
#include <utility>

namespace kineo::detail {

TweenRuns::Position TweenRuns::position_of(TweenId id) const {
    const auto id_of = [](const Entry& entry) { return entry.run.id; };
    const auto matches = [&](const Entry& entry) { return entry.run.id == id && !entry.removed; };
    const auto found =
        ids_ascend_ ? std::ranges::lower_bound(entries_, id, {}, id_of) : std::ranges::find_if(entries_, matches);
    return found != entries_.end() && matches(*found) ? static_cast<Position>(found - entries_.begin()) : none;
}

TweenRun* TweenRuns::find(TweenId id) {
    const Position at = position_of(id);
    return at == none ? nullptr : &entries_[at].run;
}

TweenRuns::Position TweenRuns::overridden_by(Position at, std::size_t property) const {
    do {
        at = entries_[at].overrides.empty() ? none : entries_[at].overrides[property];
    } while (at != none && entries_[at].removed);
    return at;
}

void TweenRuns::take_ownership(Position at) {
    Entry& entry = entries_[at];
    entry.overrides.clear();
    for (Owner& older : owners_) {
        const PropertySet shared = older.properties & entry.run.written;
        if (shared.none()) continue;
        entry.overrides.resize(property_count, none);
        for (std::size_t property = 0; property < property_count; ++property) {
            if (shared[property]) entry.overrides[property] = older.position;
        }
        older.properties &= ~shared;
    }
    std::erase_if(owners_, [](const Owner& owned) { return owned.properties.none(); });
    if (entry.run.written.any()) owners_.push_back({at, entry.run.written});
}

void TweenRuns::add(TweenRun run) {
    ids_ascend_ = entries_.empty() || (ids_ascend_ && entries_.back().run.id < run.id);
    entries_.push_back({std::move(run)});
    take_ownership(static_cast<Position>(entries_.size() - 1));
}

void TweenRuns::remove_at(Position at) {
    entries_[at].removed = true;
    ++removed_count_;
    const auto owned = std::ranges::find(owners_, at, &Owner::position);
    if (owned == owners_.end()) return;
    const PropertySet freed = owned->properties;
    owners_.erase(owned);
    for (std::size_t property = 0; property < property_count; ++property) {
        const Position older = freed[property] ? overridden_by(at, property) : none;
        if (older == none) continue;
        auto next_owner = std::ranges::find(owners_, older, &Owner::position);
        if (next_owner == owners_.end()) next_owner = owners_.insert(next_owner, {older});
        next_owner->properties.set(property);
    }
}

bool TweenRuns::remove(TweenId id) {
    const Position at = position_of(id);
    if (at == none) return false;
    remove_at(at);
    compact();
    return true;
}

void TweenRuns::release(PropertySet properties) {
    for (Owner& owned : owners_) {
        const PropertySet shared = owned.properties & properties;
        for (std::size_t property = 0; property < property_count; ++property) {
            for (Position at = shared[property] ? owned.position : none; at != none; at = overridden_by(at, property)) {
                Entry& entry = entries_[at];
                entry.removed = entry.run.written.reset(property).none();
                removed_count_ += entry.removed ? 1 : 0;
            }
        }
        owned.properties &= ~shared;
    }
    std::erase_if(owners_, [](const Owner& owned) { return owned.properties.none(); });
    compact();
}

void TweenRuns::clear() {
    entries_.clear();
    owners_.clear();
    removed_count_ = 0;
}

void TweenRuns::compact() {
    if (removed_count_ <= entries_.size() / 2) return;
    std::erase_if(entries_, [](const Entry& entry) { return entry.removed; });
    removed_count_ = 0;
    ids_ascend_ = std::ranges::is_sorted(entries_, {}, [](const Entry& entry) { return entry.run.id; });
    owners_.clear();
    for (Position at = 0; at < entries_.size(); ++at) take_ownership(at);
}

bool TweenRuns::operator==(const TweenRuns& other) const {
    const auto is_run = [](const Entry& entry) { return !entry.removed; };
    auto theirs = std::ranges::find_if(other.entries_, is_run);
    for (const Entry& entry : entries_) {
        if (entry.removed) continue;
        if (theirs == other.entries_.end() || theirs->run != entry.run) return false;
        theirs = std::find_if(theirs + 1, other.entries_.end(), is_run);
    }
    return theirs == other.entries_.end() && last_id == other.last_id && time_scale == other.time_scale;
}

}  // namespace kineo::detail
