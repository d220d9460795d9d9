#pragma once

#include "kineo/world/world.hpp"
#include "skeleton/puppet.hpp"
#include "support/assets.hpp"

namespace kineo::test {

/// The puppet and its clips, with things to see and to hit. Its hand is a 10 by 10 picture about the origin of the bone
/// "arm", and its body a triangle with legs of 40 down and right from the root. On the root are also the box "hurt",
/// 8 by 8 about it, and the point "grip", 5 below it, which the clip Drop hides.
inline Puppet knight_parts() {
    Puppet puppet;
    SkeletonBuilder& s = puppet.skeleton;
    s.bones[1].setup = {.x = 100};
    for (AttachmentPicture& picture : s.pictures) picture.corners = Affine{} * Rect{-5, -5, 10, 10};
    for (Vec2& corner : s.positions) corner = corner * 40;

    std::vector<SetEntry> entries{s.set_entries.begin(), s.set_entries.begin() + 3};
    const auto add = [&](std::string_view name, const Attachment& attachment) {
        const SlotId slot = s.add("slot", Slot{.bone = puppet.root});
        s.slots.back().placeholder = s.add(name, Placeholder{.slot = slot});
        entries.push_back({s.slots.back().placeholder, s.add(name, attachment)});
        return slot;
    };
    add("hurt", {.kind = AttachmentKind::box,
                 .vertices = {.positions = SkeletonBuilder::append(s.positions, Affine{} * Rect{-4, -4, 8, 8})}});
    const SlotId grip = add("grip", {.kind = AttachmentKind::point, .position = {0, 5}, .rotation = 90 * degree});
    s.sets[0].entries = SkeletonBuilder::append(s.set_entries, entries);

    puppet.with_clips();
    s.add_timeline(Channel::placeholder, grip, {{.item = static_cast<std::uint32_t>(PlaceholderId::none)}});
    puppet.end_clip("Drop", 1s);
    for (ClipDraft& clip : puppet.builder.clips) clip.box = Rect{0, 0, 200, 40};
    return puppet;
}

inline Asset knight() { return knight_parts().build(); }
inline Asset stiff_knight() { return knight_parts().without_physics().build(); }

/// The bones of a sprite, which has a skeleton.
inline std::vector<Affine> bones_of(const World& world, SpriteId id) { return world.placed(id).skeleton()->world; }

}  // namespace kineo::test
