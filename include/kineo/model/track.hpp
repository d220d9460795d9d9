#pragma once

#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/keyframe_curve.hpp"

namespace kineo {

/// One key of a `Track`.
struct Key {
    Duration time = Flicks{};
    double value = 0;
    Ease ease{};  ///< How this key is reached from the key before.
};

/// One number against time. Immutable.
///
/// It has the first key's value until that key, and exactly the last one's from then on. Keys that share a time make
/// a jump: the approach aims at the first of them, and at that time the value is the last one's.
class Track {
public:
    /// Always 0.
    Track() = default;
    /// Keys may come in any order; those with equal times keep their order. Errors: a time below 0 or beyond 30 days, a
    /// value that is not finite.
    [[nodiscard]] static Result<Track> build(const std::vector<Key>& keys);

    /// The value at `time`.
    [[nodiscard]] double sample(Duration time) const;
    /// The time of the last key.
    [[nodiscard]] Flicks duration() const;
    /// The keys, in time order.
    [[nodiscard]] const KeyframeCurve<double>& curve() const { return curve_; }

private:
    KeyframeCurve<double> curve_;
};

}  // namespace kineo
