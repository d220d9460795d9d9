#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "formats/dragonbones/file.hpp"

// An asset has one skeleton, so the chosen armature and a copy of each that it shows are laid end to end in it.
namespace kineo::detail::dragonbones {

/// One copy of an armature, and where its parts are in the skeleton.
struct Instance {
    const Armature* armature = nullptr;
    NestedId id = NestedId::none;
    std::string prefix{};       ///< Of its bones', slots' and constraints' names.
    std::string clip_prefix{};  ///< The same, but different for each instance of one slot.
    Blend blend = Blend::normal;
    std::uint32_t first_clip = 0;
    std::uint32_t first_bone = 0;
    std::uint32_t first_slot = 0;
    std::uint32_t first_constraint = 0;
    std::vector<Range> placeholders{};                   ///< For each slot: one for each index that it can show.
    std::vector<AttachmentId> attachments{};             ///< For each display; `none` if its skin cannot be worn.
    std::vector<std::vector<const Instance*>> hosted{};  ///< For each slot.

    [[nodiscard]] BoneId bone(std::uint32_t i) const { return BoneId{first_bone + armature->bones[i].place}; }
    [[nodiscard]] SlotId slot(std::uint32_t i) const { return SlotId{first_slot + i}; }
    [[nodiscard]] ConstraintId ik(std::uint32_t i) const {
        return ConstraintId{first_constraint + armature->iks[i].place};
    }
    [[nodiscard]] ClipId clip(std::uint32_t i) const { return i == absent ? ClipId::none : ClipId{first_clip + i}; }
    /// An index past the end shows the last display.
    [[nodiscard]] PlaceholderId placeholder(std::uint32_t slot_index, int display_index) const {
        const Range all = placeholders[slot_index];
        if (display_index < 0 || all.count == 0) return PlaceholderId::none;
        return PlaceholderId{all.first + std::min(static_cast<std::uint32_t>(display_index), all.count - 1)};
    }
};

/// Adds everything but the clips. The chosen armature is the first instance. No armature may contain itself.
[[nodiscard]] std::deque<Instance> add_instances(std::span<const Armature> armatures, const Armature& chosen,
                                                 SkeletonBuilder& skeleton, ReadContext& context);
/// Call it for each instance in turn.
void add_clips(const Instance& instance, SkeletonBuilder& skeleton, ReadContext& context);

}  // namespace kineo::detail::dragonbones
