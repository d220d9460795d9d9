#include "skeleton/solve/nested.hpp"

#include <algorithm>

#include "model/skeleton_data.hpp"

namespace kineo::detail::solving {
namespace {

void tint_by_host(SlotColors& colors, const SlotColors& host) {
    for (std::size_t i = 0; i < colors.light.size(); ++i) {
        colors.light[i] *= host.light[i];
        colors.add[i] = std::clamp(colors.add[i] * host.light[i] + host.add[i], -1.F, 1.F);
    }
    for (std::size_t i = 0; i < colors.dark.size(); ++i) colors.dark[i] *= host.light[i];
}

struct NestedPlacer {
    SkeletonPose& pose;
    LocalPose& shown;
    const Skeleton& skeleton;

    void add_slots(NestedId owner, Range slots) const {
        for (const SlotId slot : slice(shown.reordered, slots)) {
            shown.draw_order.push_back(slot);
            const AttachmentId attachment = pose.attachment(slot);
            const NestedId id = attachment == AttachmentId::none ? NestedId::none : skeleton[attachment].nested;
            if (id == NestedId::none || skeleton[id].host != slot || skeleton[id].parent != owner) continue;
            place(skeleton[id]);
            add_slots(id, skeleton[id].slots);
        }
    }

    void place(const NestedSkeleton& nested) const {
        const Affine matrix = pose.world[index(skeleton[nested.host].bone)] * nested.matrix;
        for (std::uint32_t bone = nested.bones.first; bone < nested.bones.end(); ++bone) {
            pose.world[bone] = matrix * pose.world[bone];
            shown.outfit.active_bones[bone] = pose.local.outfit.active_bones[bone];
        }
        for (std::uint32_t slot = nested.slots.first; slot < nested.slots.end(); ++slot) {
            tint_by_host(shown.colors[slot], shown.colors[index(nested.host)]);
        }
    }
};

}  // namespace

void place_nested(SkeletonPose& pose, const Skeleton& skeleton) {
    LocalPose& shown = pose.memory.working;
    std::vector<std::uint8_t>& active = shown.outfit.active_bones;
    const std::uint32_t first_bone = skeleton.nested.front().bones.first;
    std::fill(active.begin() + first_bone, active.end(), 0);
    shown.reordered = shown.draw_order;
    shown.draw_order.clear();
    NestedPlacer{pose, shown, skeleton}.add_slots(NestedId::none, {0, skeleton.nested.front().slots.first});
    for (std::size_t bone = first_bone; bone < active.size(); ++bone) {
        if (active[bone] == 0) pose.world[bone] = {0, 0, 0, 0, 0, 0};
    }
}

}  // namespace kineo::detail::solving
