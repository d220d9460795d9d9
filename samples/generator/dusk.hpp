#pragma once

#include "kineo/model/image.hpp"

namespace samples {

/// A sunset over a mountain lake, 1280 by 720, with a meadow in front to stand on.
[[nodiscard]] kineo::Image dusk();

}  // namespace samples
