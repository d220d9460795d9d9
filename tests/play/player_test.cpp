#include "kineo/play/player.hpp"

#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <limits>

#include "support/assets.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

ClipDraft uneven(std::string name, bool loop) {
    return {std::move(name), loop, 1, {}, {timed(100ms, "a"), timed(200ms), timed(50ms, "b"), timed(150ms, "c")}};
}

ClipDraft tenths(std::string name, int frames, bool loop = true, std::optional<std::string> next = {}) {
    return {std::move(name), loop, 1, std::move(next), std::vector(frames, timed(100ms))};
}

/// The names of the authored events.
std::string step(Player& player, Duration dt) {
    Events events;
    player.advance(dt, events);
    std::string names;
    for (const Event& event : events) names += event.kind == EventKind::authored ? event.name : "";
    return names;
}

/// Every event, each with its time in the step in milliseconds.
std::string story(Player& player, Duration dt) {
    Events events;
    player.advance(dt, events);
    std::string told;
    for (const Event& event : events) {
        const std::string name{event.name};
        const std::array<std::string, 5> words{name, "frame" + std::to_string(event.frame), "cycled",
                                               name + "-finished", "to-" + name};
        told += words.at(static_cast<std::size_t>(event.kind)) + "@" + std::to_string(event.at / 1ms) + " ";
    }
    return told;
}

/// The frame in the middle of each of the next tenths of a second.
std::string frames_shown(Player player, int count) {
    std::string shown;
    for (int i = 0; i < count; ++i) {
        player.advance(i == 0 ? 50ms : 100ms);
        shown += std::to_string(player.frame());
    }
    return shown;
}

