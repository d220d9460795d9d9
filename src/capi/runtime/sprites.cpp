#include <bit>

#include "capi/objects.hpp"

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_sprite_play(kineo_world world, kineo_sprite sprite, const char* clip,
                               const kineo_play_options* options) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) -> kineo_status {
        const std::string_view name = text(clip, "clip");
        const PlayRequest request{options};
        const bool queues = request.has(KINEO_PLAY_QUEUE);
        bool started = false;
        if (owner.skeleton(id) != nullptr) {
            const TrackOptions track = request.for_skeleton();
            owner.edit_skeleton(id, [&](SkeletonPlayer& player) {
                started = queues ? player.queue(name, track) : player.play(name, track);
            });
        } else {
            const PlayOptions flipbook = request.for_flipbook();
            started = queues ? owner.queue(id, name) : owner.play(id, name, flipbook);
        }
        return started ? KINEO_OK : play_failure(owner.asset(id), name);
    });
}

kineo_status kineo_sprite_set_paused(kineo_world world, kineo_sprite sprite, kineo_bool paused) {
    return with_sprite(world, sprite,
                       [&](World& owner, SpriteId id) { paused != 0 ? owner.pause(id) : owner.resume(id); });
}

kineo_status kineo_sprite_get_playback(kineo_world world, kineo_sprite sprite, kineo_playback* playback) {
    return with_sprite(world, sprite, [&](const World& owner, SpriteId id) {
        const SkeletonPlayer* skeleton = owner.skeleton(id);
        write_sized(playback, "playback",
                    skeleton != nullptr ? playback_of(*skeleton) : playback_of(owner.player(id).value_or(Player{})));
    });
}

kineo_status kineo_sprite_set_speed(kineo_world world, kineo_sprite sprite, double speed) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) { owner.set_speed(id, speed); });
}

kineo_status kineo_sprite_seek(kineo_world world, kineo_sprite sprite, double time) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) { owner.seek(id, time); });
}

kineo_status kineo_sprite_opt_in(kineo_world world, kineo_sprite sprite, kineo_bool frame_changed, kineo_bool cycled) {
    return with_sprite(world, sprite,
                       [&](World& owner, SpriteId id) { owner.opt_in(id, {frame_changed != 0, cycled != 0}); });
}

kineo_status kineo_sprite_freeze(kineo_world world, kineo_sprite sprite, double duration) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) { owner.freeze(id, duration); });
}

kineo_status kineo_sprite_set_user_data(kineo_world world, kineo_sprite sprite, uint64_t user_data) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) { owner.set_user_data(id, user_data); });
}

kineo_status kineo_sprite_set_position(kineo_world world, kineo_sprite sprite, float x, float y) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) { owner.set_position(id, {x, y}); });
}

kineo_status kineo_sprite_set_flips(kineo_world world, kineo_sprite sprite, kineo_bool x, kineo_bool y) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) { owner.set_flips(id, x != 0, y != 0); });
}

kineo_status kineo_sprite_set_visible(kineo_world world, kineo_sprite sprite, kineo_bool visible) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) { owner.set_visible(id, visible != 0); });
}

kineo_status kineo_sprite_set_placement(kineo_world world, kineo_sprite sprite, const kineo_placement* placement) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) {
        owner.set_placement(id, to_placement(placement, owner.placement(id).value_or(Placement{})));
    });
}

kineo_status kineo_sprite_get_placement(kineo_world world, kineo_sprite sprite, kineo_placement* placement) {
    return with_sprite(world, sprite, [&](const World& owner, SpriteId id) {
        const Placement at = owner.placement(id).value_or(Placement{});
        write_sized(placement, "placement",
                    {0, std::bit_cast<kineo_vec2>(at.position), at.rotation, std::bit_cast<kineo_vec2>(at.scale),
                     std::bit_cast<kineo_color>(at.tint), at.flip_x, at.flip_y});
    });
}

kineo_status kineo_sprite_set_paint(kineo_world world, kineo_sprite sprite, const kineo_color_transform* color,
                                    kineo_blend blend) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) {
        owner.set_paint(id, {color != nullptr ? std::bit_cast<ColorTransform>(*color) : ColorTransform{},
                             enumerator(blend, Blend::alpha, "blend")});
    });
}

kineo_status kineo_sprite_set_palette(kineo_world world, kineo_sprite sprite, const kineo_color_swap* swaps,
                                      size_t count) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) {
        owner.set_skin(id, count > 0 ? Skin{Palette{viewed_as<Palette::Swap>(array(swaps, count, "swaps"))}} : Skin{});
    });
}

kineo_status kineo_sprite_attach(kineo_world world, kineo_sprite sprite, kineo_sprite parent, const char* point) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) -> kineo_status {
        if (parent == 0) {
            owner.detach(id, object<WorldObject>(world).y_axis);
            return KINEO_OK;
        }
        if (!owner.contains(to_id(parent))) return fail(KINEO_BAD_HANDLE, "the parent is not in the world");
        AttachOptions options;
        if (point != nullptr) options.point = point;
        if (owner.attach(id, to_id(parent), options)) return KINEO_OK;
        return fail(KINEO_REFUSED, "a sprite cannot be attached to itself, or to what is attached to it");
    });
}
