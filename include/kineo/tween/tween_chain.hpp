#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/color.hpp"
#include "kineo/model/events.hpp"
#include "kineo/tween/tween.hpp"
#include "kineo/tween/tween_values.hpp"

namespace kineo {

struct TweenOptions;

namespace detail {

/// What one call of a `TweenChain` does to one number.
struct TweenStep {
    enum class Kind : std::uint8_t { to, by, from, flash, shake, punch };

    Kind kind = Kind::to;
    Property property{};  ///< Or an `Extra`.
    Ease ease{};
    double value = 0;
    Flicks begin{};
    Flicks duration{};
};

}  // namespace detail

/// Describes a tween in one line, and starts it when the line ends. `World::tween` and `Tweener::tween` make one.
///
///     world.tween(coin).move_to({300, 20}, 0.3s, ease_in_out).then().to(Property::alpha, 0, 0.1s).tag("collected");
///
/// Steps play together until `then`, but a step waits for an earlier one that moves the same number. The whole chain is
/// one run, with one id and one `tween_finished` event. As it starts, it takes every number that it writes from older
/// runs, without a jump. After a bad argument nothing starts, and `error` says why.
///
/// A chain that is kept in a variable starts when that is destroyed, so it must not outlive its world or tweener.
class TweenChain {
public:
    TweenChain(const TweenChain&) = delete;
    TweenChain& operator=(const TweenChain&) = delete;
    /// Calls `start`.
    ~TweenChain();

    // A sprite's `Properties`, which apply on top of its own transform: `x` and `y` are offsets from its position.
    TweenChain& to(Property property, double value, Duration duration, Ease ease = {});
    /// Adds to where earlier steps, or an interrupted run, leave the property.
    TweenChain& by(Property property, double amount, Duration duration, Ease ease = {});
    /// Goes from `value` to where the property would otherwise be.
    TweenChain& from(Property property, double value, Duration duration, Ease ease = {});
    /// Both `scale_x` and `scale_y`.
    TweenChain& scale_to(double scale, Duration duration, Ease ease = {});

    // What a `World`'s setters set. A `Tweener` has none of it.
    /// Moves the sprite's own position, as `set_position` does.
    TweenChain& move_to(Vec2 position, Duration duration, Ease ease = {});
    TweenChain& move_by(Vec2 distance, Duration duration, Ease ease = {});
    TweenChain& tint_to(Color tint, Duration duration, Ease ease = {});
    /// Changes `Layout::size`. A sprite that has none starts from its clip's box.
    TweenChain& resize_to(Vec2 size, Duration duration, Ease ease = {});
    /// Adds the colour, times its alpha, to the sprite's paint at once, and fades it out. `Curve::hold` keeps it whole.
    TweenChain& flash(Color color, Duration duration, Ease ease = {});

    // Added on top of whatever else moves the property, and exactly 0 at the end. They are for `x`, `y`, `scale_x`,
    // `scale_y` and `rotation`.
    /// Jitters by up to `amount` either way, less and less. It is the same every time.
    TweenChain& shake(Property property, double amount, Duration duration);
    /// Both `x` and `y`, or a number of the game's own.
    TweenChain& shake(double amount, Duration duration);
    /// Swings out by `amount`, and springs back.
    TweenChain& punch(Property property, double amount, Duration duration);

    // The same for a number of the game's own.
    TweenChain& to(double value, Duration duration, Ease ease = {});
    TweenChain& by(double amount, Duration duration, Ease ease = {});
    TweenChain& from(double value, Duration duration, Ease ease = {});
    TweenChain& punch(double amount, Duration duration);

    /// The steps that follow wait until all before have ended.
    TweenChain& then();
    /// Short for `then().to(...)`.
    TweenChain& then(Property property, double value, Duration duration, Ease ease = {});
    /// Delays the step just written. At the start or after `then`, it is a pause before all that follows.
    TweenChain& delay(Duration time);

    // For the whole chain, wherever they are written.
    /// Plays it this many times in all, from 1 to 65,535. Every pass starts from the same values.
    TweenChain& repeat(int count);
    /// Repeats it for ever.
    TweenChain& loop();
    /// Each pass goes there and back.
    TweenChain& yoyo();
    /// Of several sprites, each starts this long after the one before.
    TweenChain& stagger(Duration gap);
    /// The `name` of its `tween_finished` event.
    TweenChain& tag(std::string_view name);

    /// Starts it now, and only once. Returns the run's id, which of several sprites is the last one's, or
    /// `TweenId::none` after an error.
    TweenId start();
    /// The first thing that was wrong, or empty. A stale sprite is found by `start`; the others of a group still start.
    [[nodiscard]] std::string_view error() const { return error_; }

private:
    friend class Tweener;
    friend class World;
    using Kind = detail::TweenStep::Kind;

    enum class Target : std::uint8_t { sprite, tweener, number };
    /// Gives nothing if a sprite is stale.
    using Starter = std::function<std::optional<TweenId>(const Tween&, const TweenOptions&, Flicks stagger)>;

    TweenChain(Target target, Starter starter, std::string_view name = {});

    /// Keeps the first error. False if there has been any.
    bool require(bool condition, std::string_view otherwise);
    bool require_time(Flicks time);
    /// One step for each value, on consecutive properties.
    TweenChain& add(Kind kind, Property first, std::span<const double> values, Duration duration, Ease ease);
    TweenChain& add_to_property(Kind kind, Property first, std::span<const double> values, Duration duration,
                                Ease ease);
    TweenChain& add_to_member(Kind kind, detail::Extra first, std::span<const double> values, Duration duration,
                              Ease ease);
    TweenChain& add_to_number(Kind kind, double value, Duration duration, Ease ease);
    void extend_to(Flicks end);

    Target target_;
    Starter starter_;  ///< Empty once it has started.
    std::vector<detail::TweenStep> steps_;
    std::size_t last_call_ = 0;                       ///< The first of the steps that `delay` applies to.
    std::array<Flicks, detail::value_count> ends_{};  ///< Of each number's last step.
    Flicks group_begin_{};
    Flicks end_{};
    Flicks stagger_{};
    std::uint16_t passes_ = 1;  ///< 0 loops for ever.
    bool yoyo_ = false;
    std::string tag_;
    std::string_view error_;
    TweenId id_ = TweenId::none;
};

}  // namespace kineo
