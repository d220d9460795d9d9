#pragma once

#include <bit>
#include <numeric>

#include "kineo/draw/draw_list.hpp"
#include "scene.hpp"

namespace kineo::bench::game {

/// What a good programmer would write for one scene alone, without kineo. The anchor is baked into the frames, a
/// replaced actor takes the old one's struct, and added colour is four bytes a quad.
template <Scene Features>
class PlainGame {
public:
    explicit PlainGame(std::size_t count) : script_{count} {
        for (std::uint32_t asset = 0; asset < asset_count; ++asset) {
            for (std::uint32_t clip = 0; clip < clips_in_asset; ++clip) add_clip(asset, clip);
        }
        for (const Actor& actor : script_.actors()) sprites_.push_back(start(actor, actor.clip, actor.phase));
        for (std::uint32_t i = 0; Features.children && i < count; ++i) {
            if (!script_.actors()[i].has_child) continue;
            sprites_[i].child = static_cast<std::uint32_t>(sprites_.size());
            sprites_.push_back(start_child(i));
            parents_.push_back(i);
        }
        advance(0);
        by_age_.resize(keeps_order ? count : 0);
        std::iota(by_age_.begin(), by_age_.end(), 0U);
        is_new_.resize(by_age_.size());
        vertices_.resize(4 * sprites_.size());
        added_colors_.resize(Features.flashing ? sprites_.size() : 0);
        for (std::vector<Item>& items : items_) items.resize(Features.sorted ? count : 0);
    }

    void play_frame() {
        script_.tick();
        if constexpr (Features.switching) switch_clips();
        if constexpr (Features.churn) respawn();
        set_positions();
        advance(tick_seconds);
        draw();
    }
    [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }
    [[nodiscard]] std::span<const Color> added_colors() const { return added_colors_; }

private:
    /// A new actor is drawn in front of the others, unless all are sorted anyway.
    static constexpr bool keeps_order = Features.churn && !Features.sorted;

    struct Frame {
        Vec2 low, high, uv_low, uv_high;
    };
    struct Timing {
        float seconds;
        std::uint16_t next;
    };
    struct Sprite {
        Vec2 position;
        float time_left;
        std::uint16_t frame;
        std::int8_t facing;
        bool flashes;
        std::uint32_t child;  ///< 0 if it has none.
    };
    struct Item {
        std::uint32_t key, sprite;
    };

    void add_clip(std::uint32_t asset, std::uint32_t clip) {
        const Vec2 size = untrimmed_size(asset);
        const Vec2 anchor = Features.anchored ? Vec2{size.x / 2, size.y} : Vec2{};
        const auto uv = [](float x, float y) { return Vec2{x / sheet_size.width, y / sheet_size.height}; };
        for (std::uint32_t frame = 0; frame < frames_in_clip; ++frame) {
            const auto [region, offset, seconds] = cell(asset, clip, frame);
            frames_.push_back({offset - anchor, offset - anchor + Vec2{region.width, region.height},
                               uv(region.x, region.y), uv(region.right(), region.bottom())});
            timings_.push_back(
                {seconds, static_cast<std::uint16_t>(first_frame(asset, clip) + (frame + 1) % frames_in_clip)});
        }
    }

    static std::uint16_t first_frame(std::uint32_t asset, std::uint32_t clip) {
        return static_cast<std::uint16_t>((asset * clips_in_asset + clip) * frames_in_clip);
    }

    [[nodiscard]] Sprite start(const Actor& actor, std::uint32_t clip, float phase) const {
        const std::uint16_t frame = first_frame(actor.asset, clip);
        return {
            {}, timings_[frame].seconds - phase, frame, static_cast<std::int8_t>(actor.flipped ? -1 : 1), actor.flashes,
            0};
    }

    [[nodiscard]] Sprite start_child(std::uint32_t parent) const {
        Sprite child = start(script_.actors()[parent], 0, 0);
        child.flashes = false;
        return child;
    }

    void switch_clips() {
        for (const auto [actor, clip] : script_.switches()) {
            Sprite& sprite = sprites_[actor];
            const std::uint16_t frame = first_frame(sprite.frame / (clips_in_asset * frames_in_clip), clip);
            if (frame / frames_in_clip == sprite.frame / frames_in_clip) continue;
            sprite.frame = frame;
            sprite.time_left = timings_[frame].seconds;
        }
    }

