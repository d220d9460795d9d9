#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "kineo/model/geometry.hpp"

// A game's frame, as both sides of the benchmark play it: 16 assets of 4 clips on one sheet, interleaved. Every actor
// moves at each tick, and half of them are flipped.
namespace kineo::bench::game {

struct Scene {
    bool anchored = false;   ///< Each has a bottom-centre anchor.
    bool sorted = false;     ///< They are drawn by y.
    bool flashing = false;   ///< One in 20 has added colour.
    bool children = false;   ///< One in 10 has a child.
    bool switching = false;  ///< 2% change clip at each tick.
    bool churn = false;      ///< 1% are replaced at each tick.

    friend bool operator==(Scene, Scene) = default;
};

inline constexpr Scene all{true, true, true, true, true, true};

inline constexpr std::uint32_t asset_count = 16;
inline constexpr std::uint32_t clips_in_asset = 4;
inline constexpr std::uint32_t frames_in_clip = 8;
inline constexpr Size sheet_size{1024, 512};
inline constexpr float tick_seconds = 0.0167F;
inline constexpr Vec2 child_offset{6, -10};

/// A trimmed frame on the sheet.
struct Cell {
    Rect region;
    Vec2 offset;  ///< Within the untrimmed frame.
    float seconds;
};

inline Vec2 untrimmed_size(std::uint32_t asset) { return {static_cast<float>(24 + asset % 5 * 2), 32}; }

inline Cell cell(std::uint32_t asset, std::uint32_t clip, std::uint32_t frame) {
    constexpr std::array<float, frames_in_clip> seconds{0.05F, 0.12F, 0.08F, 0.15F, 0.1F, 0.07F, 0.13F, 0.1F};
    const Vec2 trim{static_cast<float>(frame % 3), static_cast<float>((frame + clip) % 4)};
    const Vec2 size = untrimmed_size(asset) - trim * 2;
    return {{static_cast<float>(32 * (clip * frames_in_clip + frame)), static_cast<float>(32 * asset), size.x, size.y},
            trim,
            seconds[(3 * frame + clip) % frames_in_clip]};
}

struct Actor {
    std::uint32_t asset = 0;
    std::uint32_t clip = 0;
    float phase = 0;  ///< Seconds into the clip.
    bool flipped = false;
    bool flashes = false;
    bool has_child = false;  ///< The child plays the first clip of the same asset.
};

struct Change {
    std::uint32_t actor;
    std::uint32_t clip;
};

/// What the game decides: where its actors are, and which of them change clip or are replaced.
class Script {
public:
    explicit Script(std::size_t count) : switches_in_tick_{count / 50}, respawns_in_tick_{count / 100} {
        std::mt19937 random{1};
        std::uniform_real_distribution<float> unit{0, 1};
        const auto below = [&](std::size_t limit) { return static_cast<std::uint32_t>(random() % limit); };
        for (std::size_t i = 0; i < count; ++i) {
            actors_.push_back({below(asset_count), below(clips_in_asset), 0.8F * unit(random), below(2) == 0,
                               below(20) == 0, below(10) == 0});
            positions_.push_back({1920 * unit(random), 1080 * unit(random)});
            velocities_.push_back({4 * unit(random) - 2, 4 * unit(random) - 2});
        }
        std::vector<std::size_t> last_tick(count, ticks);
        for (std::size_t tick = 0; tick < ticks; ++tick) {
            while (changes_.size() < (tick + 1) * (switches_in_tick_ + respawns_in_tick_)) {
                const std::uint32_t actor = below(count);
                if (std::exchange(last_tick[actor], tick) != tick) changes_.push_back({actor, below(clips_in_asset)});
            }
        }
    }

    void tick() {
        const float direction = ++tick_ / 64 % 2 == 0 ? 1 : -1;
        for (std::size_t i = 0; i < positions_.size(); ++i) positions_[i] = positions_[i] + velocities_[i] * direction;
    }

    [[nodiscard]] std::span<const Actor> actors() const { return actors_; }
    [[nodiscard]] std::span<const Vec2> positions() const { return positions_; }
    [[nodiscard]] std::span<const Change> switches() const { return changes().first(switches_in_tick_); }
    /// Each is removed, and one like it is added at the start of this clip.
    [[nodiscard]] std::span<const Change> respawns() const { return changes().last(respawns_in_tick_); }

private:
    static constexpr std::size_t ticks = 1000;

    [[nodiscard]] std::span<const Change> changes() const {
        const std::size_t count = switches_in_tick_ + respawns_in_tick_;
        return std::span{changes_}.subspan(tick_ % ticks * count, count);
    }

    std::size_t switches_in_tick_;
    std::size_t respawns_in_tick_;
    std::vector<Actor> actors_;
    std::vector<Vec2> positions_;
    std::vector<Vec2> velocities_;
    std::vector<Change> changes_;
    std::size_t tick_ = 0;
};

}  // namespace kineo::bench::game
