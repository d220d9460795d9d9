#include "world/tweens/key_intervals.hpp"

#include "model/polynomial.hpp"

namespace kineo::detail {

KeyIntervals::KeyIntervals(const TrackGroup& group) : group_{&group} {
    const std::vector<Flicks>& times = group.curve.times;
    intervals_.reserve(times.size() + 1);
    moves_.reserve((times.size() + 1) * group.curve.channels);
    if (times.front() > Flicks{}) add({0, 0}, Flicks{}, times.front());
    for (std::size_t key = 1; key < times.size(); ++key) {
        if (times[key - 1] < times[key]) add({key - 1, key}, times[key - 1], times[key]);
    }
    add({times.size() - 1, times.size() - 1}, times.back(), group.duration);
}

void KeyIntervals::add(KeyPair keys, Flicks first, Flicks last) {
    KeyInterval interval{.first = first.count(), .last = last.count(), .keys = keys};
    if (const Ease& ease = group_->curve.eases[keys.to]; keys.from != keys.to && ease.curve() != Curve::hold) {
        const std::optional<Polynomial> polynomial = as_polynomial(ease);
        interval.vectorisable = polynomial.has_value();
        interval.progress_per_flick = 1 / static_cast<double>((last - first).count());
        interval.overshoot = static_cast<float>(polynomial.value_or(Polynomial{}).overshoot);
        interval.degree = static_cast<std::uint8_t>(polynomial.value_or(Polynomial{}).degree);
        interval.easing = ease.easing();
    }
    intervals_.push_back(interval);
    for (std::size_t channel = 0; channel < group_->curve.channels; ++channel) {
        moves_.push_back(compute_move(intervals_.size() - 1, channel, {1, 1}, /*from_origin=*/false));
    }
}

TrackMove KeyIntervals::compute_move(std::size_t interval, std::size_t channel, TrackStart start,
                                     bool from_origin) const {
    const KeyPair keys = intervals_[interval].keys;
    const KeyValue from = group_->from_value(channel, start, keys, from_origin);
    const KeyValue& to = group_->curve.value(keys.to, channel);
    const auto offset = [&](const KeyValue& value) { return start.base == 0 ? value.at_zero : value.offset; };
    return {static_cast<float>(from.factor), static_cast<float>(offset(from)),
            static_cast<float>(to.factor - from.factor), static_cast<float>(offset(to) - offset(from))};
}

}  // namespace kineo::detail