    void respawn() {
        for (const auto [actor, clip] : script_.respawns()) {
            const std::uint32_t child = sprites_[actor].child;
            sprites_[actor] = start(script_.actors()[actor], clip, 0);
            sprites_[actor].child = child;
            if (child != 0) sprites_[child] = start_child(actor);
            if constexpr (keeps_order) is_new_[actor] = 1;
        }
        if constexpr (keeps_order) {
            std::uint32_t* kept = by_age_.data();
            for (const std::uint32_t actor : by_age_) {
                *kept = actor;
                kept += 1 - is_new_[actor];
            }
            for (const Change change : script_.respawns()) is_new_[*kept++ = change.actor] = 0;
        }
    }

    void set_positions() {
        Sprite* sprite = sprites_.data();
        for (const Vec2 position : script_.positions()) sprite++->position = position;
        for (const std::uint32_t i : parents_) {
            const Sprite& parent = sprites_[i];
            sprites_[parent.child].position = parent.position + Vec2{child_offset.x * parent.facing, child_offset.y};
        }
    }

    void advance(float dt) {
        for (Sprite& sprite : sprites_) {
            sprite.time_left -= dt;
            while (sprite.time_left <= 0) {
                sprite.frame = timings_[sprite.frame].next;
                sprite.time_left += timings_[sprite.frame].seconds;
            }
        }
    }

    /// Three passes of 11 bits.
    std::span<const Item> sorted_by_y() {
        std::array<std::array<std::uint32_t, 2048>, 3> starts{};
        std::span<Item> from = items_[0];
        std::span<Item> to = items_[1];
        for (std::uint32_t i = 0; i < from.size(); ++i) {
            const auto bits = std::bit_cast<std::int32_t>(sprites_[i].position.y);
            const auto key = static_cast<std::uint32_t>(bits ^ (bits >> 31 & 0x7FFF'FFFF)) ^ 0x8000'0000;
            from[i] = {key, i};
            ++starts[0][key & 2047];
            ++starts[1][key >> 11 & 2047];
            ++starts[2][key >> 22];
        }
        for (std::size_t pass = 0; pass < 3; ++pass) {
            std::exclusive_scan(starts[pass].begin(), starts[pass].end(), starts[pass].begin(), 0U);
            for (const Item item : from) to[starts[pass][item.key >> 11 * pass & 2047]++] = item;
            std::swap(from, to);
        }
        return from;
    }

    void draw() {
        const Sprite* const sprites = sprites_.data();
        const Frame* const frames = frames_.data();
        Vertex* out = vertices_.data();
        Color* added = added_colors_.data();
        const auto write = [&](const Sprite sprite) {
            const auto [low, high, uv_low, uv_high] = frames[sprite.frame];
            const float left = sprite.position.x + low.x * sprite.facing;
            const float right = sprite.position.x + high.x * sprite.facing;
            const float top = sprite.position.y + low.y;
            const float bottom = sprite.position.y + high.y;
            *out++ = {{left, top}, white, uv_low};
            *out++ = {{right, top}, white, {uv_high.x, uv_low.y}};
            *out++ = {{right, bottom}, white, uv_high};
            *out++ = {{left, bottom}, white, {uv_low.x, uv_high.y}};
            if constexpr (Features.flashing) *added++ = std::bit_cast<Color>(sprite.flashes ? 0xFFFF'FFFFU : 0U);
        };
        const auto write_actor = [&](std::size_t i) {
            write(sprites[i]);
            if (Features.children && sprites[i].child != 0) write(sprites[sprites[i].child]);
        };
        if constexpr (Features.sorted) {
            for (const Item item : sorted_by_y()) write_actor(item.sprite);
        } else if constexpr (keeps_order) {
            for (const std::uint32_t actor : by_age_) write_actor(actor);
        } else {
            for (std::size_t i = 0, count = script_.actors().size(); i < count; ++i) write_actor(i);
        }
    }

    Script script_;
    std::vector<Frame> frames_;
    std::vector<Timing> timings_;
    std::vector<Sprite> sprites_;  ///< The actors, then their children.
    std::vector<std::uint32_t> parents_;
    std::vector<std::uint32_t> by_age_;
    std::vector<std::uint8_t> is_new_;
    std::array<std::vector<Item>, 2> items_;
    std::vector<Vertex> vertices_;
    std::vector<Color> added_colors_;
};

}  // namespace kineo::bench::game
