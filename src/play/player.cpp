#include "kineo/play/player.hpp"

#include <utility>

#include "play/rules.hpp"
#include "play/state.hpp"

namespace kineo {

using detail::Flag;

Player::Player(Asset asset) : asset_{std::move(asset)}, state_{detail::initial_state(asset_)} {}

bool Player::play(ClipRef clip, const PlayOptions& options) { return detail::play(asset_, state_, clip, options); }
bool Player::queue(ClipRef clip) { return detail::queue(asset_, state_, clip); }
void Player::pause() { detail::pause(state_); }
void Player::resume() { detail::resume(asset_, state_); }
void Player::stop() { detail::stop(asset_, state_); }
void Player::seek(Duration time) { detail::seek(asset_, state_, time.flicks()); }
bool Player::seek_frame(std::uint32_t frame) { return detail::seek_frame(asset_, state_, frame); }
void Player::set_speed(double speed) { detail::set_speed(asset_, state_, speed); }
bool Player::stretch_to(Duration duration) { return detail::stretch_to(asset_, state_, duration.flicks()); }
void Player::opt_in(OptInEvents kinds) { detail::opt_in(state_, kinds); }

void Player::advance(Duration dt, Events& events) {
    events.events_.clear();
    detail::advance(asset_, state_, dt.flicks(), &events.events_);
    if (!events.empty()) events.names_ = asset_;
}

void Player::advance(Duration dt) { detail::advance(asset_, state_, dt.flicks(), nullptr); }

void Player::advance_to(Duration time, Events& events) {
    advance(detail::clock_gap(state_.clock, time.flicks().count()), events);
}

void Player::advance_to(Duration time) { advance(detail::clock_gap(state_.clock, time.flicks().count())); }
void Player::set_clock(Duration time) { state_.clock = time.flicks().count(); }

bool Player::rebind(Asset asset) {
    const Asset old = std::exchange(asset_, std::move(asset));
    return detail::rebind(old, asset_, state_);
}

Result<void> Player::restore(const PlayerState& state) { return detail::restore(asset_, state_, state); }

ClipId Player::clip() const { return detail::current_clip(state_); }

std::string_view Player::clip_name() const {
    return clip() == ClipId::none ? std::string_view{} : asset_.clip(clip()).name;
}

Pose Player::pose() const { return detail::pose_of(asset_, state_); }
std::uint32_t Player::frame() const { return detail::frame_of(asset_, state_); }
double Player::speed() const { return detail::from_millionths(state_.speed); }
bool Player::finished() const { return detail::has(state_, Flag::finished); }
bool Player::paused() const { return detail::has(state_, Flag::paused); }

Pose sample(const Asset& asset, ClipRef clip, Duration time, const PlayOptions& options) {
    Player player{asset};
    if (!player.play(clip, options)) return {};
    player.advance(time);
    return player.pose();
}

}  // namespace kineo
