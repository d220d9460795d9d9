#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "kineo/model/asset_builder.hpp"
#include "kineo/world/world.hpp"

// The scene of the tick benchmarks, played twice: by a World, and by the loop that one would write without kineo.
namespace kineo::bench {

inline constexpr int crowd_clips = 64;
inline constexpr int crowd_frames = 8;
inline constexpr float crowd_frame_seconds = 0.1F;
inline constexpr float crowd_dt = 1 / 60.F;

struct CrowdMember {
    std::uint32_t clip = 0;
    float phase = 0;  ///< Seconds into the clip.
    float speed = 1;
};

inline std::vector<CrowdMember> random_crowd(std::size_t size) {
    std::mt19937 random{1};
    std::uniform_int_distribution<std::uint32_t> clip{0, crowd_clips - 1};
    std::uniform_real_distribution<float> phase{0, crowd_frames * crowd_frame_seconds};
    std::uniform_real_distribution<float> speed{0.8F, 1.2F};
    std::vector<CrowdMember> crowd(size);
    for (CrowdMember& member : crowd) member = {clip(random), phase(random), speed(random)};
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
    explicit KineoCrowd(const std::vector<CrowdMember>& crowd) {
        const Asset asset = crowd_asset();
        world_.reserve(crowd.size());
        for (const CrowdMember& member : crowd) {
            ids_.push_back(world_.add(asset, {.clip = ClipId{member.clip}, .speed = member.speed}));
            world_.seek(ids_.back(), member.phase);
        }
    }

    void tick() { world_.advance(crowd_dt); }
    [[nodiscard]] std::uint32_t frame(std::size_t member) const { return world_.frame(ids_[member]).value_or(0); }

private:
    World world_;
    std::vector<SpriteId> ids_;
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

}  // namespace kineo::bench
