#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kineo/model/events.hpp"
#include "kineo/tween/tween.hpp"
#include "kineo/tween/tween_chain.hpp"
#include "kineo/tween/tween_runs.hpp"

namespace kineo {

/// What a new run does to the runs that its target already has.
enum class Others : std::uint8_t {
    cancel,  ///< They stop where they are.
    finish,  ///< They snap to their ends.
    keep,    ///< They continue in parallel. The newer run owns a shared property while it lasts.
    /// They permanently lose the properties that it writes, and continue with the rest. A run that loses all is
    /// cancelled.
    overwrite,
};

/// How to run a tween.
struct TweenOptions {
    /// The values that the tween starts from and is relative to. By default, the target's properties after `others` has
    /// been applied. `Properties{}` is the default state.
    ///
    /// For a property that it overwrites, it is where the interrupted run would have ended, or that run's own base if
    /// it loops for ever. The new run still starts from the current value, so it neither jumps nor drifts.
    std::optional<Properties> base{};
    Others others = Others::overwrite;
    bool loop = false;
    /// Play this many passes, then end. If not 0, it overrides `loop`. Every pass has the same base, so a relative
    /// move does not accumulate; start it again for that.
    std::uint16_t repeat = 0;
    bool ping_pong = false;      ///< A pass is there and back, so the run ends on the tween's time 0.
    double speed = 1;            ///< To the nearest millionth, within 0..1000; NaN is 0.
    Duration offset = Flicks{};  ///< Start this far in, before speed.
    /// Hold the first values this long before the first pass, before speed. Within 0..30 days.
    Duration delay = Flicks{};
};

/// Runs tweens on one target. A value: copy it, or keep it in a component.
///
/// It is as exact as a `Player`: advancing by a and then by b leaves the same state and fires the same events as
/// advancing by a + b.
class Tweener {
public:
    Tweener() = default;
    explicit Tweener(const Properties& properties) : values_{properties}, shown_{properties} {}

    /// Describes and starts a tween in one line: `tweener.tween().to(Property::alpha, 0, 0.3s)`.
    TweenChain tween();

    /// Starts a run, whose first values apply at once. A tween of no length ends in the next step, whatever the
    /// options.
    TweenId start(const Tween& tween, const TweenOptions& options = {});

    /// Ends a run and leaves its properties where they are. Fires no event. False if the run is already over.
    bool cancel(TweenId run);
    /// Ends a run and snaps its properties to their last values; a loop ends as a pass does. Fires no event. False if
    /// the run is already over.
    bool finish(TweenId run);
    /// Changes a run's speed; 0 pauses it. False if the run is over.
    bool set_speed(TweenId run, double speed);
    /// Cancels every run.
    void cancel_all();
    /// Finishes every run, oldest first, so the newest run decides a shared property.
    void finish_all();

    /// Advances by `dt`; less than 0 counts as 0. `events` is cleared and then gets a `tween_finished` for each run
    /// that reached its end. A tag is valid until the tweener's next step.
    void advance(Duration dt, Events& events);
    /// Advances without reporting events.
    void advance(Duration dt);

    /// The current values.
    [[nodiscard]] const Properties& properties() const { return shown_; }
    /// Sets the current values, except those that a run is writing.
    void set_properties(const Properties& properties);
    /// The values that `finish_all` would leave.
    [[nodiscard]] Properties end_properties() const;
    /// Whether the run has not ended yet.
    [[nodiscard]] bool running(TweenId run) const;
    /// Whether there are no runs.
    [[nodiscard]] bool idle() const { return runs_.empty(); }

    /// Everything, the tweens included, for a saved game. Later releases restore the bytes, on machines of the
    /// same byte order.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// Fails, changing nothing, if the bytes are damaged. A run shares the one of `tweens` that has its tween's
    /// content. Bytes from before version 3 hold no tweens, so for them it fails if there is no such one.
    Result<void> restore(std::span<const std::byte> saved, std::span<const Tween> tweens = {});

    friend bool operator==(const Tweener& a, const Tweener& b) {
        return a.values_.properties == b.values_.properties && a.runs_ == b.runs_;
    }

private:
    friend class World;

    /// Calls `function` with the runs and values, and brings `shown_` up to date.
    template <class Function, class... Arguments>
    auto change(Function function, const Arguments&... arguments);

    detail::TweenValues values_;
    Properties shown_;  ///< With shakes.
    detail::TweenRuns runs_;
    std::vector<Tween> tagged_;  ///< They own the tags of the last step's events.
};

}  // namespace kineo
