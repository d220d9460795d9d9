#pragma once

#include "model/camera.hpp"
#include "model/playback.hpp"

namespace kineo::viewer {

/// Holds all that one pass of the playback draws.
[[nodiscard]] Framing framing_of(const Playback& playback);

}  // namespace kineo::viewer
