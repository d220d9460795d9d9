#include <algorithm>
#include <array>

#include "formats/dragonbones/instance.hpp"

namespace kineo::detail::dragonbones {
namespace {

/// About the memory that a copy of the armature takes, without its clips and attachments.
std::size_t setup_bytes(const Instance& instance) {
    const Armature& armature = *instance.armature;
    const std::size_t item = sizeof(Slot) + instance.prefix.size();
    std::size_t bytes = armature.displays.size() * sizeof(AttachmentId);
    for (const FileBone& bone : armature.bones) bytes += item + bone.name.size();
    for (const FileSlot& slot : armature.slots) bytes += item + slot.name.size();
    for (const FileIk& ik : armature.iks) bytes += item + ik.name.size();
    return bytes;
}

AttachmentPicture picture_of(const Display& display) {
    if (display.region == nullptr) return {.missing = true};
    const auto& [packed, region, scale] = *display.region;
    AttachmentPicture picture{region, packed.kept_to_page()};
    if (display.kind == AttachmentKind::mesh) return picture;
    const Vec2 pivot{display.pivot.x * packed.whole_size.x, display.pivot.y * packed.whole_size.y};
    picture.corners =
        display.matrix * Affine::scaling({1 / scale, 1 / scale}) * Affine::translation(-pivot) * packed.kept;
    return picture;
}

class InstanceBuilder {
public:
    InstanceBuilder(std::span<const Armature> armatures, SkeletonBuilder& skeleton, ReadContext& context)
        : armatures_{armatures}, skeleton_{skeleton}, context_{context} {}

    std::deque<Instance> build(const Armature& chosen) && {
        instances_.push_back({&chosen});
        clips_ = count_of(chosen.clips);
        set_entries_.resize(chosen.skins.size());
        skeleton_.default_set = AttachmentSetId{chosen.default_skin};
        skeleton_.ik_settings.push_back({.in_world = true});
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
        for (std::size_t i = 0; i < instances_.size() && take_bytes(setup_bytes(instances_[i])); ++i) {
            add(instances_[i]);
        }
        for (std::size_t i = 0; i < chosen.skins.size(); ++i) {
            skeleton_.add(chosen.skins[i].name,
                          AttachmentSet{.entries = SkeletonBuilder::append(skeleton_.set_entries, set_entries_[i])});
        }
        return std::move(instances_);
    }

private:
    bool take_bytes(std::size_t bytes) { return dragonbones::take_bytes(context_, bytes); }

    void add(Instance& instance) {
        const Armature& armature = *instance.armature;
        instance.first_bone = count_of(skeleton_.bones);
        instance.first_slot = count_of(skeleton_.slots);
        instance.first_constraint = count_of(skeleton_.constraints);
        instance.placeholders.resize(armature.slots.size());
        instance.hosted.resize(armature.slots.size());
        instance.attachments.resize(armature.displays.size(), AttachmentId::none);
        add_bones(instance);
        add_constraints(instance);

        // A nested armature wears its default skin, which is part of the outermost one's.
        const bool is_nested = instance.id != NestedId::none;
        const std::span skins =
            is_nested ? std::span{armature.skins}.subspan(armature.default_skin, 1) : armature.skins;
        add_placeholders(instance, skins);
        add_slots(instance);
        for (std::uint32_t i = 0; i < skins.size(); ++i) {
            add_skin(instance, skins[i],
                     set_entries_[is_nested ? static_cast<std::uint32_t>(skeleton_.default_set) : i]);
        }
        if (!is_nested) return;
        NestedSkeleton& nested = skeleton_.nested[static_cast<std::uint32_t>(instance.id)];
        nested.bones = {instance.first_bone, count_of(armature.bones)};
        nested.slots = {instance.first_slot, count_of(armature.slots)};
    }

