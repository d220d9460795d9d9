#include <bit>
#include <cmath>

#include "capi/objects.hpp"

using namespace kineo;
using namespace kineo::capi;

namespace {

kineo_status not_a_skeleton() { return fail(KINEO_REFUSED, "the sprite is not a skeleton"); }

/// `edit` returns a status. It must not throw, so its arguments are checked before it.
template <class Edit>
kineo_status edit_player(World& owner, SpriteId id, Edit edit) {
    kineo_status status = KINEO_OK;
    if (owner.edit_skeleton(id, [&](SkeletonPlayer& player) { status = edit(player); })) return status;
    return not_a_skeleton();
}

/// `edit` returns false if nothing has that name.
template <class Edit>
kineo_status edit_named(kineo_world world, kineo_sprite sprite, const char* what, const char* name, Edit edit) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) {
        required(name, what);
        return edit_player(owner, id, [&](SkeletonPlayer& player) -> kineo_status {
            return edit(player) ? KINEO_OK : not_found(what, name);
        });
    });
}

template <class Edit>
kineo_status edit_track(kineo_world world, kineo_sprite sprite, std::uint32_t track, Edit edit) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) {
        if (track >= SkeletonPlayer::max_tracks) reject_argument("track", "is over 31");
        return edit_player(owner, id, [&](SkeletonPlayer& player) {
            edit(player);
            return KINEO_OK;
        });
    });
}

kineo_status not_finite() {
    return guard([] { reject_argument("a number", "is not finite"); });
}

}  // namespace

kineo_status kineo_skeleton_clear_track(kineo_world world, kineo_sprite sprite, uint32_t track, double fade) {
    return edit_track(world, sprite, track, [&](SkeletonPlayer& player) { player.clear(track, fade); });
}

kineo_status kineo_skeleton_mix_track(kineo_world world, kineo_sprite sprite, uint32_t track, float weight,
                                      kineo_bool additive) {
    return edit_track(world, sprite, track, [&](SkeletonPlayer& player) {
        player.set_weight(track, weight);
        player.set_mode(track, additive != 0 ? LayerMode::add : LayerMode::replace);
    });
}

kineo_status kineo_skeleton_wear(kineo_world world, kineo_sprite sprite, const char* const* sets, size_t count) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) {
        std::vector<std::string_view> names;
        std::string joined;
        for (const char* set : array(sets, count, "sets")) {
            joined.append(names.empty() ? "" : "\" or no \"").append(text(set, "a set"));
            names.emplace_back(set);
        }
        return edit_player(owner, id, [&](SkeletonPlayer& player) -> kineo_status {
            return player.wear(names) ? KINEO_OK : not_found("set", joined);
        });
    });
}

kineo_status kineo_skeleton_set_attachment(kineo_world world, kineo_sprite sprite, const char* slot,
                                           const char* attachment) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) {
        required(slot, "slot");
        return edit_player(owner, id, [&](SkeletonPlayer& player) -> kineo_status {
            if (attachment == nullptr) return player.reset_attachment(slot) ? KINEO_OK : not_found("slot", slot);
            if (player.set_attachment(slot, attachment)) return KINEO_OK;
            return not_found(std::string{"attachment \""}.append(attachment).append("\" in a slot"), slot);
        });
    });
}

kineo_status kineo_skeleton_move_bone(kineo_world world, kineo_sprite sprite, const char* bone, float x, float y) {
    if (!std::isfinite(x) || !std::isfinite(y)) return not_finite();
    return edit_named(world, sprite, "bone", bone,
                      [&](SkeletonPlayer& player) { return player.set_bone_position(bone, {x, y}); });
}

kineo_status kineo_skeleton_aim_bone(kineo_world world, kineo_sprite sprite, const char* bone, float x, float y,
                                     float weight) {
    if (!std::isfinite(x) || !std::isfinite(y) || !std::isfinite(weight)) return not_finite();
    return edit_named(world, sprite, "bone", bone,
                      [&](SkeletonPlayer& player) { return player.set_bone_aim(bone, {x, y}, weight); });
}

kineo_status kineo_skeleton_reset_bone(kineo_world world, kineo_sprite sprite, const char* bone) {
    return edit_named(world, sprite, "bone", bone, [&](SkeletonPlayer& player) { return player.reset_bone(bone); });
}

kineo_status kineo_skeleton_set_root_bone(kineo_world world, kineo_sprite sprite, const char* bone) {
    return edit_named(world, sprite, "bone", bone, [&](SkeletonPlayer& player) { return player.set_root_bone(bone); });
}

kineo_status kineo_skeleton_take_root_motion(kineo_world world, kineo_sprite sprite, kineo_vec2* motion) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) -> kineo_status {
        kineo_vec2& result = output(motion, "motion");
        if (owner.skeleton(id) == nullptr) return not_a_skeleton();
        result = std::bit_cast<kineo_vec2>(owner.take_root_motion(id, object<WorldObject>(world).y_axis));
        return KINEO_OK;
    });
}

kineo_status kineo_skeleton_reset_physics(kineo_world world, kineo_sprite sprite) {
    return edit_track(world, sprite, 0, [](SkeletonPlayer& player) { player.reset_physics(); });
}
