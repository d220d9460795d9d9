#include "capi/objects.hpp"
#include "exports.hpp"

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_web_clip_name(kineo_world world, kineo_sprite sprite, uint32_t clip, const char** name) {
    return with_sprite(world, sprite, [&](const World& owner, SpriteId id) {
        const std::span<const Clip> clips = owner.asset(id).clips();
        if (clip >= clips.size()) reject_argument("clip", "is past the asset's last");
        required(name, "name") = clips[clip].name.c_str();
    });
}
