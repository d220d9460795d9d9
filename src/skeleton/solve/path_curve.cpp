#include "skeleton/solve/path_curve.hpp"

#include <algorithm>

#include "skeleton/solve/vectors.hpp"

namespace kineo::detail::solving {
namespace {

/// One segment of a path, as a polynomial in its parameter.
class Cubic {
public:
    Cubic(std::span<const Vec2> points, std::size_t segment) : start_{points[3 * segment + 1]} {
        const std::size_t next = 3 * (segment + 1) % points.size();
        const Vec2 first = points[3 * segment + 2] - start_;
        const Vec2 middle = points[next] - points[3 * segment + 2];
        const Vec2 last = points[next + 1] - points[next];
        linear_ = first * 3;
        square_ = (middle - first) * 3;
        cube_ = first - middle * 2 + last;
    }

    [[nodiscard]] Vec2 point(float t) const { return start_ + offset(t); }
    [[nodiscard]] Vec2 tangent(float t) const { return linear_ + (square_ * 2 + cube_ * (3 * t)) * t; }

    /// Writes the distance at the end of each chord, for equal steps of the parameter.
    template <std::size_t Count>
    void measure_chords(std::array<float, Count>& ends) const {
        Vec2 from{};
        float sum = 0;
        for (std::size_t i = 0; i < Count; ++i) {
            const Vec2 to = offset(static_cast<float>(i + 1) / Count);
            sum += length(to - from);
            ends[i] = sum;
            from = to;
        }
    }

private:
    [[nodiscard]] Vec2 offset(float t) const { return (linear_ + (square_ + cube_ * t) * t) * t; }

    Vec2 start_;
    Vec2 linear_;
    Vec2 square_;
    Vec2 cube_;
};

struct PiecePosition {
    std::size_t piece;
    float fraction;
};

/// Finds the first piece that ends at or after `distance`, or else the last.
PiecePosition find_piece(std::span<const float> ends, float distance) {
    std::size_t piece = 0;
    while (piece + 1 < ends.size() && ends[piece] < distance) ++piece;
    const float start = piece == 0 ? 0 : ends[piece - 1];
    return {piece, ends[piece] > start ? (distance - start) / (ends[piece] - start) : 0};
}

Station straight_on(Vec2 knot, Vec2 heading, float distance) { return {knot + unit(heading) * distance, heading}; }

}  // namespace

void PathCurve::measure(std::span<float> ends) {
    float sum = 0;
    for (std::size_t segment = 0; segment < segment_count(); ++segment) {
        std::array<float, 4> chords{};
        Cubic{points_, segment}.measure_chords(chords);
        sum += chords.back();
        ends[segment] = sum;
    }
    assume(ends);
    constant_speed_ = true;
}

Station PathCurve::at(float distance) {
    const float total = total_length();
    if (closed_) {
        distance = total > 0 ? std::fmod(distance, total) : 0;
        if (distance < 0) distance += total;
    } else if (distance < 0) {
        return straight_on(points_[1], points_[2] - points_[1], distance);
    } else if (distance > total) {
        const std::span<const Vec2> last = points_.last(3);
        return straight_on(last[1], last[1] - last[0], distance - total);
    }
    const auto [segment, fraction] = find_piece(ends_, distance);
    const float t = constant_speed_ ? parameter_at(segment, fraction) : fraction;
    const Cubic cubic{points_, segment};
    return {cubic.point(t), cubic.tangent(t < 0.001F ? 0 : t)};
}

float PathCurve::parameter_at(std::size_t segment, float fraction) {
    if (segment != chord_segment_) {
        Cubic{points_, segment}.measure_chords(chord_ends_);
        chord_segment_ = segment;
    }
    const auto [chord, within] = find_piece(chord_ends_, fraction * chord_ends_.back());
    return (static_cast<float>(chord) + within) / static_cast<float>(chord_ends_.size());
}

}  // namespace kineo::detail::solving
