#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "kineo/model/geometry.hpp"

namespace kineo::detail::solving {

/// A place on a path.
struct Station {
    Vec2 point;
    Vec2 heading;  ///< Of any length.
};

/// A chain of cubic Béziers, read by the distance along it. It keeps the spans that it is given.
class PathCurve {
public:
    /// `points` are in threes: handle in, knot, handle out. They must make at least one segment.
    PathCurve(std::span<const Vec2> points, bool closed) : points_{points}, closed_{closed} {}

    [[nodiscard]] std::size_t segment_count() const { return points_.size() / 3 - (closed_ ? 0 : 1); }

    /// One of these two comes first. `ends` has the distance at the end of each segment: `measure` writes it, and
    /// makes the speed constant within each segment too.
    void measure(std::span<float> ends);
    void assume(std::span<const float> ends) { ends_ = ends.first(segment_count()); }

    [[nodiscard]] float total_length() const { return ends_.back(); }
    /// A closed path repeats, and an open one goes on straight.
    [[nodiscard]] Station at(float distance);

private:
    [[nodiscard]] float parameter_at(std::size_t segment, float fraction);

    std::span<const Vec2> points_;
    std::span<const float> ends_;
    bool closed_;
    bool constant_speed_ = false;
    /// The distance at the end of each chord of the segment that was last read.
    std::array<float, 10> chord_ends_{};
    std::size_t chord_segment_ = ~std::size_t{0};
};

}  // namespace kineo::detail::solving
