#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "kineo/model/geometry.hpp"

// Chooses among 2, 4 or 8 directions, counted clockwise from the right. It uses no trigonometry, so every machine
// agrees.
namespace kineo::detail {

[[nodiscard]] inline bool can_face(std::size_t ways, Vec2 vector) {
    return (ways == 2 || ways == 4 || ways == 8) && std::isfinite(vector.x) && std::isfinite(vector.y);
}

/// The direction nearest to `vector`; or `current`, if the vector is zero or within 5 degrees of being nearest to that.
[[nodiscard]] inline std::size_t facing(std::size_t ways, std::size_t current, Vec2 vector) {
    constexpr double diagonal = std::numbers::sqrt2 / 2;
    constexpr std::array<double, 8> cosines{1, diagonal, 0, -diagonal, -1, -diagonal, 0, diagonal};
    constexpr std::array<double, 3> kept_within{-0.0871557, 0.6427876, 0.8870108};  // cos(180° / ways + 5°)
    const double x = vector.x;
    const double y = vector.y;
    const auto along = [&](std::size_t way) {
        const std::size_t eighths = way * 8 / ways;
        return x * cosines[eighths] + y * cosines[(eighths + 6) % 8];
    };
    if (along(current) >= kept_within[ways / 4] * std::sqrt(x * x + y * y)) return current;
    std::size_t nearest = 0;
    for (std::size_t way = 1; way < ways; ++way) {
        if (along(way) > along(nearest)) nearest = way;
    }
    return nearest;
}

}  // namespace kineo::detail