    void add_bones(const Instance& instance) {
        for (const std::uint32_t i : instance.armature->bone_order) {
            const FileBone& from = instance.armature->bones[i];
            Bone bone = from.bone;
            if (from.parent != absent) bone.parent = instance.bone(from.parent);
            skeleton_.add(instance.prefix + from.name, bone);
        }
        if (skeleton_.bones.empty()) skeleton_.add("root", Bone{});
    }

    void add_constraints(const Instance& instance) {
        for (const std::uint32_t i : instance.armature->ik_order) {
            const FileIk& ik = instance.armature->iks[i];
            std::vector bones{instance.bone(ik.upper)};
            if (ik.lower != absent) bones.push_back(instance.bone(ik.lower));
            skeleton_.add(instance.prefix + ik.name,
                          Constraint{.bones = SkeletonBuilder::append(skeleton_.bone_lists, bones),
                                     .target = instance.bone(ik.target),
                                     .setup = ik.setup});
        }
    }

    /// Each has the name of the display at its index: the default skin's, or else that of the first skin with one.
    void add_placeholders(Instance& instance, std::span<const Skin> skins) {
        const Armature& armature = *instance.armature;
        std::vector<std::vector<std::uint32_t>> namers(armature.slots.size());
        const auto name_from = [&](const Skin& skin) {
            for (const auto& [slot, list] : skin.lists) {
                namers[slot].resize(std::max(namers[slot].size(), list.size()), absent);
                for (std::size_t i = 0; i < list.size(); ++i) {
                    if (namers[slot][i] == absent) namers[slot][i] = list[i];
                }
            }
        };
        name_from(armature.skins[armature.default_skin]);
        std::ranges::for_each(skins, name_from);
        for (std::uint32_t slot = 0; slot < namers.size(); ++slot) {
            instance.placeholders[slot] = {count_of(skeleton_.placeholders), count_of(namers[slot])};
            for (const std::uint32_t display : namers[slot]) {
                const std::string_view name = display == absent ? std::string_view{} : armature.displays[display].name;
                skeleton_.add(name, Placeholder{.slot = instance.slot(slot)});
            }
        }
    }

    void add_slots(const Instance& instance) {
        for (std::uint32_t i = 0; const FileSlot& slot : instance.armature->slots) {
            skeleton_.add(instance.prefix + slot.name,
                          Slot{.bone = instance.bone(slot.bone),
                               .placeholder = instance.placeholder(i++, slot.display_index),
                               .colors = slot.colors,
                               .blend = slot.blend == Blend::normal ? instance.blend : slot.blend});
        }
    }

    /// A skin's list replaces a slot's whole list, so it fills every placeholder of the slot.
    void add_skin(Instance& instance, const Skin& skin, std::vector<SetEntry>& entries) {
        for (const auto& [slot, list] : skin.lists) {
            const Range placeholders = instance.placeholders[slot];
            if (!context_.take_parts(placeholders.count)) return;
            AttachmentId attachment = AttachmentId::none;
            for (std::uint32_t i = 0; i < placeholders.count; ++i) {
                if (i < list.size()) attachment = add_attachment(instance, slot, list[i]);
                entries.push_back({PlaceholderId{placeholders.first + i}, attachment});
            }
        }
    }

    AttachmentId add_attachment(Instance& instance, std::uint32_t slot, std::uint32_t display_index) {
        if (display_index == absent) return AttachmentId::none;
        const Display& display = instance.armature->displays[display_index];
        if (!take_bytes(sizeof(Attachment) + 2 * display.name.size() + display.outline.size() * sizeof(Vec2))) {
            return AttachmentId::none;
        }
        Attachment attachment{.kind = display.kind};
        if (display.kind == AttachmentKind::nested) {
            attachment.nested = add_nested(instance, slot, display);
        } else if (display.kind == AttachmentKind::box) {
            attachment.vertices.positions = add_positions(display.outline, display.matrix);
        } else {
            attachment.pictures = SkeletonBuilder::append(skeleton_.pictures, {picture_of(display)});
            if (display.mesh != absent) add_mesh(instance, display, attachment);
        }
        return instance.attachments[display_index] = skeleton_.add(display.name, attachment);
    }

