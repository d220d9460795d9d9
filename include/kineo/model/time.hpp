#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <ratio>
#include <type_traits>

namespace kineo {

/// The unit of all time. A millisecond, and a frame at 24, 25, 30, 48, 50, 60, 90, 120 or 144 fps, are each a whole
/// number of flicks.
using Flicks = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

/// Converts to the roundest time within the float's precision, so `1 / 60.f` is exactly a 60th of a second.
/// NaN gives 0, and anything beyond 200 years gives 200 years.
[[nodiscard]] Flicks from_seconds(float seconds);
/// Converts to the nearest flick. A value that was widened from a float counts as that float.
[[nodiscard]] Flicks from_seconds(double seconds);
/// What a literal such as `0.3s` holds.
[[nodiscard]] inline Flicks from_seconds(long double seconds) { return from_seconds(static_cast<double>(seconds)); }

[[nodiscard]] constexpr double to_seconds(Flicks time) { return std::chrono::duration<double>{time}.count(); }

namespace detail {
[[nodiscard]] Flicks from_count(std::int64_t count, std::int64_t numerator, std::int64_t denominator);
}

/// A time argument: any `std::chrono::duration`, or seconds as a float or double.
class Duration {
public:
    constexpr Duration(Flicks time) : flicks_{time} {}

    template <std::floating_point Real>
    Duration(Real seconds) : flicks_{from_seconds(seconds)} {}

    template <class Rep, class Period>
    Duration(std::chrono::duration<Rep, Period> time) {
        if constexpr (std::is_floating_point_v<Rep>) {
            flicks_ = from_seconds(std::chrono::duration<Rep>{time}.count());
        } else {
            using Scale = std::ratio_divide<Period, Flicks::period>;
            flicks_ = detail::from_count(static_cast<std::int64_t>(time.count()), Scale::num, Scale::den);
        }
    }

    [[nodiscard]] constexpr Flicks flicks() const { return flicks_; }
    friend constexpr bool operator==(Duration, Duration) = default;

private:
    Flicks flicks_{};
};

}  // namespace kineo
