#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kineo/model/geometry.hpp"

// Easings, as the points of an `Interpolation::polyline`. A span is the number of frames that the easing covers.
namespace kineo::detail::dragonbones {

/// The span of one of the keys that start at these frames, in a clip of this length; 0 if that key holds.
[[nodiscard]] std::int64_t span_of(std::span<const std::int64_t> starts, std::size_t key, std::int64_t length);

enum class EaseShape : std::uint8_t { in, out, in_out };

/// Lies `strength` of the way from a straight line to the shape. It has a point on every frame, and at least 64.
[[nodiscard]] std::vector<Vec2> ease_points(EaseShape shape, double strength, std::int64_t span);

/// The table that a chain of Béziers is played from; empty if the numbers are not such a chain.
[[nodiscard]] std::vector<Vec2> curve_points(std::span<const double> curve, std::int64_t span);

}  // namespace kineo::detail::dragonbones
