#pragma once

#include <cmath>
#include <ostream>

namespace samples {

/// Writes each item, with `separator` between them.
void join(std::ostream& out, const auto& items, const char* separator, const auto& write) {
    const char* before = "";
    for (const auto& item : items) {
        out << before;
        write(item);
        before = separator;
    }
}

/// Adding zero turns -0 into 0.
inline float rounded(float value, float steps) { return std::round(value * steps) / steps + 0.F; }

}  // namespace samples
