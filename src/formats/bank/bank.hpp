#pragma once

#include <array>

#include "formats/common/format.hpp"

// Olympe's animation banks: JSON, in four dialects.
namespace kineo::bank {

extern const detail::Format format;
extern const std::array<writing::Writer, 2> writers;

}  // namespace kineo::bank
