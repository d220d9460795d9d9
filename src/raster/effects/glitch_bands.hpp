#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <random>
#include <span>

namespace kineo::detail::effects {

struct GlitchBand {
    float height = 0;  ///< As a fraction of the picture's.
    float shift = 0;   ///< -1..1.
};

/// The standard fixes what the engine returns, but not what its distributions or `std::shuffle` make of that.
[[nodiscard]] inline std::array<GlitchBand, 5> glitch_bands(std::uint32_t seed) {
    std::mt19937 engine{seed};
    const auto uniform = [&] { return static_cast<float>(engine() >> 8) / (1 << 24); };
    std::array<GlitchBand, 5> bands;
    float rest = 1;
    for (GlitchBand& band : std::span{bands}.first<4>()) {
        band.height = std::max(std::sqrt(0.2F) * rest * uniform(), 1.0F / 64);
        rest -= band.height;
    }
    bands.back().height = rest;
    for (std::size_t i = bands.size() - 1; i > 0; --i) std::swap(bands[i], bands[engine() % (i + 1)]);
    for (GlitchBand& band : bands) band.shift = 2 * uniform() - 1;
    return bands;
}

}  // namespace kineo::detail::effects
