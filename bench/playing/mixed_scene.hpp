#pragma once

#include <array>
#include <utility>

#include "sprite_scene.hpp"

// The scene of tick_mixed: uneven frames, an event on one frame in eight, a tenth of the clips leading into another,
// and one sprite in a hundred changing clip at each tick.
namespace kineo::bench {

inline constexpr std::uint32_t clips_with_next = (clip_count + 9) / 10;

/// From 0.05 to 0.15 s; a clip's frames add up to 0.8 s.
inline float mixed_seconds(std::uint32_t clip, std::uint32_t frame) {
    constexpr std::array<float, frames_per_clip> lengths{0.05F, 0.12F, 0.08F, 0.15F, 0.1F, 0.07F, 0.13F, 0.1F};
    return lengths[(frame * 3 + clip) % frames_per_clip];
}

inline bool has_event(std::uint32_t clip, std::uint32_t frame) { return frame == clip % frames_per_clip; }
/// The clip itself, if it loops.
inline std::uint32_t next_clip(std::uint32_t clip) { return clip < clips_with_next ? clip + clips_with_next : clip; }

/// Which sprites change to which clips: the same on both sides, and chosen before timing starts.
class Switches {
public:
    struct Switch {
        std::uint32_t index;
        std::uint32_t clip;
    };

    explicit Switches(std::size_t sprite_count) : per_tick_{sprite_count / 100}, all_(ticks * per_tick_) {
        std::mt19937 random{3};
        std::vector<std::size_t> last_tick(sprite_count, ticks);
        for (std::size_t i = 0; i < all_.size();) {
            const auto index = static_cast<std::uint32_t>(random() % sprite_count);
            if (std::exchange(last_tick[index], i / per_tick_) == i / per_tick_) continue;  // Once in a tick.
            all_[i++] = {index, static_cast<std::uint32_t>(random() % clip_count)};
        }
    }

    std::span<const Switch> next() { return std::span{all_}.subspan(tick_++ % ticks * per_tick_, per_tick_); }

private:
    static constexpr std::size_t ticks = 1000;
    std::size_t per_tick_;
    std::vector<Switch> all_;
    std::size_t tick_ = 0;
};

class KineoMixedSprites : public KineoSprites {
public:
    explicit KineoMixedSprites(const std::vector<SpriteSetup>& setups)
        : KineoSprites{setups, mixed_asset()}, switches_{setups.size()} {}

    void tick() {
        sprites_.clear();
        clips_.clear();
        for (const auto [index, clip] : switches_.next()) {
            sprites_.push_back(id(index));
            clips_.push_back(ClipId{clip});
        }
        world().play_clips(sprites_, clips_);
        KineoSprites::tick();
    }
    [[nodiscard]] std::size_t events() { return world().events().size(); }

private:
    static Asset mixed_asset() {
        AssetBuilder builder = AssetBuilder::from(flipbook_asset());
        for (std::uint32_t clip = 0; clip < clip_count; ++clip) {
            ClipDraft& draft = builder.clips[clip];
            draft.loop = next_clip(clip) == clip;
            if (!draft.loop) draft.next = std::to_string(next_clip(clip));
            for (std::uint32_t frame = 0; frame < frames_per_clip; ++frame) {
                draft.frames[frame].duration = from_seconds(mixed_seconds(clip, frame));
                if (has_event(clip, frame)) draft.frames[frame].events.push_back({"step", ""});
            }
        }
        return *builder.build();
    }

    Switches switches_;
    std::vector<SpriteId> sprites_;
    std::vector<ClipId> clips_;
};

class PlainMixedSprites {
public:
    explicit PlainMixedSprites(const std::vector<SpriteSetup>& setups) : switches_{setups.size()} {
        for (std::uint32_t clip = 0; clip < clip_count; ++clip) {
            clips_.push_back({{clip * frames_per_clip, frames_per_clip}, next_clip(clip)});
            for (std::uint32_t frame = 0; frame < frames_per_clip; ++frame) {
                frames_.push_back({mixed_seconds(clip, frame), has_event(clip, frame) ? "step" : nullptr});
            }
        }
        for (const SpriteSetup& setup : setups) {
            sprites_.push_back({setup.clip, 0, setup.phase, mixed_seconds(setup.clip, 0), setup.speed});
        }
        advance(0);
    }

    void tick() {
        events_.clear();
        for (const auto [index, clip] : switches_.next()) {
            if (sprites_[index].clip == clip) continue;
            sprites_[index].time = 0;
            start(index, clip);
        }
        advance(tick_dt);
    }
    [[nodiscard]] std::uint32_t frame(std::size_t index) const { return sprites_[index].frame; }
    [[nodiscard]] std::size_t events() const { return events_.size(); }

private:
    struct Sprite {
        std::uint32_t clip;
        std::uint32_t frame;
        float time;
        float length;
        float speed;
    };
    struct PlainClip {
        Range frames;
        std::uint32_t next_clip;
    };
    struct PlainFrame {
        float length;
        const char* event;
    };
    struct PlainEvent {
        std::size_t index;
        const char* name;
    };

    void enter(std::size_t index, std::uint32_t frame) {
        Sprite& sprite = sprites_[index];
        const PlainFrame& entered = frames_[clips_[sprite.clip].frames.first + frame];
        sprite.frame = frame;
        sprite.length = entered.length;
        if (entered.event != nullptr) events_.push_back({index, entered.event});
    }

    void start(std::size_t index, std::uint32_t clip) {
        sprites_[index].clip = clip;
        events_.push_back({index, "changed"});
        enter(index, 0);
    }

    void advance(float dt) {
        for (Sprite& sprite : sprites_) {
            sprite.time += dt * sprite.speed;
            while (sprite.time >= sprite.length) {
                const auto index = static_cast<std::size_t>(&sprite - sprites_.data());
                const PlainClip& clip = clips_[sprite.clip];
                sprite.time -= sprite.length;
                const std::uint32_t next = sprite.frame + 1 == clip.frames.count ? 0 : sprite.frame + 1;
                if (clip.next_clip != sprite.clip && next == 0) {
                    events_.push_back({index, "finished"});
                    start(index, clip.next_clip);
                } else {
                    enter(index, next);
                }
            }
        }
    }

    Switches switches_;
    std::vector<PlainClip> clips_;
    std::vector<PlainFrame> frames_;
    std::vector<Sprite> sprites_;
    std::vector<PlainEvent> events_;
};

}  // namespace kineo::bench
