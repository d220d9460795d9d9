#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "kineo/model/asset_builder.hpp"
#include "kineo/world/world.hpp"

// The scene of the tick, player and frame benchmarks: played by a World, by Players, and by the loop that one would
// write without kineo.
namespace kineo::bench {

inline constexpr int clip_count = 64;
inline constexpr int frames_per_clip = 8;
inline constexpr float frame_seconds = 0.1F;
inline constexpr float tick_dt = 1 / 60.F;

struct SpriteSetup {
    std::uint32_t clip = 0;
    float phase = 0;  ///< Seconds into the clip.
    float speed = 1;
    Affine matrix{};
};

inline std::vector<SpriteSetup> random_sprites(std::size_t size) {
    std::mt19937 random{1};
    std::uniform_int_distribution<std::uint32_t> clip{0, clip_count - 1};
    std::uniform_real_distribution<float> phase{0, frames_per_clip * frame_seconds};
    std::uniform_real_distribution<float> speed{0.8F, 1.2F};
    std::vector<SpriteSetup> setups(size);
    for (SpriteSetup& setup : setups) setup = {clip(random), phase(random), speed(random)};
    std::uniform_real_distribution<float> unit{0, 1};
    for (SpriteSetup& setup : setups) {
        setup.matrix = Transform{{1920 * unit(random), 1080 * unit(random)}, 6.28F * unit(random)}.matrix();
    }
    return setups;
}

inline Asset flipbook_asset() {
    AssetBuilder builder;
    const TextureId sheet = builder.add_texture({"sheet.png", {32 * frames_per_clip, 32 * clip_count}});
    for (int row = 0; row < clip_count; ++row) {
        ClipDraft& clip = builder.clips.emplace_back(ClipDraft{.name = std::to_string(row)});
        for (int column = 0; column < frames_per_clip; ++column) {
            const Rect cell{32 * static_cast<float>(column), 32 * static_cast<float>(row), 32, 32};
            clip.frames.push_back({from_seconds(frame_seconds), {{builder.add_region(sheet, cell)}}});
        }
    }
    return *builder.build();
}

class KineoSprites {
public:
    explicit KineoSprites(const std::vector<SpriteSetup>& setups, const Asset& asset = flipbook_asset()) {
        world_.reserve(setups.size());
        for (const SpriteSetup& setup : setups) {
            ids_.push_back(world_.add(asset, {.clip = ClipId{setup.clip}, .speed = setup.speed}));
            world_.seek(ids_.back(), setup.phase);
            world_.set_matrix(ids_.back(), setup.matrix);
        }
    }

    void tick() { world_.advance(tick_dt); }
    [[nodiscard]] std::uint32_t frame(std::size_t index) const { return world_.frame(ids_[index]).value_or(0); }

    std::span<const Vertex> draw(const DrawOptions& options = {}) {
        list_.clear();
        world_.draw(list_, options);
        return list_.vertices();
    }

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] SpriteId id(std::size_t index) const { return ids_[index]; }

private:
    World world_;
    std::vector<SpriteId> ids_;
    DrawList list_;
};

class PlayerSprites {
public:
    explicit PlayerSprites(const std::vector<SpriteSetup>& setups) : players_(setups.size(), Player{flipbook_asset()}) {
        for (std::size_t i = 0; i < setups.size(); ++i) {
            players_[i].play(ClipId{setups[i].clip});
            players_[i].set_speed(setups[i].speed);
            players_[i].seek(setups[i].phase);
        }
    }

    void tick() {
        const Duration dt{tick_dt};
        for (Player& player : players_) player.advance(dt, events_);
    }
    [[nodiscard]] std::uint32_t frame(std::size_t index) const { return players_[index].frame(); }

private:
    std::vector<Player> players_;
    Events events_;
};

class PlainSprites {
public:
    explicit PlainSprites(const std::vector<SpriteSetup>& setups) {
        for (std::uint32_t clip = 0; clip < clip_count; ++clip)
            clips_.push_back({clip * frames_per_clip, frames_per_clip});
        durations_.assign(std::size_t{clip_count} * frames_per_clip, frame_seconds);
        for (const SpriteSetup& setup : setups)
            sprites_.push_back({setup.clip, 0, setup.phase, frame_seconds, setup.speed});
        advance(0);
    }

