#include "kineo/tween/tweener.hpp"

#include "tween/tween_playback.hpp"

namespace kineo {

TweenId Tweener::start(const Tween& tween, const TweenOptions& options) {
    return detail::start(runs_, properties_, tween, options);
}

bool Tweener::cancel(TweenId run) { return detail::cancel(runs_, properties_, run); }
bool Tweener::finish(TweenId run) { return detail::finish(runs_, properties_, run); }
bool Tweener::set_speed(TweenId run, double speed) { return detail::set_speed(runs_, run, speed); }
void Tweener::cancel_all() { runs_.clear(); }
void Tweener::finish_all() { detail::finish_all(runs_, properties_); }

void Tweener::advance(Duration dt, Events& events) {
    events.events_.clear();
    detail::advance(runs_, properties_, dt.flicks(), &events.events_);
}

void Tweener::advance(Duration dt) { detail::advance(runs_, properties_, dt.flicks(), nullptr); }

void Tweener::set_properties(const Properties& properties) {
    properties_ = properties;
    detail::write_current(runs_, properties_);
}

Properties Tweener::end_properties() const {
    Properties ends = properties_;
    detail::write_ends(runs_, ends);
    return ends;
}

bool Tweener::running(TweenId run) const { return runs_.contains(run); }

}  // namespace kineo
