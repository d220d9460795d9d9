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

inline constexpr int crowd_clips = 64;
inline constexpr int crowd_frames = 8;
inline constexpr float crowd_frame_seconds = 0.1F;
inline constexpr float crowd_dt = 1 / 60.F;

struct CrowdMember {
    std::uint32_t clip = 0;
    float phase = 0;  ///< Seconds into the clip.
    float speed = 1;
    Affine matrix{};
};

inline std::vector<CrowdMember> random_crowd(std::size_t size) {
    std::mt19937 random{1};
    std::uniform_int_distribution<std::uint32_t> clip{0, crowd_clips - 1};
    std::uniform_real_distribution<float> phase{0, crowd_frames * crowd_frame_seconds};
    std::uniform_real_distribution<float> speed{0.8F, 1.2F};
    std::vector<CrowdMember> crowd(size);
    for (CrowdMember& member : crowd) member = {clip(random), phase(random), speed(random)};
    std::uniform_real_distribution<float> unit{0, 1};
    for (CrowdMember& member : crowd) {
        member.matrix = Transform{{1920 * unit(random), 1080 * unit(random)}, 6.28F * unit(random)}.matrix();
    }
    return crowd;
}

inline Asset crowd_asset() {
    AssetBuilder builder;
    const TextureId sheet = builder.add_texture({"crowd.png", {32 * crowd_frames, 32 * crowd_clips}});
    for (int row = 0; row < crowd_clips; ++row) {
        ClipDraft& clip = builder.clips.emplace_back(ClipDraft{.name = std::to_string(row)});
        for (int column = 0; column < crowd_frames; ++column) {
            const Rect cell{32 * static_cast<float>(column), 32 * static_cast<float>(row), 32, 32};
            clip.frames.push_back({from_seconds(crowd_frame_seconds), {{builder.add_region(sheet, cell)}}});
        }
    }
    return *builder.build();
}

class KineoCrowd {
public:
    explicit KineoCrowd(const std::vector<CrowdMember>& crowd, const Asset& asset = crowd_asset()) {
        world_.reserve(crowd.size());
        for (const CrowdMember& member : crowd) {
            ids_.push_back(world_.add(asset, {.clip = ClipId{member.clip}, .speed = member.speed}));
            world_.seek(ids_.back(), member.phase);
            world_.set_matrix(ids_.back(), member.matrix);
        }
    }

    void tick() { world_.advance(crowd_dt); }
    [[nodiscard]] std::uint32_t frame(std::size_t member) const { return world_.frame(ids_[member]).value_or(0); }

    std::span<const Vertex> draw(const DrawOptions& options = {}) {
        list_.clear();
        world_.draw(list_, options);
        return list_.vertices();
    }

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] SpriteId id(std::size_t member) const { return ids_[member]; }

private:
    World world_;
    std::vector<SpriteId> ids_;
    DrawList list_;
};

class PlayerCrowd {
public:
    explicit PlayerCrowd(const std::vector<CrowdMember>& crowd) : players_(crowd.size(), Player{crowd_asset()}) {
        for (std::size_t i = 0; i < crowd.size(); ++i) {
            players_[i].play(ClipId{crowd[i].clip});
            players_[i].set_speed(crowd[i].speed);
            players_[i].seek(crowd[i].phase);
        }
    }

    void tick() {
        const Duration dt{crowd_dt};
        for (Player& player : players_) player.advance(dt, events_);
    }
    [[nodiscard]] std::uint32_t frame(std::size_t member) const { return players_[member].frame(); }

private:
    std::vector<Player> players_;
    Events events_;
};

class PlainCrowd {
public:
    explicit PlainCrowd(const std::vector<CrowdMember>& crowd) {
        for (std::uint32_t clip = 0; clip < crowd_clips; ++clip) clips_.push_back({clip * crowd_frames, crowd_frames});
        durations_.assign(std::size_t{crowd_clips} * crowd_frames, crowd_frame_seconds);
        for (const CrowdMember& member : crowd)
            sprites_.push_back({member.clip, 0, member.phase, crowd_frame_seconds, member.speed});
        advance(0);
    }

    void tick() { advance(crowd_dt); }
    [[nodiscard]] std::uint32_t frame(std::size_t member) const { return sprites_[member].frame; }
    /// Counted through all clips.
    [[nodiscard]] std::uint32_t cell(std::size_t member) const {
        return clips_[sprites_[member].clip].first + sprites_[member].frame;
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

class PlainDrawnCrowd : public PlainCrowd {
public:
    explicit PlainDrawnCrowd(const std::vector<CrowdMember>& crowd) : PlainCrowd{crowd}, vertices_(4 * crowd.size()) {
        for (const CrowdMember& member : crowd) looks_.push_back({member.matrix, white});
        const Vec2 uv_size{1.F / crowd_frames, 1.F / crowd_clips};
        for (int row = 0; row < crowd_clips; ++row) {
            for (int column = 0; column < crowd_frames; ++column) {
                const Vec2 uv{static_cast<float>(column) * uv_size.x, static_cast<float>(row) * uv_size.y};
                cells_.push_back({{0, 0}, {32, 32}, uv, uv + uv_size});
            }
        }
    }

    std::span<const Vertex> draw() {
        Vertex* out = vertices_.data();
        for (std::size_t i = 0; i < looks_.size(); ++i) {
            const auto [matrix, tint] = looks_[i];
            const auto [low, high, uv_low, uv_high] = cells_[cell(i)];
            *out++ = {matrix * low, tint, uv_low};
            *out++ = {matrix * Vec2{high.x, low.y}, tint, {uv_high.x, uv_low.y}};
            *out++ = {matrix * high, tint, uv_high};
            *out++ = {matrix * Vec2{low.x, high.y}, tint, {uv_low.x, uv_high.y}};
        }
        return vertices_;
    }

private:
    struct Look {
        Affine matrix;
        Color tint;
    };
    struct Cell {
        Vec2 low, high, uv_low, uv_high;
    };

    std::vector<Look> looks_;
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
    for (int clip = 0; clip < crowd_clips; ++clip) {
        builder.clips.push_back({.name = std::to_string(clip), .frames{crowd_frames, {from_seconds(1 / 24.F)}}});
        for (FrameDraft& frame : builder.clips.back().frames) {
            for (std::uint32_t part = 0; part < rig_parts; ++part) {
                frame.parts.push_back({RegionId{part}, Transform{{any(random), any(random)}, any(random)}.matrix()});
            }
        }
    }
    return *builder.build();
}

}  // namespace kineo::bench
