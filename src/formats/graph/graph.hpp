#pragma once

#include "formats/common/format.hpp"

// Olympe's state graphs: JSON, in three dialects.
namespace kineo::graph {

extern const detail::Format format;

}  // namespace kineo::graph
