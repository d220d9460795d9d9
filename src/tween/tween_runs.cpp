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

TweenRuns::Position TweenRuns::hidden_by(Position at, std::size_t property) const {
    do {
        at = entries_[at].hides.empty() ? none : entries_[at].hides[property];
    } while (at != none && entries_[at].removed);
    return at;
}

void TweenRuns::show_newest(Position at) {
    Entry& entry = entries_[at];
    entry.hides.clear();
    for (Shown& older : shown_) {
        const PropertySet shared = older.properties & entry.run.written;
        if (shared.none()) continue;
        entry.hides.resize(property_count, none);
        for (std::size_t property = 0; property < property_count; ++property) {
            if (shared[property]) entry.hides[property] = older.position;
        }
        older.properties &= ~shared;
    }
    std::erase_if(shown_, [](const Shown& shown) { return shown.properties.none(); });
    if (entry.run.written.any()) shown_.push_back({at, entry.run.written});
}

void TweenRuns::add(TweenRun run) {
    ids_ascend_ = entries_.empty() || (ids_ascend_ && entries_.back().run.id < run.id);
    entries_.push_back({std::move(run)});
    show_newest(static_cast<Position>(entries_.size() - 1));
}

void TweenRuns::remove_at(Position at) {
    entries_[at].removed = true;
    ++gaps_;
    const auto shown = std::ranges::find(shown_, at, &Shown::position);
    if (shown == shown_.end()) return;
    const PropertySet freed = shown->properties;
    shown_.erase(shown);
    for (std::size_t property = 0; property < property_count; ++property) {
        const Position older = freed[property] ? hidden_by(at, property) : none;
        if (older == none) continue;
        auto heir = std::ranges::find(shown_, older, &Shown::position);
        if (heir == shown_.end()) heir = shown_.insert(heir, {older});
        heir->properties.set(property);
    }
}

bool TweenRuns::remove(TweenId id) {
    const Position at = position_of(id);
    if (at == none) return false;
    remove_at(at);
    close_gaps();
    return true;
}

void TweenRuns::release(PropertySet properties) {
    for (Shown& shown : shown_) {
        const PropertySet shared = shown.properties & properties;
        for (std::size_t property = 0; property < property_count; ++property) {
            for (Position at = shared[property] ? shown.position : none; at != none; at = hidden_by(at, property)) {
                Entry& entry = entries_[at];
                entry.removed = entry.run.written.reset(property).none();
                gaps_ += entry.removed ? 1 : 0;
            }
        }
        shown.properties &= ~shared;
    }
    std::erase_if(shown_, [](const Shown& shown) { return shown.properties.none(); });
    close_gaps();
}

void TweenRuns::clear() {
    entries_.clear();
    shown_.clear();
    gaps_ = 0;
}

void TweenRuns::close_gaps() {
    if (gaps_ <= entries_.size() / 2) return;
    std::erase_if(entries_, [](const Entry& entry) { return entry.removed; });
    gaps_ = 0;
    ids_ascend_ = std::ranges::is_sorted(entries_, {}, [](const Entry& entry) { return entry.run.id; });
    shown_.clear();
    for (Position at = 0; at < entries_.size(); ++at) show_newest(at);
}

bool TweenRuns::operator==(const TweenRuns& other) const {
    const auto is_run = [](const Entry& entry) { return !entry.removed; };
    auto theirs = std::ranges::find_if(other.entries_, is_run);
    for (const Entry& entry : entries_) {
        if (entry.removed) continue;
        if (theirs == other.entries_.end() || theirs->run != entry.run) return false;
        theirs = std::find_if(theirs + 1, other.entries_.end(), is_run);
    }
    return theirs == other.entries_.end() && last_id == other.last_id;
}

}  // namespace kineo::detail
