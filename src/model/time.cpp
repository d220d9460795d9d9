#include "kineo/model/time.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace kineo {
namespace {

constexpr std::int64_t flicks_per_second = Flicks::period::den;
constexpr std::int64_t longest_seconds = std::int64_t{200} * 365 * 24 * 3600;
constexpr std::int64_t longest = longest_seconds * flicks_per_second;

Flicks nearest(double seconds) {
    if (std::isnan(seconds)) return {};
    return Flicks{std::llround(std::clamp<double>(seconds, -longest_seconds, longest_seconds) * flicks_per_second)};
}

}  // namespace

Flicks from_seconds(float seconds) {
    const auto exact = static_cast<double>(seconds);
    if (!(std::abs(exact) < longest_seconds)) return nearest(exact);
    // Coarsest first. 3600 holds every common frame rate, and 25,200 the sevenths too.
    for (const double per_second : {1, 10, 100, 120, 1000, 3600, 10'000, 25'200, 100'000}) {
        const double steps = std::round(exact * per_second);
        if (static_cast<float>(steps / per_second) == seconds) {
            return Flicks{static_cast<std::int64_t>(steps) *
                          (flicks_per_second / static_cast<std::int64_t>(per_second))};
        }
    }
    return nearest(exact);
}

Flicks from_seconds(double seconds) {
    const bool was_a_float = std::abs(seconds) < std::numeric_limits<float>::max() &&
                             static_cast<double>(static_cast<float>(seconds)) == seconds;
    // From a minute up, floats are so far apart that a double which lands on one has likely done so by chance.
    return was_a_float && std::abs(seconds) < 60 ? from_seconds(static_cast<float>(seconds)) : nearest(seconds);
}

Flicks detail::from_count(std::int64_t count, std::int64_t numerator, std::int64_t denominator) {
    const std::int64_t whole = count / denominator;
    if (whole > longest / numerator) return Flicks{longest};
    if (whole < -longest / numerator) return Flicks{-longest};
    const double fraction = static_cast<double>(count % denominator) / static_cast<double>(denominator);
    return Flicks{whole * numerator + std::llround(fraction * static_cast<double>(numerator))};
}

}  // namespace kineo
