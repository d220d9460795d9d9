#include "kineo/skeleton/blend.hpp"

#include <cmath>

#include "model/asset_data.hpp"
#include "model/channels.hpp"
#include "skeleton/mixing.hpp"

namespace kineo {
namespace {

template <auto mix = detail::mix_number>
void mix_each(std::span<float> values, std::span<const float> others, float weight) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = mix(values[i], others[i], weight);
}

void blend_bones(BoneColumns& bones, const BoneColumns& others, float weight) {
    for (const Channel channel : {Channel::x, Channel::y, Channel::shear_x, Channel::shear_y}) {
        mix_each(bones.column(channel), others.column(channel), weight);
    }
    for (const Channel channel : {Channel::scale_x, Channel::scale_y}) {
        mix_each<detail::mix_scale>(bones.column(channel), others.column(channel), weight);
    }
    mix_each<detail::mix_rotation>(bones.column(Channel::rotation), others.column(Channel::rotation), weight);
}

void blend_constraint(ConstraintValues& values, ConstraintValues other, float weight) {
    for (const auto number : detail::constraint_numbers) {
        other.*number = detail::mix_number(values.*number, other.*number, weight);
    }
    values = other;
}

void blend_attachments(LocalPose& pose, const LocalPose& other, float weight) {
    for (float& offset : pose.offsets) offset *= 1 - weight;
    for (const AttachmentId id : pose.keyed_attachments) pose.attachment_values[detail::index(id)].mode.reset();
    for (const AttachmentId id : other.keyed_attachments) {
        const AttachmentValues& theirs = other.attachment_values[detail::index(id)];
        if (theirs.mode) {
            AttachmentValues& values = detail::keyed_values(pose, id);
            values.mode = theirs.mode;
            values.step = theirs.step;
        }
        if (theirs.deform.count == 0) continue;
        const std::span<float> offsets = detail::keyed_deform(pose, id);
        for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] += other.offsets[theirs.deform.first + i] * weight;
    }
}

}  // namespace

void blend(LocalPose& pose, const LocalPose& other, float weight) {
    if (!pose.asset || pose.asset != other.asset || &pose == &other || !std::isfinite(weight)) return;
    blend_bones(pose.bones, other.bones, weight);
    for (std::size_t i = 0; i < pose.colors.size(); ++i) {
        mix_each(pose.colors[i].light, other.colors[i].light, weight);
        mix_each(pose.colors[i].dark, other.colors[i].dark, weight);
        mix_each(pose.colors[i].add, other.colors[i].add, weight);
    }
    for (std::size_t i = 0; i < pose.constraints.size(); ++i) {
        blend_constraint(pose.constraints[i], other.constraints[i], weight);
    }
    blend_attachments(pose, other, weight);
    pose.inherit = other.inherit;
    pose.attachments = other.attachments;
    pose.draw_order = other.draw_order;
}

}  // namespace kineo
