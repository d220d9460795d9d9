#include "schedule.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kineo::cli {
namespace {

using namespace std::chrono_literals;

/// The real time that one cycle takes; 0 if the clip's speed is 0.
Flicks cycle_time(const Player& player) {
    const Clip& clip = player.asset().clip(player.clip());
    if (clip.speed == 0) return {};
    const double flicks = static_cast<double>(clip.duration.count()) / std::abs(clip.speed);
    return Flicks{std::llround(std::min(flicks, 1e18))};
}

/// The least common multiple of the clips' cycles if that is short enough, and otherwise the longest cycle.
Flicks default_length(std::span<const Player> players) {
    constexpr Flicks max_common_length = 10s;
    Flicks longest{};
    Flicks together{1};
    for (const Player& player : players) {
        const Flicks pass = cycle_time(player);
        longest = std::max(longest, pass);
        if (pass == Flicks{} || together > max_common_length) continue;
        const std::int64_t times = pass.count() / std::gcd(pass.count(), together.count());
        together = times > max_common_length / together ? Flicks::max() : together * times;
    }
    return longest > Flicks{} && together <= max_common_length ? together : longest;
}

std::vector<Flicks> even_times(Flicks length, double fps, std::size_t limit) {
    if (to_seconds(length) * fps > static_cast<double>(limit)) return {};
    std::vector<Flicks> times{Flicks{}};
    for (;;) {
        const double next = std::round(static_cast<double>(times.size()) * Flicks::period::den / fps);
        if (next >= static_cast<double>(length.count())) return times;
        times.emplace_back(static_cast<std::int64_t>(next));
    }
}

std::vector<Flicks> frame_changes(std::span<const Player> players, Flicks length, std::size_t limit) {
    // Short steps, since a very long one reports only some of its passes.
    const Flicks step = std::max<Flicks>(100ms, length / static_cast<std::int64_t>(max_movie_frames));
    std::vector<Flicks> times{Flicks{}};
    Events events;
    for (Player player : players) {
        player.opt_in({.frame_changed = true});
        std::size_t changes = 0;
        for (Flicks start{}; start < length && !player.finished(); start += step) {
            player.advance(std::min(step, length - start), events);
            for (const Event& event : events) {
                if (event.kind != EventKind::frame_changed || start + event.at >= length) continue;
                times.push_back(start + event.at);
                if (++changes > limit) return {};
            }
        }
        std::ranges::sort(times);
        times.erase(std::unique(times.begin(), times.end()), times.end());
        if (times.size() > limit) return {};
    }
    return times;
}

bool has_curves(const Player& player) {
    const Asset& asset = player.asset();
    return asset.skeleton() != nullptr ||
           std::ranges::any_of(asset.frames(asset.clip(player.clip())),
                               [&](const Frame& frame) { return asset.motion(frame) != nullptr; });
}

std::vector<MovieFrame> frames_at(const std::vector<Flicks>& times, Flicks length) {
    std::vector<MovieFrame> movie_frames;
    movie_frames.reserve(times.size());
    for (std::size_t i = 0; i < times.size(); ++i)
        movie_frames.push_back({times[i], (i + 1 < times.size() ? times[i + 1] : length) - times[i]});
    return movie_frames;
}

}  // namespace

std::vector<MovieFrame> schedule(std::span<const Player> players, const Timing& timing) {
    const Flicks length = timing.duration ? from_seconds(*timing.duration) : default_length(players);
    constexpr double smooth_fps = 50;  // The most that a GIF can show.
    const bool evenly = timing.fps || std::ranges::any_of(players, has_curves);
    return frames_at(evenly ? even_times(length, timing.fps.value_or(smooth_fps), timing.limit)
                            : frame_changes(players, length, timing.limit),
                     length);
}

std::vector<MovieFrame> schedule_motion(Flicks end, std::span<const Player> players, const Timing& timing) {
    const double fps = timing.fps.value_or(30);
    const double frames_before_end = std::ceil(static_cast<double>(end.count()) * fps / Flicks::period::den);
    const Flicks whole_motion{std::llround(std::min((frames_before_end + 1) * Flicks::period::den / fps, 1e18))};
    const Flicks length =
        timing.duration ? from_seconds(*timing.duration) : std::max(whole_motion, default_length(players));
    return frames_at(even_times(length, fps, timing.limit), length);
}

}  // namespace kineo::cli
