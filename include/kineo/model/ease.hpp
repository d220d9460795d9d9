#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kineo {

/// A family of eases. In text, its name is the enumerator's in camelCase.
enum class Curve : std::uint8_t {
    linear,
    hold,    ///< Keeps the first value, and jumps at the end.
    bezier,  ///< See `Ease::bezier`.

    // WebGAL's. `circ`, `back` and `bounce` are not the curves that go by those names elsewhere.
    ease,
    circ,
    back,
    bounce,
    anticipate,

    // Robert Penner's.
    quadratic,
    cubic,
    quartic,
    quintic,
    sine,
    exponential,
    circular,
    penner_back,
    penner_bounce,
    elastic,
};

/// Whether a curve eases the start, the end or both. `linear`, `hold`, `bezier` and `anticipate` have only `in`.
enum class Easing : std::uint8_t { in, out, in_out };

/// An easing function: how a value moves from one key to the next.
class Ease {
public:
    /// Linear.
    constexpr Ease() = default;
    constexpr Ease(Curve curve, Easing easing = Easing::in)
        : curve_{curve}, easing_{curve <= Curve::bezier || curve == Curve::anticipate ? Easing::in : easing} {}
    /// As CSS's cubic-bezier. Nothing unless all numbers are finite and both x are within 0..1.
    [[nodiscard]] static std::optional<Ease> bezier(float x1, float y1, float x2, float y2);

    /// Maps linear progress to eased progress. `progress` is clamped to 0..1; the result may overshoot.
    [[nodiscard]] double operator()(double progress) const;

    [[nodiscard]] constexpr Curve curve() const { return curve_; }
    [[nodiscard]] constexpr Easing easing() const { return easing_; }
    /// A Bézier's x1, y1, x2 and y2.
    [[nodiscard]] constexpr const std::array<float, 4>& handles() const { return handles_; }

    friend constexpr bool operator==(const Ease&, const Ease&) = default;

private:
    Curve curve_ = Curve::linear;
    Easing easing_ = Easing::in;
    std::array<float, 4> handles_{0, 0, 1, 1};
};

/// WebGAL's default ease.
inline constexpr Ease ease_in_out{Curve::ease, Easing::in_out};

/// The ease's name, such as "linear", "easeInOut", "pennerBackOut" or "cubicBezier(0.25, 0.1, 0.25, 1)".
[[nodiscard]] std::string to_string(const Ease& ease);
/// Reads what `to_string` writes. It is case-sensitive.
[[nodiscard]] std::optional<Ease> parse_ease(std::string_view name);
/// Every name that `parse_ease` knows, except Béziers.
[[nodiscard]] std::vector<std::string> ease_names();

}  // namespace kineo
