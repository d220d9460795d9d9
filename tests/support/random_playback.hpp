#pragma once

#include <rapidcheck.h>

#include <string>
#include <tuple>
#include <vector>

#include "kineo/play/player.hpp"
#include "support/assets.hpp"

// Random assets and controls for RapidCheck properties. ctest fixes the seed through RC_PARAMS.
namespace kineo::test {

/// From `low` to `high`, both included.
inline std::int64_t between(std::int64_t low, std::int64_t high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

inline bool one_in(int odds) { return between(1, odds) == odds; }

template <class T>
T any_of(std::initializer_list<T> choices) {
    return choices.begin()[between(0, static_cast<std::int64_t>(choices.size()) - 1)];
}

inline std::string random_clip_name() { return "clip" + std::to_string(between(0, 4)); }

inline double random_speed() {
    return one_in(2) ? any_of({1.0, 1.0, -1.0, 0.0, 2.0, 0.5, 7.0})
                     : static_cast<double>(between(-1'500'000, 3'000'000)) / 1e6;
}

/// A few flicks make rounding matter at every step; tenths of a second make frames end exactly on steps.
inline Flicks random_time_unit() { return any_of({Flicks{1}, Flicks{3}, Flicks{70'560'000}, Flicks{70'560'001}}); }

inline void add_random_changes(FrameDraft& frame) {
    if (one_in(3)) frame.color_change.alpha = static_cast<std::uint8_t>(between(1, 255));
    if (one_in(3)) frame.color_change.rgb = Color{static_cast<std::uint8_t>(between(0, 255))};
    const Flicks end = std::chrono::seconds{1};
    const Motion motion{.end = end, .offset = {{{}, end}, {{}, {}}, {{}, {8, 3}}}};
    if (one_in(3)) frame.motion = std::make_shared<const Motion>(motion);
}

inline Asset random_asset(Flicks unit) {
    AssetBuilder builder;
    const bool colored = one_in(4);
    const TextureId sheet = builder.add_texture({"sheet.png", {64, 64}});
    for (std::int64_t clip = 0, clips = between(1, 4); clip < clips; ++clip) {
        ClipDraft draft{"clip" + std::to_string(clip), one_in(2), one_in(3) ? random_speed() : 1};
        if (one_in(2)) draft.next = random_clip_name();
        const bool even = one_in(2);
        const bool quiet = one_in(2);
        for (std::int64_t frames = between(0, 5); frames > 0; --frames) {
            FrameDraft frame =
                timed(unit * (even ? 2 : between(0, 4)), !quiet && one_in(2) ? any_of({"a", "b", "cd"}) : "");
            frame.parts.push_back({builder.add_region(sheet, {static_cast<float>(between(0, 48)), 0, 16, 9})});
            if (colored) add_random_changes(frame);
            draft.frames.push_back(std::move(frame));
        }
        builder.clips.push_back(std::move(draft));
    }
    return built(builder);
}

inline PlayOptions random_play_options() {
    PlayOptions options{.restart = one_in(3), .keep_phase = one_in(4)};
    if (one_in(4)) options.loop = one_in(2);
    if (one_in(5)) options.repeat = static_cast<std::uint16_t>(between(1, 3));
    if (one_in(3)) options.direction = any_of({Direction::forward, Direction::backward, Direction::ping_pong});
    return options;
}

/// Calls `use` with a function that works one control, given a Player, or a World and a sprite.
template <class Use>
void with_random_control(Flicks unit, Use use) {
    const std::string name = random_clip_name();
    const PlayOptions options = random_play_options();
    const Flicks time = unit * between(-1, 12) + Flicks{between(0, 1)};
    const auto frame = static_cast<std::uint32_t>(between(0, 5));
    const double speed = random_speed();
    const OptInEvents kinds{one_in(3), one_in(3)};
    switch (between(0, 11)) {
        case 0: return use([&](auto& it, auto... id) { it.queue(id..., name); });
        case 1: return use([&](auto& it, auto... id) { it.pause(id...); });
        case 2: return use([&](auto& it, auto... id) { it.resume(id...); });
        case 3: return use([&](auto& it, auto... id) { it.stop(id...); });
        case 4: return use([&](auto& it, auto... id) { it.seek(id..., time); });
        case 5: return use([&](auto& it, auto... id) { it.seek_frame(id..., frame); });
        case 6:
        case 7: return use([&](auto& it, auto... id) { it.set_speed(id..., speed); });
        case 8: return use([&](auto& it, auto... id) { it.stretch_to(id..., time); });
        case 9: return use([&](auto& it, auto... id) { it.opt_in(id..., kinds); });
        default: return use([&](auto& it, auto... id) { it.play(id..., name, options); });
    }
}

/// An event in a form that compares and prints, timed from `step_start`.
inline std::string spelled(const Event& event, Flicks step_start = {}) {
    return std::to_string(static_cast<int>(event.kind)) + ' ' + std::string{event.name} + " frame " +
           std::to_string(event.frame) + " at " + std::to_string((step_start + event.at).count());
}

}  // namespace kineo::test
