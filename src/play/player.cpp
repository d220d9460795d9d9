#include "kineo/play/player.hpp"

#include <limits>
#include <type_traits>
#include <utility>

#include "play/countdown.hpp"
#include "play/rules.hpp"

namespace kineo {

using detail::Flag;

namespace {

/// How many changes of frame lie ahead that fire nothing and end nothing. It may say too few.
std::int32_t quiet_changes(const Asset& asset, const PlayerState& state, const detail::Timeline& line,
                           std::uint32_t frame) {
    if (detail::has(state, Flag::ping_pong | Flag::report_frames) || detail::runs_backward(state) ||
        line.lap() > detail::longest_hop.count()) {
        return 0;
    }
    const std::span<const Frame> frames = line.frames();
    const bool loops = line.wraps_left() == detail::never && !detail::has(state, Flag::report_cycles);
    constexpr std::size_t very_many = std::numeric_limits<std::int32_t>::max();
    const std::size_t most = loops ? very_many : std::min(frames.size() - 1 - frame, very_many);
    if (!detail::AssetData::of(asset).clip_facts[state.clip].has_events) return static_cast<std::int32_t>(most);

    constexpr std::size_t farthest_look = 32;
    std::size_t quiet = 0;
    while (quiet < std::min(most, farthest_look) && asset.events(frames[(frame + 1 + quiet) % frames.size()]).empty()) {
        ++quiet;
    }
    return static_cast<std::int32_t>(quiet);
}

detail::Coasting coasting_of(const Asset& asset, const PlayerState& state) {
    detail::Coasting coasting;
    if (detail::current_clip(state) == ClipId::none) return coasting;
    const detail::Timeline line{detail::AssetData::of(asset), state};
    if (!line.frames().empty()) {
        coasting.frames = line.frames().data();
        coasting.frame = line.frame_of(state);
        coasting.frame_count = static_cast<std::uint32_t>(line.frames().size());
    }
    if (!detail::running(state)) return coasting;
    coasting.countdown = detail::due;
    if (detail::has(state, Flag::fresh | Flag::changed) || line.lap() == 0) return coasting;
    coasting.countdown = detail::countdown_of(state, line);
    coasting.rate = static_cast<std::uint32_t>(detail::rate_of(state));
    if (coasting.countdown != detail::due) coasting.quiet_changes = quiet_changes(asset, state, line, coasting.frame);
    return coasting;
}

}  // namespace

Player::Player(Asset asset) : asset_{std::move(asset)} { set_live_state(detail::initial_state(asset_)); }
Player::Player(Asset asset, const PlayerState& live) : asset_{std::move(asset)} { set_live_state(live); }

void Player::set_live_state(const PlayerState& live) {
    state_ = live;
    coasting_ = coasting_of(asset_, state_);
}

template <class Rule, class... Arguments>
auto Player::control(Rule rule, const Arguments&... arguments) {
    PlayerState state = live_state();
    if constexpr (std::is_void_v<decltype(rule(asset_, state, arguments...))>) {
        rule(asset_, state, arguments...);
        set_live_state(state);
    } else {
        auto outcome = rule(asset_, state, arguments...);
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

void Player::advance_by_rules(Flicks dt, Events* events) {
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
    if (coasting_.lag > 0) detail::advance(asset_, state, Flicks{coasting_.lag});
    return state;
}

PlayerState Player::state() const { return detail::save(asset_, live_state()); }

Result<void> Player::restore(const PlayerState& state) { return control(detail::restore, state); }

ClipId Player::clip() const { return detail::current_clip(state_); }

std::string_view Player::clip_name() const {
    return clip() == ClipId::none ? std::string_view{} : asset_.clip(clip()).name;
}

Pose Player::pose() const {
    if (clip() != ClipId::none) {
        const detail::ClipFacts& facts = detail::AssetData::of(asset_).clip_facts[state_.clip];
        if (!facts.has_motion && !facts.changes_color) return {asset_, clip(), frame(), 0, state_.color};
    }
    return detail::pose_of(asset_, live_state());
}

Flicks Player::clock() const {
    return Flicks{detail::clock_after(state_.clock, static_cast<std::int64_t>(coasting_.lag))};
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
