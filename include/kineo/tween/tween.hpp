#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/ease.hpp"
#include "kineo/model/limits.hpp"
#include "kineo/model/properties.hpp"
#include "kineo/model/time.hpp"

namespace kineo {

namespace detail {
struct TweenData;
}

/// Animates some of a sprite's `Properties`, each as a `Track` would. Immutable and shared: cheap to copy, and
/// safe to use from any thread. `TweenBuilder` makes one; `Tweener` and `World` run it.
class Tween {
public:
    /// An empty handle: it is false, has no length, and writes nothing.
    Tween() = default;

    explicit operator bool() const { return data_ != nullptr; }
    /// Whether both are handles to the same tween.
    friend bool operator==(const Tween&, const Tween&) = default;

    /// The properties `time` after starting from `base`. Those that the tween does not write keep the base's values.
    [[nodiscard]] Properties sample(const Properties& base, Duration time) const;

    /// The time of the last keyframe, even one that writes nothing.
    [[nodiscard]] Flicks duration() const;
    /// The properties that it writes, in the order of `Property`.
    [[nodiscard]] std::span<const Property> properties() const;
    /// The time of each keyframe, ascending. The time of a jump appears more than once.
    [[nodiscard]] std::span<const Flicks> key_times() const;

private:
    friend struct detail::TweenData;
    std::shared_ptr<const detail::TweenData> data_;
};

/// How a relative keyframe's value combines with the base. It is always the base, never the keyframe before.
enum class Calc : std::uint8_t {
    absolute,
    add,
    multiply,
    multiply_with_zero_fallback,  ///< A base of 0 counts as 1, so that what has shrunk to nothing can grow again.
};

/// A `Calc` for each property.
class Calcs {
public:
    /// WebGAL's defaults. Scales multiply. Position, rotation, blur, bloom, bloom blur and every bevel property except
    /// its colour add. The rest are absolute.
    Calcs();

    [[nodiscard]] Calc& operator[](Property property) { return calcs_[static_cast<std::size_t>(property)]; }
    [[nodiscard]] Calc operator[](Property property) const { return calcs_[static_cast<std::size_t>(property)]; }

private:
    std::array<Calc, property_count> calcs_{};
};

/// A value for one property.
struct PropertyValue {
    Property property{};
    double value = 0;
};

/// The values that a tween reaches at one time.
struct Keyframe {
    Duration time = Flicks{};
    std::vector<PropertyValue> values{};  ///< If a property is given twice, the later value counts.
    Ease ease{};                          ///< How this keyframe is reached.
    Place place{};                        ///< Where it was read, for diagnostics.
};

/// Plain data to fill in, and the one way to make a `Tween`.
struct TweenBuilder {
    std::vector<Keyframe> keyframes{};  ///< In any order; those with equal times keep their order.
    /// Each track starts from the base at time 0. If not, as in WebGAL's legacy files, it holds its first value
    /// until its first keyframe.
    bool from_base = true;
    /// A track skips a keyframe that does not write it. If not, it returns to the base there.
    bool inherit = true;
    bool relative = false;  ///< Values combine with the base as `calcs` say. If not, they replace it.
    Calcs calcs{};
    Place place{};  ///< Where it was read, for diagnostics.

    /// Errors: a time below 0 or beyond 30 days, a value that a float cannot hold, more keyframes than
    /// `limits.frames`, more keyframes times properties than `limits.parts`.
    [[nodiscard]] Result<Tween> build(const Limits& limits = {}) const;
};

}  // namespace kineo
