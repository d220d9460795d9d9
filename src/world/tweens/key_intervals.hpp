#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "tween/tween_data.hpp"

namespace kineo::detail {

/// The time between two keys, before the first key, or after the last.
struct KeyInterval {
    std::int64_t first = 0;  ///< In the tween's time.
    std::int64_t last = 0;
    double progress_per_flick = 0;  ///< 0 if the values are constant.
    float overshoot = 0;            ///< This and `degree` are the ease's `Polynomial`.
    std::uint8_t degree = 1;
    Easing easing = Easing::in;
    bool vectorisable = true;  ///< False if the ease is not a `Polynomial`.
    KeyPair keys{};
};

/// A track's `from` and `distance` in one interval, as functions of the run's base.
struct TrackMove {
    float from_factor = 0;
    float from_offset = 0;
    float distance_factor = 0;
    float distance_offset = 0;

    [[nodiscard]] float from(float base) const { return base * from_factor + from_offset; }
    [[nodiscard]] float distance(float base) const { return base * distance_factor + distance_offset; }
    /// Whether the values stay finite, even under an ease that overshoots.
    [[nodiscard]] bool in_range(float base) const {
        return std::abs(from(base)) + std::abs(from(base) + distance(base)) <= std::numeric_limits<float>::max() / 2;
    }

    friend bool operator==(const TrackMove&, const TrackMove&) = default;
};

/// A `TrackGroup`'s intervals, in the form that the vector code needs. It is built once and kept with the group.
class KeyIntervals : public LazyTable::Base {
public:
    explicit KeyIntervals(const TrackGroup& group);
    [[nodiscard]] static const KeyIntervals& of(const TrackGroup& group) {
        return group.intervals.get<KeyIntervals>(group);
    }

    [[nodiscard]] const TrackGroup& group() const { return *group_; }
    [[nodiscard]] const KeyInterval& operator[](std::size_t interval) const { return intervals_[interval]; }

    [[nodiscard]] std::size_t find(Flicks time) const {
        std::size_t found = 0;
        for (std::size_t size = intervals_.size(); size > 1; size -= size / 2) {
            found += intervals_[found + size / 2].first <= time.count() ? size / 2 : 0;
        }
        return found;
    }

    /// `from_origin` is as for `TrackGroup::from_value`.
    [[nodiscard]] TrackMove move(std::size_t interval, std::size_t channel, TrackStart start, bool from_origin) const {
        if (start.base == 0 || (start.origin != start.base && from_origin)) {
            return compute_move(interval, channel, start, from_origin);
        }
        return moves_[interval * group_->curve.channels + channel];
    }

private:
    void add(KeyPair keys, Flicks first, Flicks last);
    [[nodiscard]] TrackMove compute_move(std::size_t interval, std::size_t channel, TrackStart start,
                                         bool from_origin) const;

    const TrackGroup* group_;
    std::vector<KeyInterval> intervals_;
    std::vector<TrackMove> moves_;  ///< For each interval, one for each channel.
};

}  // namespace kineo::detail
