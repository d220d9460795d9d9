#include "kineo/skeleton/local_pose.hpp"

#include <algorithm>
#include <utility>

#include "kineo/skeleton/blend.hpp"
#include "model/skeleton_data.hpp"
#include "skeleton/clip_table.hpp"
#include "skeleton/mixing.hpp"

namespace kineo {
namespace {

using detail::index;
using detail::slice;

/// Until `settle_outfit`, the active bones and constraints are only those that a set lists.
void add_to_outfit(Outfit& outfit, const Skeleton& skeleton, AttachmentSetId id) {
    if (index(id) >= skeleton.sets.size()) return;
    const AttachmentSet& set = skeleton[id];
    for (const SetEntry& entry : slice(skeleton.set_entries, set.entries)) {
        outfit.attachments[index(entry.placeholder)] = entry.attachment;
    }
    for (const BoneId bone : slice(skeleton.bone_lists, set.bones)) outfit.active_bones[index(bone)] = 1;
    for (const ConstraintId constraint : slice(skeleton.constraint_lists, set.constraints)) {
        outfit.active_constraints[index(constraint)] = 1;
    }
}

void settle_outfit(Outfit& outfit, const Skeleton& skeleton) {
    for (std::size_t i = skeleton.bones.size(); i-- > 0;) {
        const Bone& bone = skeleton.bones[i];
        if (outfit.active_bones[i] != 0 && bone.parent != BoneId::none) outfit.active_bones[index(bone.parent)] = 1;
        if (!bone.needs_set) outfit.active_bones[i] = 1;
    }
    for (std::size_t i = 0; i < skeleton.constraints.size(); ++i) {
        const Constraint& constraint = skeleton.constraints[i];
        if (!constraint.needs_set) outfit.active_constraints[i] = 1;
        if (constraint.target != BoneId::none) {
            outfit.active_constraints[i] &= outfit.active_bones[index(constraint.target)];
        }
    }
}

void make_outfit(Outfit& outfit, const Skeleton& skeleton, std::span<const AttachmentSetId> sets) {
    if (!std::ranges::equal(outfit.sets, sets)) outfit.sets.assign(sets.begin(), sets.end());
    outfit.attachments.assign(skeleton.placeholders.size(), AttachmentId::none);
    outfit.active_bones.assign(skeleton.bones.size(), 0);
    outfit.active_constraints.assign(skeleton.constraints.size(), 0);
    add_to_outfit(outfit, skeleton, skeleton.default_set);
    for (const AttachmentSetId set : sets) add_to_outfit(outfit, skeleton, set);
    settle_outfit(outfit, skeleton);
}

std::uint64_t sequence_picture(SequenceMode mode, std::uint64_t step, std::uint64_t count) {
    const std::uint64_t last = count - 1;
    const auto bounce = [last](std::uint64_t k) { return std::min(k % (2 * last), 2 * last - k % (2 * last)); };
    if (last == 0) return 0;
    switch (mode) {
        case SequenceMode::hold:
        case SequenceMode::once: return std::min(step, last);
        case SequenceMode::loop: return step % count;
        case SequenceMode::ping_pong: return bounce(step);
        case SequenceMode::once_reverse: return last - std::min(step, last);
        case SequenceMode::loop_reverse: return last - step % count;
        case SequenceMode::ping_pong_reverse: return bounce(step + last);
    }
    return 0;
}

}  // namespace

BoneColumns::BoneColumns(std::span<const Bone> bones)
    : values_(channels * padded(bones.size())), stride_{padded(bones.size())} {
    for (std::uint32_t i = 0; i < stride_; ++i) set(BoneId{i}, i < bones.size() ? bones[i].setup : BoneTransform{});
}

std::span<const float> LocalPose::deform(AttachmentId attachment) const {
    if (offsets.empty()) return {};
    Range range = attachment_values[index(attachment)].deform;
    const AttachmentId follows = (*asset.skeleton())[attachment].follows;
    if (range.count == 0 && follows != AttachmentId::none) range = attachment_values[index(follows)].deform;
    return slice(offsets, range);
}

const AttachmentPicture& LocalPose::picture(AttachmentId attachment) const {
    const Skeleton& skeleton = *detail::AssetData::of(asset).skeleton;
    const Attachment& shown = skeleton[attachment];
    if (shown.pictures.count == 1) return skeleton.pictures[shown.pictures.first];

    const AttachmentValues* values = &attachment_values[index(attachment)];
    if (!values->mode && shown.follows != AttachmentId::none) values = &attachment_values[index(shown.follows)];
    const std::optional<SequenceMode> mode = values->mode;
    const std::uint64_t step = mode ? values->step : shown.setup_picture;
    const std::uint64_t within = sequence_picture(mode.value_or(SequenceMode::hold), step, shown.pictures.count);
    return skeleton.pictures[shown.pictures.first + static_cast<std::uint32_t>(within)];
}

AttachmentValues& detail::keyed_values(LocalPose& pose, AttachmentId attachment) {
    AttachmentValues& values = pose.attachment_values[index(attachment)];
    if (!std::exchange(values.keyed, true)) pose.keyed_attachments.push_back(attachment);
    return values;
}

std::span<float> detail::keyed_deform(LocalPose& pose, AttachmentId attachment) {
    Range& deform = keyed_values(pose, attachment).deform;
    if (deform.count == 0) {
        deform = {static_cast<std::uint32_t>(pose.offsets.size()),
                  (*pose.asset.skeleton())[attachment].vertices.deform_size()};
        pose.offsets.resize(deform.end());
    }
    return std::span{pose.offsets}.subspan(deform.first, deform.count);
}

void set_to_setup(LocalPose& pose, const Asset& asset, std::span<const AttachmentSetId> sets) {
    const detail::AssetData& data = detail::AssetData::of(asset);
    if (!data.skeleton) {
        pose = {};
        return;
    }
    const Skeleton& skeleton = *data.skeleton;
    for (const AttachmentId keyed : pose.keyed_attachments) pose.attachment_values[index(keyed)] = {};
    pose.keyed_attachments.clear();
    pose.offsets.clear();
    if (pose.asset != asset || !std::ranges::equal(pose.outfit.sets, sets)) {
        pose.asset = asset;
        make_outfit(pose.outfit, skeleton, sets);
        pose.attachments.resize(skeleton.slots.size());
        pose.attachment_values.resize(skeleton.attachments.size());
    }

    const LocalPose& setup = detail::BlendTables::of(data).setup();
    pose.bones = setup.bones;
    pose.inherit = setup.inherit;
    pose.colors = setup.colors;
    pose.draw_order = setup.draw_order;
    pose.constraints = setup.constraints;
    for (std::size_t i = 0; i < skeleton.slots.size(); ++i) {
        pose.attachments[i] = detail::worn_attachment(pose.outfit, skeleton.slots[i].placeholder);
    }
}

}  // namespace kineo
