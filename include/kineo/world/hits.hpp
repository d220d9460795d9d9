#pragma once

#include <cstdint>

#include "kineo/draw/shapes.hpp"

namespace kineo {

/// Who may hit whom, with a bit for each of 32 teams. By default everyone may hit everyone.
struct Teams {
    static constexpr std::uint32_t all = 0xFFFF'FFFF;

    std::uint32_t own = 1;        ///< The teams that the sprite is on.
    std::uint32_t targets = all;  ///< The teams that it can hit.

    friend constexpr bool operator==(Teams, Teams) = default;
};

/// What `World::touching` and `World::pick` look for.
struct HitQuery {
    PlacedPose::Name name{};           ///< Only shapes of this name.
    std::uint32_t teams = Teams::all;  ///< Only sprites that are on one of these teams.
    YAxis y_axis = YAxis::down;        ///< That of the view that the world is drawn with.
};

}  // namespace kineo
