#include "kineo/play/player.hpp"

#include <type_traits>
#include <utility>

#include "model/saved_bytes.hpp"
#include "play/countdown.hpp"
#include "play/playback.hpp"

namespace kineo {

using detail::Flag;

namespace {

detail::FrameCountdown frame_countdown_of(const detail::AssetData& asset, const PlayerState& state) {
    const auto [frame, mode, time_left, rate] = detail::countdown_of(asset, state);
    detail::FrameCountdown countdown{.time_left = time_left, .rate = rate, .mirrored = has(state, Flag::mirrored)};
    // Even with no frame to show, so that no later step has to build them.
    if (!asset.frames.empty()) countdown.links = detail::eventless_links(asset, mode);
    if (!frame) return countdown;
    const detail::ClipInfo& info = asset.clip_info[state.clip];
    countdown.frame = *frame;
    countdown.first_frame = asset.clips[state.clip].frames.first;
    countdown.frame_gives_pose = !info.has_motion && !info.changes_color;
    countdown.is_plain = countdown.frame_gives_pose && state.color == white;
    return countdown;
}

}  // namespace

Player::Player(Asset asset) : asset_{std::move(asset)} { set_live_state(detail::initial_state(asset_)); }
Player::Player(Asset asset, const PlayerState& live) : asset_{std::move(asset)} { set_live_state(live); }

void Player::set_live_state(const PlayerState& live) {
    state_ = live;
    countdown_ = frame_countdown_of(detail::AssetData::of(asset_), state_);
}

template <class Function, class... Arguments>
auto Player::control(Function function, const Arguments&... arguments) {
    PlayerState state = live_state();
    if constexpr (std::is_void_v<decltype(function(asset_, state, arguments...))>) {
        function(asset_, state, arguments...);
        set_live_state(state);
    } else {
        auto outcome = function(asset_, state, arguments...);
        set_live_state(state);
        return outcome;
    }
}

bool Player::play(ClipRef clip, const PlayOptions& options) {
    return detail::already_plays(asset_.find(clip), state_, options) || control(detail::play, clip, options);
}

bool Player::queue(ClipRef clip) { return control(detail::queue, clip); }
void Player::pause() { control(detail::pause); }
void Player::resume() { control(detail::resume); }
void Player::stop() { control(detail::stop); }
void Player::seek(Duration time) { control(detail::seek, time.flicks()); }
bool Player::seek_frame(std::uint32_t frame) { return control(detail::seek_frame, frame); }
void Player::set_speed(double speed) { control(detail::set_speed, speed); }
bool Player::stretch_to(Duration duration) { return control(detail::stretch_to, duration.flicks()); }
void Player::opt_in(OptInEvents kinds) { control(detail::opt_in, kinds); }

void Player::advance_state(Flicks dt, Events* events) {
    control(detail::advance, dt, detail::EventSink{events != nullptr ? &events->events_ : nullptr});
    if (events != nullptr && !events->empty()) events->names_ = asset_;
}

void Player::advance_to(Duration time, Events& events) {
    advance(detail::clock_gap(clock().count(), time.flicks().count()), events);
}

void Player::advance_to(Duration time) { advance(detail::clock_gap(clock().count(), time.flicks().count())); }

void Player::set_clock(Duration time) {
    control([&](const Asset&, PlayerState& state) { state.clock = time.flicks().count(); });
}

bool Player::rebind(Asset asset) {
    return control([&](const Asset&, PlayerState& state) {
        const Asset old = std::exchange(asset_, std::move(asset));
        return detail::rebind(old, asset_, state);
    });
}

PlayerState Player::live_state() const {
    PlayerState state = state_;
    if (countdown_.unapplied_time > 0) detail::advance(asset_, state, Flicks{countdown_.unapplied_time});
    return state;
}

PlayerState Player::state() const { return detail::save(asset_, live_state()); }

std::vector<std::byte> Player::save() const {
    detail::ByteWriter out;
    out.put(state());
    return std::move(out.bytes);
}

Result<void> Player::restore(std::span<const std::byte> saved) {
    return control([&](const Asset& asset, PlayerState& state) { return detail::restore(asset, state, saved); });
}

Result<void> Player::restore(const PlayerState& state) { return restore(std::as_bytes(std::span{&state, 1})); }

ClipId Player::clip() const { return detail::current_clip(state_); }

std::string_view Player::clip_name() const {
    return clip() == ClipId::none ? std::string_view{} : asset_.clip(clip()).name;
}

Pose Player::live_pose() const {
    Pose pose = detail::pose_of(asset_, live_state());
    pose.set_mirrored(countdown_.mirrored);
    return pose;
}

Flicks Player::clock() const {
    return Flicks{detail::clock_after(state_.clock, static_cast<std::int64_t>(countdown_.unapplied_time))};
}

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
