#pragma once

#include <string>

#include "kineo/model/asset_builder.hpp"
#include "kineo/world/world.hpp"
#include "scene.hpp"

namespace kineo::bench::game {

inline constexpr Paint flash{{.add = {1, 1, 1, 0}}};

inline std::vector<Asset> make_assets() {
    std::vector<Asset> assets;
    for (std::uint32_t asset = 0; asset < asset_count; ++asset) {
        AssetBuilder builder;
        const TextureId sheet = builder.add_texture({"art/actors.png", sheet_size});
        const Vec2 size = untrimmed_size(asset);
        for (std::uint32_t clip = 0; clip < clips_in_asset; ++clip) {
            builder.clips.push_back({.name = std::to_string(clip), .box = Rect{0, 0, size.x, size.y}});
            for (std::uint32_t frame = 0; frame < frames_in_clip; ++frame) {
                const auto [region, offset, seconds] = cell(asset, clip, frame);
                builder.clips.back().frames.push_back(
                    {.duration = from_seconds(seconds),
                     .parts = {{builder.add_region(sheet, region), Affine::translation(offset)}},
                     .points = {{"hand", Affine::translation(offset)}}});
            }
        }
        assets.push_back(*builder.build());
    }
    return assets;
}

/// The scene in a `World`.
class WorldGame {
public:
    WorldGame(Scene scene, std::size_t count) : scene_{scene}, script_{count} {
        world.reserve(count);
        world.set_y_sort(scene.sorted);
        for (const Actor& actor : script_.actors()) {
            ids.push_back(spawn(actor, actor.clip));
            world.seek(ids.back(), actor.phase);
        }
    }

    void play_frame() {
        script_.tick();
        if (scene_.switching) switch_clips();
        if (scene_.churn) respawn();
        world.set_positions(ids, script_.positions());
        world.advance(tick_seconds);
        list.clear();
        world.draw(list, options);
    }
    [[nodiscard]] std::span<const Vertex> vertices() const { return list.vertices(); }

    std::vector<Asset> assets = make_assets();
    World world;
    std::vector<SpriteId> ids;
    DrawList list;
    DrawOptions options;

private:
    SpriteId spawn(const Actor& actor, std::uint32_t clip) {
        const Asset& asset = assets[actor.asset];
        const SpriteId id = world.add(asset, {.clip = ClipId{clip}, .flip_x = actor.flipped, .layout = layout_});
        if (scene_.flashing && actor.flashes) world.set_paint(id, flash);
        if (scene_.children && actor.has_child) {
            world.attach(world.add(asset, {.position = child_offset, .layout = layout_}), id);
        }
        return id;
    }

    void switch_clips() {
        changed_.clear();
        clips_.clear();
        for (const auto [actor, clip] : script_.switches()) {
            changed_.push_back(ids[actor]);
            clips_.push_back(ClipId{clip});
        }
        world.play_clips(changed_, clips_);
    }

    void respawn() {
        changed_.clear();
        spawned_.clear();
        for (const Change change : script_.respawns()) {
            changed_.push_back(ids[change.actor]);
            spawned_.push_back(script_.actors()[change.actor]);
        }
        world.remove_sprites(changed_);
        const Actor* next = spawned_.data();
        for (const auto [actor, clip] : script_.respawns()) ids[actor] = spawn(*next++, clip);
    }

    Scene scene_;
    Layout layout_ = scene_.anchored ? Layout{anchors::bottom_center} : Layout{};
    Script script_;
    std::vector<SpriteId> changed_;
    std::vector<Actor> spawned_;
    std::vector<ClipId> clips_;
};

/// The anchored scene, as a `Player` for each actor.
template <bool AddsPoses = false>
class PlayersGame {
public:
    explicit PlayersGame(std::size_t count) : script_{count} {
        const std::vector<Asset> assets = make_assets();
        for (const Actor& actor : script_.actors()) {
            Player& player = sprites_.emplace_back(Sprite{Player{assets[actor.asset]}, {}, actor.flipped}).player;
            player.play(ClipId{actor.clip});
            player.seek(actor.phase);
        }
    }

    void play_frame() {
        script_.tick();
        const Duration dt{tick_seconds};
        const Vec2* position = script_.positions().data();
        for (Sprite& sprite : sprites_) {
            sprite.position = *position++;
            sprite.player.advance(dt);
        }
        list_.clear();
        for (const Sprite& sprite : sprites_) {
            if constexpr (AddsPoses) {
                list_.add(sprite.player.pose(), sprite.placement());
            } else {
                list_.add(sprite.player, sprite.placement());
            }
        }
    }
    [[nodiscard]] std::span<const Vertex> vertices() const { return list_.vertices(); }

private:
    struct Sprite {
        Player player;
        Vec2 position;
        bool flipped;

        [[nodiscard]] Placement placement() const {
            return {.position = position, .flip_x = flipped, .layout = {anchors::bottom_center}};
        }
    };

    Script script_;
    std::vector<Sprite> sprites_;
    DrawList list_;
};

}  // namespace kineo::bench::game
