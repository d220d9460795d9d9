#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "convert/features.hpp"
#include "formats/common/flipbook.hpp"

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
};

/// Changes the flipbook, which has its pictures, until the target can hold it. Gives each clip its cell.
void fit(Flipbook& book, const Capacity& capacity);

/// Whether a player that ignores offsets would show the fitted flipbook's frames out of line.
[[nodiscard]] bool needs_offsets(const Flipbook& book, Space space);

/// Gives each frame that has no picture clear pixels, on a further sheet.
void fill_blank_frames(Flipbook& book);

}  // namespace kineo::writing
