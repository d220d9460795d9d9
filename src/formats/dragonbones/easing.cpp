#include "formats/dragonbones/easing.hpp"

#include <numbers>

#include "formats/dragonbones/values.hpp"
#include "model/portable_math.hpp"

namespace kineo::detail::dragonbones {
namespace {

double shape_at(EaseShape shape, double t) {
    if (shape == EaseShape::in) return t * t;
    if (shape == EaseShape::out) return t * (2 - t);
    return (1 - portable::direction(narrow(std::numbers::pi * t)).x) / 2;
}

/// `piece` is the place of its first handle. The first and the last piece each run from (0, 0) to (1, 1), whatever
/// their joints: that is what artists see in their games.
double curve_at(std::span<const double> curve, std::size_t piece, double x) {
    const bool is_inner = piece > 0 && piece + 4 < curve.size();
    const auto coordinate = [&](std::size_t axis, double t) {
        const double start = is_inner ? curve[piece + axis - 2] : 0;
        const double end = is_inner ? curve[piece + axis + 4] : 1;
        const double u = 1 - t;
        return u * u * (u * start + 3 * t * curve[piece + axis]) + t * t * (3 * u * curve[piece + axis + 2] + t * end);
    };
    double low = 0;
    double high = 1;
    for (int round = 0; round < 20; ++round) {
        const double middle = (low + high) / 2;
        (coordinate(0, middle) < x ? low : high) = middle;
    }
    return coordinate(1, (low + high) / 2);
}

}  // namespace

std::int64_t span_of(std::span<const std::int64_t> starts, std::size_t key, std::int64_t length) {
    const std::int64_t end = key + 1 < starts.size() ? starts[key + 1] : length;
    return starts.size() > 1 && end <= length && end > starts[key] ? end - starts[key] : 0;
}

std::vector<Vec2> ease_points(EaseShape shape, double strength, std::int64_t span) {
    constexpr std::int64_t fewest_steps = 64;
    const std::int64_t steps = (fewest_steps + span - 1) / span * span;
    std::vector<Vec2> points;
    for (std::int64_t i = 1; i < steps; ++i) {
        const double t = static_cast<double>(i) / static_cast<double>(steps);
        points.push_back({narrow(t), narrow(t + strength * (shape_at(shape, t) - t))});
    }
    return points;
}

std::vector<Vec2> curve_points(std::span<const double> curve, std::int64_t span) {
    if (curve.size() % 6 == 2 && curve.size() > 2) curve = curve.subspan(2, curve.size() - 4);
    if (curve.size() % 6 != 4) return {};
    std::vector<Vec2> points;
    std::size_t piece = 0;
    for (std::int64_t i = 1; i <= span + 1; ++i) {
        const double x = static_cast<double>(i) / static_cast<double>(span + 2);
        while (piece + 4 < curve.size() && curve[piece + 4] < x) piece += 6;
        points.push_back({narrow(x), narrow(curve_at(curve, piece, x))});
    }
    return points;
}

}  // namespace kineo::detail::dragonbones