    void tick() { advance(tick_dt); }
    [[nodiscard]] std::uint32_t frame(std::size_t index) const { return sprites_[index].frame; }
    /// The frame's index among those of all clips.
    [[nodiscard]] std::uint32_t cell(std::size_t index) const {
        return clips_[sprites_[index].clip].first + sprites_[index].frame;
    }

private:
    struct Sprite {
        std::uint32_t clip;
        std::uint32_t frame;
        float time;    ///< Into the frame.
        float length;  ///< Of the frame, so that most ticks look nothing up.
        float speed;
    };

    void advance(float dt) {
        for (Sprite& sprite : sprites_) {
            sprite.time += dt * sprite.speed;
            while (sprite.time >= sprite.length) {
                const Range frames = clips_[sprite.clip];
                sprite.time -= sprite.length;
                sprite.frame = sprite.frame + 1 == frames.count ? 0 : sprite.frame + 1;
                sprite.length = durations_[frames.first + sprite.frame];
            }
        }
    }

    std::vector<Range> clips_;
    std::vector<float> durations_;
    std::vector<Sprite> sprites_;
};

class PlainDrawnSprites : public PlainSprites {
public:
    explicit PlainDrawnSprites(const std::vector<SpriteSetup>& setups)
        : PlainSprites{setups}, vertices_(4 * setups.size()) {
        for (const SpriteSetup& setup : setups) appearances_.push_back({setup.matrix, white});
        const Vec2 uv_size{1.F / frames_per_clip, 1.F / clip_count};
        for (int row = 0; row < clip_count; ++row) {
            for (int column = 0; column < frames_per_clip; ++column) {
                const Vec2 uv{static_cast<float>(column) * uv_size.x, static_cast<float>(row) * uv_size.y};
                cells_.push_back({{0, 0}, {32, 32}, uv, uv + uv_size});
            }
        }
    }

    std::span<const Vertex> draw() {
        Vertex* out = vertices_.data();
        for (std::size_t i = 0; i < appearances_.size(); ++i) {
            const auto [matrix, tint] = appearances_[i];
            const auto [low, high, uv_low, uv_high] = cells_[cell(i)];
            *out++ = {matrix * low, tint, uv_low};
            *out++ = {matrix * Vec2{high.x, low.y}, tint, {uv_high.x, uv_low.y}};
            *out++ = {matrix * high, tint, uv_high};
            *out++ = {matrix * Vec2{low.x, high.y}, tint, {uv_low.x, uv_high.y}};
        }
        return vertices_;
    }

private:
    struct Appearance {
        Affine matrix;
        Color tint;
    };
    struct Cell {
        Vec2 low, high, uv_low, uv_high;
    };

    std::vector<Appearance> appearances_;
    std::vector<Cell> cells_;
    std::vector<Vertex> vertices_;
};

inline constexpr int rig_parts = 20;

/// The same clips at 24 frames a second, with 20 parts that each move in every frame.
inline Asset rig_asset() {
    AssetBuilder builder;
    const TextureId sheet = builder.add_texture({"rig.png", {32 * rig_parts, 32}});
    for (int part = 0; part < rig_parts; ++part) builder.add_region(sheet, {32 * static_cast<float>(part), 0, 32, 32});
    std::mt19937 random{2};
    std::uniform_real_distribution<float> any{-50, 50};
    for (int clip = 0; clip < clip_count; ++clip) {
        builder.clips.push_back({.name = std::to_string(clip), .frames{frames_per_clip, {from_seconds(1 / 24.F)}}});
        for (FrameDraft& frame : builder.clips.back().frames) {
            for (std::uint32_t part = 0; part < rig_parts; ++part) {
                frame.parts.push_back({RegionId{part}, Transform{{any(random), any(random)}, any(random)}.matrix()});
            }
        }
    }
    return *builder.build();
}

}  // namespace kineo::bench
