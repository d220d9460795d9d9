#pragma once

#include <optional>

#include "kineo/model/ease.hpp"

namespace kineo::detail {

/// The `in` form of an ease that needs only products: p^degree × (1 + overshoot × (p − 1)).
struct Polynomial {
    int degree = 1;
    double overshoot = 0;
};

inline constexpr int highest_degree = 5;

[[nodiscard]] constexpr std::optional<Polynomial> as_polynomial(const Ease& ease) {
    switch (ease.curve()) {
        case Curve::linear: return Polynomial{1};
        case Curve::ease:
        case Curve::quadratic: return Polynomial{2};
        case Curve::cubic: return Polynomial{3};
        case Curve::quartic: return Polynomial{4};
        case Curve::quintic: return Polynomial{5};
        case Curve::back: return Polynomial{2, 1 + 1.525};
        // Penner's constant overshoots by a tenth, and is scaled to do the same in each half of an in-out.
        case Curve::penner_back: return Polynomial{2, 1 + 1.70158 * (ease.easing() == Easing::in_out ? 1.525 : 1)};
        default: return std::nullopt;
    }
}

}  // namespace kineo::detail
