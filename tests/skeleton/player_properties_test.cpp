#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <tuple>

#include "kineo/play/player.hpp"
#include "skeleton/puppet.hpp"

namespace kineo::test {
namespace {

template <class Number>
Number up_to(Number end) {
    return *rc::gen::resize(100, rc::gen::inRange<Number>(0, end));
}

bool one_in(int count) { return up_to(count) == 0; }
/// Often round, so that steps land exactly on keys and on the ends of clips.
Flicks any_time() { return one_in(2) ? Flicks{up_to(16) * 50ms} : Flicks{up_to(Flicks::period::den)}; }
double any_speed() { return *rc::gen::element(1.0, 0.37, 2.0, 0.0, -1.0, -0.61, 7.3); }
ClipId any_clip() { return ClipId{up_to(5U)}; }

Asset any_puppet(bool physics) {
    Puppet puppet;
    puppet.with_clips().end_clip("Blink", 0s, {{0s, {"blink"}}});
    if (!physics) puppet.without_physics();
    for (ClipDraft& clip : puppet.builder.clips) {
        if (one_in(3)) clip.loop = !clip.loop;
        if (one_in(3)) clip.next = puppet.builder.clips[static_cast<std::size_t>(any_clip())].name;
    }
    return puppet.build();
}

TrackOptions any_options() {
    TrackOptions options{.track = up_to(2U), .restart = one_in(3), .keep_phase = one_in(4), .after_queued = one_in(2)};
    if (one_in(2)) options.fade = any_time();
    if (one_in(4)) options.loop = one_in(2);
    if (one_in(5)) options.repeat = 2;
    if (one_in(5)) options.backward = true;
    return options;
}

void any_control(SkeletonPlayer& player) {
    switch (up_to(16)) {
        case 0: player.clear(up_to(2U), any_time()); break;
        case 1: player.queue_clear(up_to(2U), any_time()); break;
        case 2: player.seek(any_time(), up_to(2U)); break;
        case 3: player.set_speed(any_speed()); break;
        case 4: player.set_track_speed(up_to(2U), any_speed()); break;
        case 5: one_in(2) ? player.pause() : player.stop(); break;
        case 6: player.resume(); break;
        case 7: player.wear({"winter", "bare"}), player.set_attachment("hand", "fist"); break;
        case 8: player.set_weight(1, 0.5F), player.set_mode(1, LayerMode::add); break;
        case 9:
        case 10:
        case 11: player.queue(any_clip(), any_options()); break;
        default: player.play(any_clip(), any_options());
    }
}

using Fired = std::tuple<EventKind, std::string, std::string, std::uint32_t, std::int64_t>;

void advance_and_log(auto& player, Flicks start, Flicks dt, std::vector<Fired>& log) {
    Events events;
    player.advance(dt, events);
    for (const Event& e : events) log.emplace_back(e.kind, e.name, e.payload, e.track, (start + e.at).count());
}

RC_GTEST_PROP(SkeletonExactness, AnyCuttingOfTimeGivesTheSameStateEventsAndPose, ()) {
    SkeletonPlayer whole{any_puppet(one_in(4))};
    whole.set_root_bone("root");
    whole.opt_in({.cycled = true});
    SkeletonPlayer cut = whole;
    for (int round = 0; round < 4; ++round) {
        for (int controls = up_to(4); controls > 0; --controls) any_control(whole);
        cut = whole;
        std::vector<Fired> in_pieces;
        Flicks total{};
        for (int pieces = 0; pieces < 3; ++pieces) {
            const Flicks dt = any_time() / 2;
            advance_and_log(cut, total, dt, in_pieces);
            total += dt;
        }
        std::vector<Fired> at_once;
        advance_and_log(whole, {}, total, at_once);
        RC_ASSERT(in_pieces == at_once);
        RC_ASSERT(cut.state() == whole.state());
        RC_ASSERT(world_of(cut) == world_of(whole));
    }
}

RC_GTEST_PROP(SkeletonExactness, AStateOrItsBytesRollBackToTheSameFuture, ()) {
    SkeletonPlayer player{any_puppet(one_in(4))};
    player.set_root_bone("root");
    for (int round = 0; round < 5; ++round) {
        any_control(player);
        player.advance(any_time() / 4);
    }
    std::array restored{SkeletonPlayer{player.asset()}, SkeletonPlayer{player.asset()}};
    RC_ASSERT(to_string(restored[0].restore(player.state()).diagnostics()).empty());
    RC_ASSERT(to_string(restored[1].restore(player.save()).diagnostics()).empty());

    const Flicks dt = any_time();
    std::vector<Fired> expected;
    advance_and_log(player, {}, dt, expected);
    for (SkeletonPlayer& other : restored) {
        std::vector<Fired> fired;
        advance_and_log(other, {}, dt, fired);
        RC_ASSERT(fired == expected);
        RC_ASSERT(other.state() == player.state());
        RC_ASSERT(world_of(other) == world_of(player));
    }
}

void same_control(Player& flipbook, SkeletonPlayer& skeleton) {
    const auto both = [&](const auto& control) { control(flipbook), control(skeleton); };
    switch (up_to(8)) {
        case 0: return both([clip = any_clip()](auto& player) { player.queue(clip); });
        case 1: return both([time = any_time()](auto& player) { player.seek(time); });
        case 2: return both([speed = any_speed()](auto& player) { player.set_speed(speed); });
        case 3: return both([stop = one_in(2)](auto& player) { stop ? player.stop() : player.pause(); });
        case 4: return both([](auto& player) { player.resume(); });
        default: break;
    }
    const ClipId clip = any_clip();
    const TrackOptions o = any_options();
    skeleton.play(
        clip,
        {.restart = o.restart, .keep_phase = o.keep_phase, .loop = o.loop, .repeat = o.repeat, .backward = o.backward});
    flipbook.play(clip, {o.restart, o.keep_phase, o.loop, o.repeat,
                         o.backward ? std::optional{Direction::backward} : std::nullopt});
}

RC_GTEST_PROP(SkeletonExactness, ATrackKeepsTimeAndFiresAsAPlayerDoes, ()) {
    Player flipbook{any_puppet(false)};
    SkeletonPlayer skeleton{flipbook.asset()};
    flipbook.opt_in({.cycled = true});
    skeleton.opt_in({.cycled = true});
    for (int round = 0; round < 8; ++round) {
        same_control(flipbook, skeleton);
        const Flicks dt = any_time();
        std::vector<Fired> expected;
        std::vector<Fired> fired;
        advance_and_log(flipbook, {}, dt, expected);
        advance_and_log(skeleton, {}, dt, fired);
        RC_ASSERT(fired == expected);
        RC_ASSERT(skeleton.clip() == flipbook.clip());
        RC_ASSERT(skeleton.time().count() == flipbook.time().count());
        RC_ASSERT(skeleton.cycles() == flipbook.cycles());
        RC_ASSERT(skeleton.finished() == flipbook.finished());
    }
}

}  // namespace
}  // namespace kineo::test