    Range add_positions(std::span<const Vec2> positions, const Affine& matrix) {
        const Range range{count_of(skeleton_.positions), count_of(positions)};
        for (const Vec2 position : positions) skeleton_.positions.push_back(matrix * position);
        return range;
    }

    void add_mesh(const Instance& instance, const Display& display, Attachment& attachment) {
        const Mesh& mesh = instance.armature->meshes[display.mesh];
        if (!take_bytes((mesh.uvs.size() + mesh.triangles.size() + mesh.influences.size()) * sizeof(Influence))) return;
        attachment.uvs = SkeletonBuilder::append(skeleton_.positions, mesh.uvs);
        attachment.triangles = SkeletonBuilder::append(skeleton_.indices, mesh.triangles);
        Vertices& vertices = attachment.vertices;
        if (!mesh.weighted()) {
            vertices.positions = add_positions(mesh.positions, display.matrix);
            return;
        }
        vertices.influence_counts = SkeletonBuilder::append(skeleton_.indices, mesh.influence_counts);
        vertices.influences = SkeletonBuilder::append(skeleton_.influences, mesh.influences);
        for (Influence& influence : std::span{skeleton_.influences}.last(mesh.influences.size())) {
            influence.bone = instance.bone(static_cast<std::uint32_t>(influence.bone));
        }
    }

    NestedId add_nested(Instance& parent, std::uint32_t slot, const Display& display) {
        const Armature& armature = armatures_[display.armature];
        const std::string& host = parent.armature->slots[slot].name;
        if (!take_bytes(3 * (parent.clip_prefix.size() + host.size()) + armature.clips.size() * sizeof(ClipDraft))) {
            return NestedId::none;
        }
        std::vector<const Instance*>& hosted = parent.hosted[slot];
        const std::string name = concat(parent.clip_prefix, host, hosted.empty() ? "" : concat("#", hosted.size() + 1));
        const Instance& child = instances_.emplace_back(Instance{.armature = &armature,
                                                                 .id = NestedId{count_of(skeleton_.nested)},
                                                                 .prefix = concat(parent.prefix, host, "/"),
                                                                 .clip_prefix = name + "/",
                                                                 .blend = skeleton_[parent.slot(slot)].blend,
                                                                 .first_clip = clips_});
        hosted.push_back(&child);
        clips_ += count_of(armature.clips);

        const std::uint32_t first = display.played ? armature.clip_names.find(*display.played) : armature.default_clip;
        skeleton_.nested.push_back({.name = skeleton_.add_name(name),
                                    .parent = parent.id,
                                    .host = parent.slot(slot),
                                    .matrix = display.matrix,
                                    .clips = {count_of(skeleton_.nested_clips), count_of(armature.clips)},
                                    .first_clip = child.clip(first)});
        for (std::uint32_t i = 0; i < armature.clips.size(); ++i) {
            const ClipId namesake = parent.clip(parent.armature->clip_names.find(armature.clips[i].name));
            skeleton_.nested_clips.push_back({child.clip(i), namesake});
        }
        return child.id;
    }

    std::span<const Armature> armatures_;
    SkeletonBuilder& skeleton_;
    ReadContext& context_;
    std::deque<Instance> instances_;
    std::vector<std::vector<SetEntry>> set_entries_;  ///< For each of the chosen armature's skins.
    std::uint32_t clips_ = 0;
};

}  // namespace

std::deque<Instance> add_instances(std::span<const Armature> armatures, const Armature& chosen,
                                   SkeletonBuilder& skeleton, ReadContext& context) {
    return InstanceBuilder{armatures, skeleton, context}.build(chosen);
}

}  // namespace kineo::detail::dragonbones
