#pragma once

#include "formats/common/format.hpp"

namespace kineo::detail::spine {

/// Detects a skeleton as the editor writes it, from its first bytes.
extern const Format format;
/// Detects one that has been rewritten or damaged, by its keys or its name.
extern const Format format_by_search;

}  // namespace kineo::detail::spine