#define EXPECT_AT(player, frame_index, clip_time, cycle_count)                          \
    EXPECT_EQ(std::tuple((player).frame(), (player).time().count(), (player).cycles()), \
              std::tuple(frame_index##U, Flicks{clip_time}.count(), std::int64_t{cycle_count}))

TEST(Player, ALoopFiresEveryFrameThatAStepEnters) {
    Player player{asset_of({uneven("walk", true)})};
    EXPECT_EQ(step(player, 0s), "a");
    EXPECT_EQ(step(player, 1100ms), "bcabca");
    EXPECT_AT(player, 1, 100ms, 2);
    EXPECT_EQ(step(player, 400ms), "bca");
    EXPECT_AT(player, 0, 0ms, 3);
    EXPECT_FALSE(player.finished());
}

TEST(Player, AOneShotHoldsItsLastFrame) {
    Player player{asset_of({uneven("hit", false)})};
    EXPECT_EQ(story(player, 2s), "a@0 b@300 c@350 hit-finished@500 ");
    EXPECT_AT(player, 3, 500ms, 1);
    EXPECT_TRUE(player.finished());
    EXPECT_EQ(story(player, 2s), "");
    EXPECT_TRUE(player.play("hit"));
    EXPECT_TRUE(player.finished());
    EXPECT_TRUE(player.play("hit", {.restart = true}));
    EXPECT_EQ(step(player, 0s), "a");
}

TEST(Player, SixtyStepsOfAFloatAreExactlyASecond) {
    Player player{asset_of({tenths("run", 10)})};
    for (int i = 0; i < 60 * 600; ++i) player.advance(1 / 60.F);
    EXPECT_AT(player, 0, 0s, 600);
}

TEST(Player, PlaysByNameOrIdWithoutRestarting) {
    Player player{asset_of({tenths("idle", 2), tenths("walk", 4)})};
    EXPECT_EQ(player.clip_name(), "idle");
    EXPECT_TRUE(player.play(ClipId{1}));
    EXPECT_EQ(story(player, 250ms), "to-walk@0 ");
    EXPECT_TRUE(player.play("walk"));
    EXPECT_FALSE(player.play("swim"));
    EXPECT_FALSE(player.play(ClipId{2}));
    EXPECT_AT(player, 2, 250ms, 0);
    player.play("idle", {.keep_phase = true});
    EXPECT_AT(player, 1, 125ms, 0);
}

TEST(Player, BackwardsFiresNothingAndTakesNoNext) {
    ClipDraft once = uneven("once", false);
    once.next = "loop";
    Player player{asset_of({uneven("loop", true), once})};
    player.set_speed(-1);
    EXPECT_AT(player, 3, 500ms, 0);
    EXPECT_EQ(step(player, 500ms), "");
    EXPECT_AT(player, 0, 0ms, 0);
    EXPECT_EQ(step(player, 650ms), "");
    EXPECT_AT(player, 3, 350ms, 2);

    player.set_speed(1);
    player.play("once", {.direction = Direction::backward});
    EXPECT_EQ(story(player, 1s), "to-once@0 once-finished@500 ");
    EXPECT_AT(player, 0, 0ms, 1);
}

TEST(Player, PingPongDoesNotDoubleItsEnds) {
    const auto shown = [](int frames, PlayOptions options) {
        Player player{asset_of({tenths("swing", frames)})};
        options.direction = Direction::ping_pong;
        player.play("swing", options);
        return frames_shown(player, 12);
    };
    EXPECT_EQ(shown(3, {}), "012101210121");
    EXPECT_EQ(shown(4, {.loop = false}), "012321000000");
    EXPECT_EQ(shown(3, {.repeat = 2}), "012101210000");
    EXPECT_EQ(shown(2, {}), "010101010101");
    EXPECT_EQ(shown(1, {}), "000000000000");
}

TEST(Player, RepeatsThenGoesOn) {
    Player player{asset_of({tenths("blink", 2, true, "rest"), tenths("rest", 5)})};
    player.play("blink", {.repeat = 3});
    player.opt_in({.cycled = true});
    EXPECT_EQ(story(player, 700ms), "cycled@200 cycled@400 blink-finished@600 to-rest@600 ");
    EXPECT_AT(player, 1, 100ms, 0);
}

TEST(Player, AnOverrideForTheCurrentClipTakesEffectInPlace) {
    Player player{asset_of({tenths("walk", 4)})};
    player.advance(1s);
    for (int tick = 0; tick < 3; ++tick) {
        player.play("walk", {.loop = false});
        EXPECT_EQ(player.finished(), tick == 2);
        player.advance(100ms);
    }
    EXPECT_AT(player, 3, 400ms, 1);
}

TEST(Player, LeftOverTimeCarriesIntoTheNextClipAsWallTime) {
    ClipDraft fast = tenths("fast", 2, false, "slow");
    ClipDraft slow = uneven("slow", true);
    fast.speed = 2;
    slow.speed = 0.25;
    Player player{asset_of({fast, slow})};
    player.set_speed(2);
    EXPECT_EQ(story(player, 150ms), "fast-finished@50 to-slow@50 a@50 ");
    EXPECT_AT(player, 0, 50ms, 0);
    EXPECT_FALSE(player.finished());
}

TEST(Player, AQueuedClipFollowsTheCurrentPass) {
    Player player{asset_of({tenths("walk", 4), tenths("jump", 2, false, "walk"), tenths("land", 1, false)})};
    player.advance(500ms);
    EXPECT_FALSE(player.queue("fly"));
    EXPECT_TRUE(player.queue("jump"));
    EXPECT_EQ(story(player, 400ms), "walk-finished@300 to-jump@300 ");
    player.queue("land");
    EXPECT_EQ(story(player, 1s), "jump-finished@100 to-land@100 land-finished@200 ");
    player.queue("walk");
    EXPECT_EQ(player.clip_name(), "walk");
}

TEST(Player, PausesStopsAndSeeks) {
    Player player{asset_of({uneven("walk", true), uneven("hit", false)})};
    player.advance(120ms);
    player.pause();
    player.advance(1s);
    EXPECT_AT(player, 1, 120ms, 0);
    player.resume();
    player.seek(1310ms);
    EXPECT_AT(player, 2, 310ms, 0);
    EXPECT_EQ(step(player, 10ms), "");
    player.seek(-100ms);
    EXPECT_AT(player, 3, 400ms, 0);

    player.stop();
    EXPECT_EQ(step(player, 1s), "");
    EXPECT_AT(player, 0, 0ms, 0);
    player.play("walk");
    EXPECT_EQ(step(player, 0s), "a");

    player.play("hit");
    player.advance(1s);
    EXPECT_FALSE(player.seek_frame(4));
    EXPECT_TRUE(player.seek_frame(2));
    EXPECT_AT(player, 2, 300ms, 0);
    EXPECT_EQ(story(player, 1s), "c@50 hit-finished@200 ");
}

TEST(Player, StretchesOneClipToADuration) {
    Player player{asset_of({tenths("cast", 1, false, "idle"), tenths("idle", 9)})};
    EXPECT_FALSE(player.stretch_to(0s));
    EXPECT_TRUE(player.stretch_to(300ms));
    player.advance(299'990us);
    EXPECT_EQ(player.clip_name(), "cast");
    player.advance(10us);
    EXPECT_EQ(player.clip_name(), "idle");
    EXPECT_EQ(frames_shown(player, 3), "012");
}

TEST(Player, ZeroLengthFramesFireUnseen) {
    Player player{asset_of({{"z", true, 1, {}, {timed(0s, "a"), timed(100ms, "b"), timed(0s, "c")}}})};
    player.opt_in({.frame_changed = true});
    EXPECT_EQ(player.frame(), 1);
    EXPECT_EQ(story(player, 100ms), "frame1@0 a@0 b@0 c@100 a@100 b@100 ");
}

TEST(Player, ClipsThatTakeNoTimeComeToRest) {
    Player player{asset_of({{"loop", true, 1, {}, {timed(0s, "x"), timed(0s, "y")}},
                            {"in", false, 1, "a", {timed(0s, "i")}},
                            {"a", false, 1, "b", {timed(0s, "a")}},
                            {"b", false, 1, "a", {timed(0s, "b")}},
                            {"bare", false}})};
    EXPECT_EQ(step(player, 1s), "xy");
    EXPECT_EQ(step(player, 1s), "");
    EXPECT_AT(player, 0, 0s, 0);
    player.play("in");
    EXPECT_EQ(step(player, 1s), "iab");
    EXPECT_TRUE(player.finished());
    player.play("bare");
    EXPECT_EQ(story(player, 0s), "to-bare@0 bare-finished@0 ");
    EXPECT_TRUE(player.pose().parts().empty());
}

TEST(Player, FrameChangesAreReportedInBothDirections) {
    Player player{asset_of({tenths("walk", 3)})};
    player.opt_in({.frame_changed = true, .cycled = true});
    EXPECT_EQ(story(player, 350ms), "frame0@0 frame1@100 frame2@200 cycled@300 frame0@300 ");
    player.set_speed(-1);
    EXPECT_EQ(story(player, 200ms), "cycled@50 frame2@50 frame1@150 ");
}

TEST(Player, OnlyAVeryLongStepDropsEvents) {
    const Asset asset = asset_of(
        {uneven("loop", true), {"a", false, 1, "b", {timed(1ms, "a")}}, {"b", false, 1, "a", {timed(2ms, "b")}}});
    Player player{asset};
    EXPECT_EQ(step(player, 500s).size(), 3001);
    EXPECT_EQ(step(player, 24h + 320ms), "bcabcab");
    EXPECT_AT(player, 2, 320ms, 173800);

    player.play("a");
    EXPECT_EQ(step(player, 1499ms).size(), 1000);
    EXPECT_LT(step(player, std::chrono::days{3000}).size(), 1000);
    EXPECT_EQ(player.clip_name(), "b");
    EXPECT_AT(player, 0, 1ms, 0);
}

TEST(Player, NonsenseIsHarmless) {
    constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
    Player player{asset_of({tenths("walk", 7)})};
    player.advance(-1s);
    player.advance(not_a_number);
    EXPECT_AT(player, 0, 0s, 0);
    player.set_speed(not_a_number);
    EXPECT_EQ(player.speed(), 0);
    player.set_speed(1e300);
    EXPECT_EQ(player.speed(), 1000);
    for (int i = 0; i < 3; ++i) player.advance(std::numeric_limits<double>::infinity());
    EXPECT_LT(player.time(), 700ms);
    EXPECT_EQ(player.cycles(), 27'030'857'142'857);
}

TEST(Player, FollowsAMusicClock) {
    const Asset asset = asset_of({uneven("dance", true), tenths("intro", 3, false, "dance")});
    Player player{asset};
    player.set_clock(60s);
    player.advance_to(60'310ms);
    player.advance_to(60'290ms);
    EXPECT_AT(player, 2, 310ms, 0);
    player.advance_to(61'100ms);
    EXPECT_AT(player, 1, 100ms, 2);

    EXPECT_EQ(sample(asset, "dance", 1h + 360ms).frame(), 3);
    EXPECT_EQ(sample(asset, "intro", 450ms).clip(), asset.find("dance"));
    EXPECT_EQ(sample(asset, "intro", 450ms, {.loop = true}).frame(), 1);
    EXPECT_EQ(sample(asset, "none", 0s).clip(), ClipId::none);
}

TEST(Player, RemembersNamesUntilTheAssetArrives) {
    Player player;
    EXPECT_TRUE(player.play("walk", {.loop = false}));
    EXPECT_TRUE(player.queue("run"));
    player.advance(1s);
    EXPECT_EQ(player.clip(), ClipId::none);
    EXPECT_TRUE(player.rebind(asset_of({tenths("idle", 1), tenths("run", 2), uneven("walk", true)})));
    EXPECT_EQ(story(player, 600ms), "a@0 b@300 c@350 walk-finished@500 to-run@500 ");

    Player misspelt;
    misspelt.play("wakl");
    EXPECT_FALSE(misspelt.rebind(player.asset()));
    EXPECT_EQ(misspelt.clip_name(), "idle");
}

TEST(Player, RebindingKeepsClipAndPhaseAndTheLastEvents) {
    Player player{asset_of({uneven("a name too long to be stored inline", false), tenths("walk", 4)})};
    Events events;
    player.advance(1s, events);
    player.play("walk");
    player.advance(300ms);
    EXPECT_TRUE(player.rebind(asset_of({tenths("walk", 8)})));
    EXPECT_AT(player, 6, 600ms, 0);
    EXPECT_EQ(events[1].payload, "payload of b");
    EXPECT_EQ(events[3].name, "a name too long to be stored inline");

    EXPECT_FALSE(player.rebind(asset_of({tenths("crawl", 2)})));
    EXPECT_EQ(story(player, 0s), "to-crawl@0 ");
}

TEST(Player, RestoresOnlyAStateThatFits) {
    Player player{asset_of({tenths("idle", 1), uneven("walk", true)})};
    player.play("walk");
    player.advance(320ms);
    const PlayerState saved = player.state();
    const std::string future = story(player, 1s);
    ASSERT_TRUE(player.restore(saved));
    EXPECT_EQ(story(player, 1s), future);

    const auto refusal = [](std::vector<ClipDraft> clips, const PlayerState& state) {
        Player other{asset_of(std::move(clips))};
        const PlayerState before = other.state();
        const std::string message = to_string(other.restore(state).diagnostics());
        EXPECT_EQ(other.state(), before);
        return message;
    };
    EXPECT_THAT(refusal({tenths("idle", 1)}, saved), HasSubstr("a clip that the asset lacks"));
    EXPECT_THAT(refusal({tenths("idle", 1)}, {.version = 1, .clip = 1}), HasSubstr("needs clip 1"));
    EXPECT_THAT(refusal({tenths("idle", 1), tenths("walk", 3)}, saved), HasSubstr("past the end of clip \"walk\""));
    EXPECT_THAT(refusal({}, {.version = 3}), HasSubstr("unknown version 3"));
    EXPECT_THAT(refusal({}, {.remainder = -1}), HasSubstr("damaged"));
}

PlayerState state_in(std::vector<ClipDraft> clips, ClipRef clip, std::optional<ClipRef> queued = {}) {
    Player player{asset_of(std::move(clips))};
    EXPECT_TRUE(player.play(clip) && (!queued || player.queue(*queued)));
    return player.state();
}

/// The position of the clip that plays `later` after the restore, or -1 if that is refused.
int restored_clip(const PlayerState& state, std::vector<ClipDraft> clips, Duration later = 0s) {
    Player player{asset_of(std::move(clips))};
    if (!player.restore(state)) return -1;
    player.advance(later);
    return static_cast<int>(player.clip());
}

TEST(Player, RestoresTheSameClipsOrRefuses) {
    const ClipDraft idle = tenths("idle", 2);
    const ClipDraft walk = tenths("walk", 2);
    const ClipDraft hop = tenths("hop", 2);
    const PlayerState walking = state_in({idle, walk}, "walk");
    EXPECT_EQ(restored_clip(walking, {hop, idle, walk}), 2);
    EXPECT_EQ(restored_clip(walking, {tenths("walk", 5)}), 0);
    EXPECT_EQ(restored_clip(walking, {idle, hop}), -1);
    EXPECT_EQ(restored_clip(walking, {}), -1);

    const PlayerState about_to_idle = state_in({idle, walk}, "walk", "idle");
    EXPECT_EQ(restored_clip(about_to_idle, {hop, walk, idle}, 1s), 2);
    EXPECT_EQ(restored_clip(about_to_idle, {hop, walk}), -1);
}

TEST(Player, RestoresTheSameOfClipsThatShareAName) {
    const ClipDraft idle = tenths("idle", 2);
    const ClipDraft jab = tenths("hit", 2);
    const ClipDraft kick = tenths("hit", 3);
    const PlayerState kicking = state_in({jab, kick}, ClipId{1});
    EXPECT_EQ(restored_clip(kicking, {idle, jab, kick}), 2);
    EXPECT_EQ(restored_clip(kicking, {kick, jab}), -1);
    EXPECT_EQ(restored_clip(kicking, {idle, jab}), -1);
    EXPECT_EQ(restored_clip(state_in({jab}, "hit"), {kick, jab}), -1);
    EXPECT_EQ(restored_clip(state_in({jab, jab}, ClipId{1}), {idle, jab, jab}), 2);
    EXPECT_EQ(restored_clip(state_in({jab, jab}, ClipId{1}), {jab, jab, jab}), -1);
    EXPECT_EQ(restored_clip(state_in({idle, jab, kick}, "idle", ClipId{2}), {jab, kick, idle}, 1s), 1);

    Player player{asset_of({jab, kick})};
    player.play(ClipId{1});
    EXPECT_TRUE(player.rebind(asset_of({idle, jab, kick})));
    EXPECT_EQ(player.clip(), ClipId{2});
}

TEST(Player, TellsApartNamesWhoseHashesCollide) {
    const ClipDraft one = tenths("clip6400", 1);
    const ClipDraft other = tenths("clip81384", 1);
    const PlayerState alone = state_in({one}, one.name);
    ASSERT_EQ(alone.clip, state_in({other}, other.name).clip);
    EXPECT_EQ(restored_clip(alone, {other}), -1);
    EXPECT_EQ(restored_clip(alone, {other, one}), -1);
    EXPECT_EQ(restored_clip(state_in({one, other}, other.name), {tenths("idle", 1), one, other}), 2);

    // These two have one hash while the asset is awaited.
    Player waiting;
    waiting.play("liquid");
    EXPECT_EQ(restored_clip(waiting.state(), {one, tenths("liquid", 1)}), 1);
    EXPECT_EQ(restored_clip(waiting.state(), {tenths("costarring", 1), tenths("liquid", 1)}), -1);
}

TEST(Player, EachOfVeryManyClipsRestoresAsItself) {
    const Asset asset = asset_of(std::vector<ClipDraft>(50'000));  // Enough for some of their hashes to collide.
    Player player{asset};
    for (std::uint32_t clip = 0; clip < asset.clips().size(); ++clip) {
        player.play(ClipId{clip});
        ASSERT_TRUE(player.restore(player.state()));
        ASSERT_EQ(player.clip(), ClipId{clip});
    }
}

TEST(Player, SavesTheBytesOfItsStateAndRefusesAnyOtherLength) {
    Player player{asset_of({tenths("idle", 1), uneven("walk", true)})};
    Player other = player;
    const PlayerState initial = other.state();
    player.play("walk");
    player.advance(320ms);
    std::vector<std::byte> saved = player.save();
    EXPECT_TRUE(std::ranges::equal(saved, std::bit_cast<std::array<std::byte, 56>>(player.state())));

    for (std::size_t size = 0; size < saved.size(); ++size) {
        EXPECT_THAT(to_string(other.restore(std::span{saved}.first(size)).diagnostics()), HasSubstr("cut short"));
    }
    saved.emplace_back();
    EXPECT_THAT(to_string(other.restore(saved).diagnostics()), HasSubstr("1 bytes too many"));
    EXPECT_EQ(other.state(), initial);

    saved.pop_back();
    ASSERT_TRUE(other.restore(saved));
    EXPECT_EQ(other.state(), player.state());
}

TEST(Player, SavesAndRestoresTheBytesOfVersion2) {
    if (std::endian::native != std::endian::little) GTEST_SKIP();
    // "swing" at 0.35 s of its third ping-pong out of five, at half speed, with the second "idle" queued.
    const std::array<std::uint32_t, 14> words{0x0005'0002, 0x89CE'00C0, 7,           0,           246'960'000, 0, 0,
                                              500'000,     1'000'000,   0x526A'2CFF, 0x4CEA'C303, 0xFFFF'FFFF, 2, 0};
    AssetBuilder builder{.clips = {tenths("idle", 1), uneven("idle", true), tenths("swing", 3)}};
    builder.clips[1].frames[0].parts = {{builder.add_region(builder.add_texture({"sheet.png"}), {1, 2, 3, 4})}};
    Player player{built(builder)};
    ASSERT_TRUE(player.restore(std::bit_cast<PlayerState>(words)));
    EXPECT_EQ(player.state(), std::bit_cast<PlayerState>(words));
    EXPECT_AT(player, 1, 350ms, 2);
    EXPECT_EQ(story(player, 2s), "swing-finished@1900 to-idle@1900 a@1900 ");
}

TEST(Player, RestoresTheBytesOfVersion1) {
    if (std::endian::native != std::endian::little) GTEST_SKIP();
    // Clip 1 at 0.35 s of its third ping-pong out of five, at half speed, with clip 0 queued.
    const std::array<std::uint32_t, 14> words{0x0005'0001, 0xC0,      7, 0, 246'960'000, 0, 0,
                                              500'000,     1'000'000, 1, 0, 0xFF00'FFFF, 2, 0};
    ClipDraft idle = tenths("idle", 1);
    idle.frames[0].color_change.alpha = 9;
    Player player{asset_of({idle, tenths("swing", 3)})};
    ASSERT_TRUE(player.restore(std::bit_cast<PlayerState>(words)));
    EXPECT_AT(player, 1, 350ms, 2);
    EXPECT_EQ(player.pose().color(), (Color{255, 255, 0}));
    EXPECT_EQ(story(player, 2s), "swing-finished@1900 to-idle@1900 ");
}

TEST(Player, AFrozenBackwardClipWaitsAtItsEnd) {
    ClipDraft door = uneven("door", false);
    door.next = "door";
    Player player{asset_of({door})};
    player.set_speed(0);
    player.play("door", {.direction = Direction::backward});
    EXPECT_EQ(story(player, 1s), "");
    player.set_speed(1);
    EXPECT_EQ(story(player, 1s), "door-finished@500 ");

    player.set_speed(-1);
    player.play("door", {.restart = true});
    player.advance(0s);
    player.set_speed(0);
    EXPECT_EQ(story(player, 1s), "");
    EXPECT_AT(player, 3, 500ms, 0);
}

TEST(Player, LeavingAPingPongAtItsTurnKeepsTheFrame) {
    Player player{asset_of({tenths("swing", 3)})};
    player.play("swing", {.direction = Direction::ping_pong});
    player.advance(300ms);
    player.play("swing", {.direction = Direction::forward});
    EXPECT_AT(player, 1, 100ms, 0);
}

TEST(Player, AColourChangeStaysWhenFramesAreSetByHand) {
    ClipDraft clip = tenths("flash", 3);
    clip.frames[1].color_change.alpha = 7;
    Player player{asset_of({clip})};
    player.pause();
    player.seek_frame(1);
    player.seek_frame(2);
    EXPECT_EQ(player.pose().color().a, 7);
}

}  // namespace
}  // namespace kineo::test
