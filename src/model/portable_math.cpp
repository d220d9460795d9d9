#include "model/portable_math.hpp"

namespace kineo::detail::portable {
namespace {

/// Sums the series of 2·atanh((m − 1) / (m + 1)) for the mantissa m.
double logarithm(double x) {
    int exponent = 0;
    const double mantissa = std::frexp(x, &exponent);
    const double z = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2) sum = sum * z * z + 1.0 / n;
    return 2 * z * sum + exponent * std::numbers::ln2;
}

double exponential(double x) {
    const double doublings = std::floor(x / std::numbers::ln2 + 0.5);
    const double rest = x - doublings * std::numbers::ln2;
    double sum = 1;
    for (int n = 10; n > 0; --n) sum = 1 + sum * rest / n;
    return std::ldexp(sum, static_cast<int>(doublings));
}

}  // namespace

float power(float base, float exponent) {
    if (!(base > 0)) return 0;
    if (exponent == 1) return base;
    const double scaled = logarithm(base) * exponent;
    if (!(scaled > -104)) return 0;
    return static_cast<float>(exponential(std::min(scaled, 88.7)));
}

}  // namespace kineo::detail::portable
