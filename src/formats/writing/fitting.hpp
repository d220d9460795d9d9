#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/writing/features.hpp"
#include "formats/writing/flipbook.hpp"

namespace kineo::writing {

/// What a target measures positions from.
enum class Space : std::uint8_t {
    origin,
    corner,          ///< The top-left of an untrimmed frame. The origin can be written as a pivot.
    centred_corner,  ///< The same with no pivot, for an engine that puts the frame's centre at the origin.
};

/// All that a format can hold.
struct Capacity {
    Features features{};
    Space space = Space::origin;
    Flicks step{};  ///< Without `exact_times`, durations are multiples of it.
    /// Without `any_names`, what a clip's name reads back as.
    std::string (*name_read_back)(std::string_view name) = nullptr;
};

/// Changes the flipbook until the target can hold it, and adds to `losses` what that cost.
void fit(Flipbook& book, const Capacity& capacity, Uses& losses);

}  // namespace kineo::writing
