#include <algorithm>
#include <cmath>

#include "kineo/skeleton/skeleton_player.hpp"
#include "skeleton/skeleton_playback.hpp"

// What the game does to the bones of every pose, and to the springs.
namespace kineo {
namespace {

BoneId bone_named(const Asset& asset, std::string_view name) {
    return asset.skeleton() != nullptr ? asset.skeleton()->find_bone(name) : BoneId::none;
}

bool set_override(std::vector<detail::BoneOverride>& bones, const detail::BoneOverride& entry) {
    if (entry.bone == BoneId::none || !detail::has_finite_numbers(entry)) return false;
    const auto place = std::ranges::lower_bound(bones, entry, detail::acts_before);
    if (place != bones.end() && !detail::acts_before(entry, *place)) {
        *place = entry;
    } else {
        bones.insert(place, entry);
    }
    return true;
}

}  // namespace

bool SkeletonPlayer::set_bone_position(std::string_view bone, Vec2 position) {
    return set_override(state_.bones, {.bone = bone_named(asset_, bone), .target = position});
}

bool SkeletonPlayer::set_bone_aim(std::string_view bone, Vec2 target, float weight) {
    return set_override(state_.bones, {bone_named(asset_, bone), /*aims=*/true, target, weight});
}

bool SkeletonPlayer::reset_bone(std::string_view bone) {
    const BoneId id = bone_named(asset_, bone);
    std::erase_if(state_.bones, [id](const detail::BoneOverride& entry) { return entry.bone == id; });
    return id != BoneId::none;
}

void SkeletonPlayer::move_physics(Vec2 offset) {
    const Vec2 felt{offset.x * state_.movement_scale.x, offset.y * state_.movement_scale.y};
    if (std::isfinite(felt.x) && std::isfinite(felt.y)) state_.physics.move(felt);
}

void SkeletonPlayer::set_movement_scale(Vec2 scale) {
    state_.movement_scale = {std::isfinite(scale.x) ? scale.x : 0, std::isfinite(scale.y) ? scale.y : 0};
}

}  // namespace kineo
