#pragma once

#include "formats/animate/elements.hpp"

namespace kineo::animate {

/// Gives a symbol of the rig its layers and its length.
void read_timeline(const Value& timeline, std::uint32_t symbol, Rig& rig, ElementReader& elements);

}  // namespace kineo::animate
