#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kineo/play/events.hpp"
#include "kineo/tween/tween.hpp"
#include "kineo/tween/tween_runs.hpp"

namespace kineo {

/// What a new run does to those that its target already has.
enum class Others : std::uint8_t {
    cancel,  ///< They stop where they are.
    finish,  ///< They snap to their ends.
    keep,    ///< They go on in parallel. A shared property is the newer run's for as long as that lasts.
    /// They lose the properties that it writes, for good, and go on with the rest. One that loses all is cancelled.
    overwrite,
};

struct TweenOptions {
    /// Unless given, the target's properties once `others` is done. `Properties{}` is the default state.
    ///
    /// For a property that it overwrites, it is where the interrupted run would have ended, or that run's own base if
    /// it loops for ever. The new run still sets out from the present value, so it neither jumps nor drifts.
    std::optional<Properties> base{};
    Others others = Others::overwrite;
    bool loop = false;
    /// Play this many passes, then end. If not 0, it overrides `loop`. Every pass has the same base, so a relative
    /// move does not accumulate; start it again for that.
    std::uint16_t repeat = 0;
    bool ping_pong = false;      ///< A pass is there and back, so the run ends on the tween's time 0.
    double speed = 1;            ///< To the nearest millionth, within 0..1000; NaN is 0.
    Duration offset = Flicks{};  ///< Start this far in, before speed.
};

/// Runs tweens on one target. A value: copy it, or keep it in a component.
///
/// It is as exact as a `Player`: advancing by a and then by b leaves the same state and fires the same events as
/// advancing by a + b.
class Tweener {
public:
    Tweener() = default;
    explicit Tweener(const Properties& properties) : properties_{properties} {}

    /// Its first values show at once. A tween of no length ends in the next step, whatever the options.
    TweenId start(const Tween& tween, const TweenOptions& options = {});

    // Each of these is false if the run is over. None fires an event.
    /// Ends a run and leaves its properties where they are.
    bool cancel(TweenId run);
    /// Ends a run and snaps its properties to their last values. A loop ends as a pass does.
    bool finish(TweenId run);
    /// 0 pauses it.
    bool set_speed(TweenId run, double speed);
    void cancel_all();
    /// Oldest first, so the newest run decides a shared property.
    void finish_all();

    /// Moves on by `dt`; less than 0 counts as 0. `events` is emptied and gets a `tween_finished` for each run that
    /// reached its end.
    void advance(Duration dt, Events& events);
    void advance(Duration dt);

    [[nodiscard]] const Properties& properties() const { return properties_; }
    /// A property that a run is writing stays that run's.
    void set_properties(const Properties& properties);
    /// What `finish_all` would leave.
    [[nodiscard]] Properties end_properties() const;
    [[nodiscard]] bool running(TweenId run) const;
    [[nodiscard]] bool idle() const { return runs_.empty(); }

    /// Everything but the tweens themselves. Later releases restore it, on machines of the same byte order.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// Each run finds its tween among `tweens` by content, so they may have been loaded afresh. Refuses, changing
    /// nothing, bytes that are damaged or a tween that is missing.
    Result<void> restore(std::span<const std::byte> saved, std::span<const Tween> tweens);

    friend bool operator==(const Tweener&, const Tweener&) = default;

private:
    friend class World;
    Properties properties_;
    detail::TweenRuns runs_;
};

}  // namespace kineo
