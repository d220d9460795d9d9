#include "kineo/model/ease.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "model/float_text.hpp"
#include "model/polynomial.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using std::numbers::pi;

constexpr std::array<std::string_view, 18> curve_names{
    "linear", "hold",    "cubicBezier", "ease", "circ",        "back",     "bounce",     "anticipate",   "quadratic",
    "cubic",  "quartic", "quintic",     "sine", "exponential", "circular", "pennerBack", "pennerBounce", "elastic"};
static_assert(curve_names.size() == static_cast<std::size_t>(Curve::elastic) + 1);
constexpr std::array<std::string_view, 3> easing_names{"In", "Out", "InOut"};

bool has_easings(Curve curve) { return Ease{curve, Easing::out}.easing() == Easing::out; }

std::vector<Ease> named_eases() {
    std::vector<Ease> eases;
    for (std::size_t i = 0; i < curve_names.size(); ++i) {
        const auto curve = static_cast<Curve>(i);
        if (curve != Curve::bezier) eases.emplace_back(curve);
        if (has_easings(curve)) eases.insert(eases.end(), {{curve, Easing::out}, {curve, Easing::in_out}});
    }
    return eases;
}

double power(detail::Polynomial polynomial, double p) {
    double value = 1 + polynomial.overshoot * (p - 1);
    for (int i = 0; i < polynomial.degree; ++i) value *= p;
    return value;
}

double circle(double p) { return 1 - std::sqrt(1 - p * p); }

double webgal_bounce_out(double p) {
    if (p < 4.0 / 11) return 7.5625 * p * p;
    if (p < 8.0 / 11) return 9.075 * p * p - 9.9 * p + 3.4;
    if (p < 0.9) return 4356.0 / 361 * p * p - 35442.0 / 1805 * p + 16061.0 / 1805;
    return 1 + 10.8 * (p - 0.9) * (p - 1);
}

double penner_bounce_out(double p) {
    const double x = 2.75 * p;
    const auto arc = [&](double leaves, double lands) { return 1 + (x - leaves) * (x - lands); };
    if (x < 1) return x * x;
    if (x < 2) return arc(1, 2);
    return x < 2.5 ? arc(2, 2.5) : arc(2.5, 2.75);
}

double exponential_in(double p) { return p > 0 ? std::exp2(10 * (p - 1)) : 0; }

double anticipate(double p) { return p < 0.5 ? Ease{Curve::back}(2 * p) / 2 : 1 - std::exp2(-10 * (2 * p - 1)) / 2; }

double bezier_at(const std::array<float, 4>& handles, double p) {
    if (p <= 0 || p >= 1) return p;
    const auto axis = [](double first, double second, double t) {
        return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
    };
    const auto slope = [](double first, double second, double t) {
        return 3 * ((1 - t) * (1 - t) * first + 2 * (1 - t) * t * (second - first) + t * t * (1 - second));
    };
    // Newton's method for the t of that x, with bisection wherever a step would leave the bounds.
    double low = 0;
    double high = 1;
    double t = p;
    for (int i = 0; i < 64; ++i) {
        const double error = axis(handles[0], handles[2], t) - p;
        if (std::abs(error) < 1e-14) break;
        (error < 0 ? low : high) = t;
        const double next = t - error / std::max(slope(handles[0], handles[2], t), 1e-14);
        t = low < next && next < high ? next : (low + high) / 2;
    }
    return axis(handles[1], handles[3], t);
}

/// The curve's `in` form, which `out` reverses and `in_out` mirrors.
double ease_in(const Ease& ease, double p) {
    if (const auto polynomial = detail::as_polynomial(ease)) return power(*polynomial, p);
    const bool mirrored = ease.easing() == Easing::in_out;
    switch (ease.curve()) {
        case Curve::bezier: return bezier_at(ease.handles(), p);
        case Curve::circ: return mirrored ? 1 - circle(1 - p) : circle(p);  // WebGAL mirrors circOut.
        case Curve::bounce: return 1 - webgal_bounce_out(1 - p);
        case Curve::anticipate: return anticipate(p);
        case Curve::sine: return 1 - std::sin((1 - p) * pi / 2);
        case Curve::exponential: return exponential_in(p);
        case Curve::circular: return circle(p);
        case Curve::penner_bounce: return 1 - penner_bounce_out(1 - p);
        case Curve::elastic: return exponential_in(p) * std::cos((p - 1) * 2 * pi / (mirrored ? 0.45 : 0.3));
        default: return p < 1 ? 0 : 1;
    }
}

/// Reads "(x1, y1, x2, y2)".
std::optional<Ease> parse_handles(std::string_view text) {
    std::array<float, 4> handles{};
    char separator = '(';
    for (float& handle : handles) {
        if (!text.starts_with(std::exchange(separator, ','))) return std::nullopt;
        text.remove_prefix(1);
        const std::optional<float> number = detail::take_float(text);
        if (!number) return std::nullopt;
        handle = *number;
    }
    return text == ")" ? Ease::bezier(handles[0], handles[1], handles[2], handles[3]) : std::nullopt;
}

}  // namespace

std::optional<Ease> Ease::bezier(float x1, float y1, float x2, float y2) {
    if (!(x1 >= 0 && x1 <= 1 && x2 >= 0 && x2 <= 1 && std::isfinite(y1) && std::isfinite(y2))) return std::nullopt;
    Ease ease{Curve::bezier};
    ease.handles_ = {x1, y1, x2, y2};
    return ease;
}

double Ease::operator()(double progress) const {
    const double p = progress > 0 ? std::min(progress, 1.0) : 0;
    if (easing_ == Easing::in) return ease_in(*this, p);
    if (easing_ == Easing::out) return 1 - ease_in(*this, 1 - p);
    return p <= 0.5 ? ease_in(*this, 2 * p) / 2 : 1 - ease_in(*this, 2 - 2 * p) / 2;
}

std::string to_string(const Ease& ease) {
    const std::string_view curve = curve_names[static_cast<std::size_t>(ease.curve())];
    if (ease.curve() == Curve::bezier) {
        const auto [x1, y1, x2, y2] = ease.handles();
        return detail::concat(curve, "(", x1, ", ", y1, ", ", x2, ", ", y2, ")");
    }
    return detail::concat(curve,
                          has_easings(ease.curve()) ? easing_names[static_cast<std::size_t>(ease.easing())] : "");
}

std::optional<Ease> parse_ease(std::string_view name) {
    for (std::size_t i = 0; i < curve_names.size(); ++i) {
        if (!name.starts_with(curve_names[i])) continue;
        const auto curve = static_cast<Curve>(i);
        const std::string_view rest = name.substr(curve_names[i].size());
        if (curve == Curve::bezier) return parse_handles(rest);
        if (!has_easings(curve)) return rest.empty() ? std::optional<Ease>{curve} : std::nullopt;
        for (std::size_t easing = 0; easing < easing_names.size(); ++easing) {
            if (rest == easing_names[easing]) return Ease{curve, static_cast<Easing>(easing)};
        }
    }
    return std::nullopt;
}

std::vector<std::string> ease_names() {
    std::vector<std::string> names;
    for (const Ease& ease : named_eases()) names.push_back(to_string(ease));
    return names;
}

}  // namespace kineo
