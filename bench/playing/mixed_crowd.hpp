#pragma once

#include <array>
#include <utility>

#include "crowd.hpp"

// The scene of tick_mixed: uneven frames, an event on one frame in eight, a tenth of the clips leading into another,
// and one sprite in a hundred changing clip at each tick.
namespace kineo::bench {

inline constexpr std::uint32_t chaining_clips = (crowd_clips + 9) / 10;

/// From 0.05 to 0.15 s; a clip's frames add up to 0.8 s.
inline float mixed_seconds(std::uint32_t clip, std::uint32_t frame) {
    constexpr std::array<float, crowd_frames> lengths{0.05F, 0.12F, 0.08F, 0.15F, 0.1F, 0.07F, 0.13F, 0.1F};
    return lengths[(frame * 3 + clip) % crowd_frames];
}

inline bool has_event(std::uint32_t clip, std::uint32_t frame) { return frame == clip % crowd_frames; }
/// The clip itself, if it loops.
inline std::uint32_t follower(std::uint32_t clip) { return clip < chaining_clips ? clip + chaining_clips : clip; }

/// Which sprites change to which clips: the same on both sides, and drawn beforehand.
class Switches {
public:
    struct Switch {
        std::uint32_t member;
        std::uint32_t clip;
    };

    explicit Switches(std::size_t members) : each_tick_{members / 100}, all_(ticks * each_tick_) {
        std::mt19937 random{3};
        std::vector<std::size_t> last_tick(members, ticks);
        for (std::size_t i = 0; i < all_.size();) {
            const auto member = static_cast<std::uint32_t>(random() % members);
            if (std::exchange(last_tick[member], i / each_tick_) == i / each_tick_) continue;  // Once in a tick.
            all_[i++] = {member, static_cast<std::uint32_t>(random() % crowd_clips)};
        }
    }

    std::span<const Switch> next() { return std::span{all_}.subspan(tick_++ % ticks * each_tick_, each_tick_); }

private:
    static constexpr std::size_t ticks = 1000;
    std::size_t each_tick_;
    std::vector<Switch> all_;
    std::size_t tick_ = 0;
};

class KineoMixedCrowd : public KineoCrowd {
public:
    explicit KineoMixedCrowd(const std::vector<CrowdMember>& crowd)
        : KineoCrowd{crowd, mixed_asset()}, switches_{crowd.size()} {}

    void tick() {
        sprites_.clear();
        clips_.clear();
        for (const auto [member, clip] : switches_.next()) {
            sprites_.push_back(id(member));
            clips_.push_back(ClipId{clip});
        }
        world().play_clips(sprites_, clips_);
        KineoCrowd::tick();
    }
    [[nodiscard]] std::size_t events() { return world().events().size(); }

private:
    static Asset mixed_asset() {
        AssetBuilder builder = AssetBuilder::from(crowd_asset());
        for (std::uint32_t clip = 0; clip < crowd_clips; ++clip) {
            ClipDraft& draft = builder.clips[clip];
            draft.loop = follower(clip) == clip;
            if (!draft.loop) draft.next = std::to_string(follower(clip));
            for (std::uint32_t frame = 0; frame < crowd_frames; ++frame) {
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

class PlainMixedCrowd {
public:
    explicit PlainMixedCrowd(const std::vector<CrowdMember>& crowd) : switches_{crowd.size()} {
        for (std::uint32_t clip = 0; clip < crowd_clips; ++clip) {
            clips_.push_back({{clip * crowd_frames, crowd_frames}, follower(clip)});
            for (std::uint32_t frame = 0; frame < crowd_frames; ++frame) {
                frames_.push_back({mixed_seconds(clip, frame), has_event(clip, frame) ? "step" : nullptr});
            }
        }
        for (const CrowdMember& member : crowd) {
            sprites_.push_back({member.clip, 0, member.phase, mixed_seconds(member.clip, 0), member.speed});
        }
        advance(0);
    }

    void tick() {
        events_.clear();
        for (const auto [member, clip] : switches_.next()) {
            if (sprites_[member].clip == clip) continue;
            sprites_[member].time = 0;
            start(member, clip);
        }
        advance(crowd_dt);
    }
    [[nodiscard]] std::uint32_t frame(std::size_t member) const { return sprites_[member].frame; }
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
        std::uint32_t follower;
    };
    struct PlainFrame {
        float length;
        const char* event;
    };
    struct PlainEvent {
        std::size_t member;
        const char* name;
    };

    void enter(std::size_t member, std::uint32_t frame) {
        Sprite& sprite = sprites_[member];
        const PlainFrame& entered = frames_[clips_[sprite.clip].frames.first + frame];
        sprite.frame = frame;
        sprite.length = entered.length;
        if (entered.event != nullptr) events_.push_back({member, entered.event});
    }

    void start(std::size_t member, std::uint32_t clip) {
        sprites_[member].clip = clip;
        events_.push_back({member, "changed"});
        enter(member, 0);
    }

    void advance(float dt) {
        for (Sprite& sprite : sprites_) {
            sprite.time += dt * sprite.speed;
            while (sprite.time >= sprite.length) {
                const auto member = static_cast<std::size_t>(&sprite - sprites_.data());
                const PlainClip& clip = clips_[sprite.clip];
                sprite.time -= sprite.length;
                const std::uint32_t next = sprite.frame + 1 == clip.frames.count ? 0 : sprite.frame + 1;
                if (clip.follower != sprite.clip && next == 0) {
                    events_.push_back({member, "finished"});
                    start(member, clip.follower);
                } else {
                    enter(member, next);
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
