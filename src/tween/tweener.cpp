#include "kineo/tween/tweener.hpp"

#include <type_traits>
#include <utility>

#include "tween/tween_playback.hpp"
#include "tween/tween_saving.hpp"

namespace kineo {

template <class Function, class... Arguments>
auto Tweener::change(Function function, const Arguments&... arguments) {
    if constexpr (std::is_void_v<decltype(function(runs_, values_, arguments...))>) {
        function(runs_, values_, arguments...);
        shown_ = values_.shown();
    } else {
        const auto result = function(runs_, values_, arguments...);
        shown_ = values_.shown();
        return result;
    }
}

TweenChain Tweener::tween() {
    return {TweenChain::Target::tweener, [this](const Tween& made, const TweenOptions& options, Flicks /*stagger*/) {
                return start(made, options);
            }};
}

TweenId Tweener::start(const Tween& tween, const TweenOptions& options) {
    return change(detail::start, tween, options);
}
bool Tweener::cancel(TweenId run) { return change(detail::cancel, run); }
bool Tweener::finish(TweenId run) { return change(detail::finish, run); }
bool Tweener::set_speed(TweenId run, double speed) { return detail::set_speed(runs_, run, speed); }
void Tweener::cancel_all() { change(detail::cancel_all); }
void Tweener::finish_all() { change(detail::finish_all); }

void Tweener::advance(Duration dt, Events& events) {
    events.events_.clear();
    tagged_.clear();
    const detail::TweenEvents sink{&events.events_, &tagged_};
    change(detail::advance, dt.flicks(), &sink);
}

void Tweener::advance(Duration dt) { change(detail::advance, dt.flicks(), nullptr); }
void Tweener::set_properties(const Properties& properties) { change(detail::set_properties, properties); }

Properties Tweener::end_properties() const {
    detail::TweenValues ends = values_;
    detail::write_ends(runs_, ends);
    return ends.properties;
}

bool Tweener::running(TweenId run) const { return runs_.contains(run); }

std::vector<std::byte> Tweener::save() const {
    detail::ByteWriter out;
    detail::TweenWriter{out}.put(runs_, values_.properties);
    return std::move(out.bytes);
}

Result<void> Tweener::restore(std::span<const std::byte> saved, std::span<const Tween> tweens) {
    detail::ByteReader in{saved, "tweener"};
    const detail::TweenState state = detail::TweenReader{in, tweens}.get();
    Result<void> result = in.finish();
    if (result) change(detail::replace, state.runs, state.properties);
    return result;
}

}  // namespace kineo
