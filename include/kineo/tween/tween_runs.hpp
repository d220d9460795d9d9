#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kineo/model/events.hpp"
#include "kineo/tween/tween.hpp"
#include "kineo/tween/tween_values.hpp"

// What a `Tweener` holds. It is in a header so that a `Tweener` is a plain value.
namespace kineo::detail {

/// A run's position in time.
struct TweenClock {
    std::int64_t time = 0;       ///< Whole flicks into the pass. Below 0 while the run is delayed.
    std::int32_t remainder = 0;  ///< Millionths of a flick beyond `time`.
    std::int32_t speed = 0;      ///< In millionths: the run's own speed times its target's time scale.
    std::uint16_t passes = 0;    ///< Passes left, including this one; 0 loops for ever.
    bool ping_pong = false;
    bool first_pass = false;

    friend bool operator==(const TweenClock&, const TweenClock&) = default;
};

/// What one track of a run starts with.
struct TrackStart {
    float base = 0;
    float origin = 0;  ///< The first pass starts from this value instead of the base.

    friend bool operator==(TrackStart, TrackStart) = default;
};

struct TweenRun {
    Tween tween{};
    std::vector<TrackStart> starts{};  ///< One for each of the tween's properties.
    PropertySet written{};             ///< Those of them that no newer run has overwritten.
    TweenClock clock{};
    TweenId id = TweenId::none;
    std::int32_t speed = 0;  ///< Its own, in millionths.

    friend bool operator==(const TweenRun&, const TweenRun&) = default;
};

/// One target's runs, oldest first. Each property is owned by the newest run that writes it. Adding, finding and
/// removing a run do not visit the others: each run links to those that it overrides, and a removed run stays in the
/// array until removed ones are the majority.
class TweenRuns {
public:
    TweenId last_id = TweenId::none;
    std::int32_t time_scale = 1'000'000;  ///< In millionths.
    /// A lower bound on the wall time until some run ends.
    std::int64_t time_to_end = INT64_MAX;

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    /// Whether some run owns no property.
    [[nodiscard]] bool any_overridden() const { return owners_.size() + removed_count_ < entries_.size(); }

    /// Null if there is none. A run's id and `written` must not be changed, here or in `for_each` and `remove_if`.
    [[nodiscard]] TweenRun* find(TweenId id);
    [[nodiscard]] bool contains(TweenId id) const { return position_of(id) != none; }

    void add(TweenRun run);
    /// False if there is none.
    bool remove(TweenId id);
    /// Takes these properties from every run. A run that is left with none is removed.
    void release(PropertySet properties);
    void clear();

    void for_each(auto visit) {
        for (Entry& entry : entries_) {
            if (!entry.removed) visit(entry.run);
        }
    }

    void for_each(auto visit) const {
        for (const Entry& entry : entries_) {
            if (!entry.removed) visit(entry.run);
        }
    }

    /// Calls `visit` with each run that owns some properties, and with those properties.
    void for_each_owner(auto visit) const {
        for (const Owner& owned : owners_) visit(entries_[owned.position].run, owned.properties);
    }

    void remove_if(auto is_over) {
        for (Position at = 0; at < entries_.size(); ++at) {
            if (!entries_[at].removed && is_over(entries_[at].run)) remove_at(at);
        }
        compact();
    }

    /// Compares the runs, `last_id` and `time_scale`.
    [[nodiscard]] bool operator==(const TweenRuns& other) const;

private:
    using Position = std::uint32_t;
    static constexpr Position none = 0xFFFF'FFFF;

    struct Entry {
        TweenRun run{};
        /// For each property, the run that owned it before this one did. Empty if there were none.
        std::vector<Position> overrides{};
        bool removed = false;
    };

    struct Owner {
        Position position = none;
        PropertySet properties{};
    };

    [[nodiscard]] Position position_of(TweenId id) const;
    /// The next older run that writes the property.
    [[nodiscard]] Position overridden_by(Position at, std::size_t property) const;
    void take_ownership(Position at);
    void remove_at(Position at);
    void compact();

    std::vector<Entry> entries_;
    std::vector<Owner> owners_;
    std::uint32_t removed_count_ = 0;
    bool ids_ascend_ = true;  ///< False once ids have wrapped around.
};

}  // namespace kineo::detail
