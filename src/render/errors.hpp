#pragma once

#include <algorithm>

#include "kineo/model/diagnostics.hpp"

namespace kineo::detail {

[[nodiscard]] inline Diagnostic moved_from() { return {Severity::error, {}, "the renderer was moved from"}; }

/// Skips a diagnostic that `all` already has, so that a texture which fails in many runs is reported once.
inline void add_once(Diagnostics& all, const Diagnostic& added) {
    const auto is_same = [&](const Diagnostic& known) {
        return known.place.file == added.place.file && known.message == added.message;
    };
    if (std::ranges::none_of(all, is_same)) all.add(added);
}

inline void add_once(Diagnostics& all, const Diagnostics& added) {
    for (const Diagnostic& diagnostic : added) add_once(all, diagnostic);
}

}  // namespace kineo::detail
