#include "model/skeleton_validation.hpp"

#include <array>
#include <utility>

#include "model/channels.hpp"

namespace kineo::detail {
namespace {

constexpr const char* bad_number = "a number is out of range";

bool bone_in_bounds(const BoneTransform& t) {
    return all_in_bounds(t.x, t.y, t.rotation, t.scale_x, t.scale_y, t.shear_x, t.shear_y);
}

template <std::size_t size>
bool color_in_bounds(const std::array<float, size>& color, float least = 0) {
    return std::ranges::all_of(color, [least](float channel) { return channel >= least && channel <= 1; });
}

bool is_number_in_bounds(float number) { return in_bounds(number); }
bool is_position_in_bounds(Vec2 position) { return in_bounds(position); }

class SkeletonValidator {
public:
    SkeletonValidator(SkeletonChecker& check, const std::vector<bool>& usable_regions, Diagnostics& diagnostics)
        : check_{check}, skeleton_{check.skeleton}, usable_regions_{usable_regions}, diagnostics_{diagnostics} {}

    /// Stops at the first kind of item that has a fault, since the later kinds refer to it.
    bool run() {
        if (skeleton_.bones.empty()) return fail("the skeleton has no bones");
        if (!is_none_or_exists(skeleton_.default_set, skeleton_.sets)) return fail("the default set does not exist");
        if (skeleton_.rules.recovery > Recovery::approximate_by_inherit) return fail("the recovery rule is unknown");
        const auto is_text = [&](NameRef name) { return is_within(name.characters, skeleton_.characters); };
        if (!std::ranges::all_of(skeleton_.armatures, is_text)) return fail("an armature's name is out of range");
        return check_each("bone", skeleton_.bones) && check_each("placeholder", skeleton_.placeholders) &&
               check_each("slot", skeleton_.slots) && check_each("attachment", skeleton_.attachments) &&
               check_each("constraint", skeleton_.constraints) && check_each("attachment set", skeleton_.sets) &&
               (std::ranges::all_of(skeleton_.set_entries, [&](SetEntry entry) { return is_sound_entry(entry); }) ||
                fail("an unused set entry has a placeholder or an attachment that does not exist"));
    }

private:
    bool fail(std::string message) {
        diagnostics_.error(check_.place, std::move(message));
        return false;
    }

    template <class Item>
    bool check_each(std::string_view kind, std::span<const Item> items) {
        bool ok = true;
        for (const Item& item : items) {
            const std::string text =
                is_within(item.name.characters, skeleton_.characters) ? fault(item) : "its name is out of range";
            if (check_.over_limit()) return false;
            if (!text.empty()) ok = fail(concat(check_.describe(kind, item), ": ", text));
        }
        return ok;
    }

    [[nodiscard]] std::string fault(const Bone& bone) const {
        if (bone.parent != BoneId::none && std::cmp_greater_equal(index(bone.parent), &bone - skeleton_.bones.data())) {
            return "its parent is not an earlier bone";
        }
        if (bone.inherit > Inherit::angle) return "its inherit mode is unknown";
        return bone_in_bounds(bone.setup) && in_bounds(bone.length) ? "" : bad_number;
    }

    [[nodiscard]] std::string fault(const Placeholder& placeholder) const {
        return exists(placeholder.slot, skeleton_.slots) ? "" : "its slot does not exist";
    }

    [[nodiscard]] std::string fault(const Slot& slot) const {
        if (!exists(slot.bone, skeleton_.bones)) return "its bone does not exist";
        if (slot.placeholder != PlaceholderId::none && (!exists(slot.placeholder, skeleton_.placeholders) ||
                                                        &skeleton_[skeleton_[slot.placeholder].slot] != &slot)) {
            return "its placeholder is not one of its own";
        }
        if (slot.blend > Blend::alpha) return "its blend mode is unknown";
        const auto& [light, dark, add] = slot.colors;
        return color_in_bounds(light) && color_in_bounds(dark) && color_in_bounds(add, -1) ? ""
                                                                                           : "a colour is out of range";
    }

    std::string fault(const Attachment& attachment) {
        if (!all_in_bounds(attachment.position, attachment.rotation)) return bad_number;
        if (!is_none_or_exists(attachment.end_slot, skeleton_.slots)) return "its end slot does not exist";
        if (!is_none_or_exists(attachment.nested, skeleton_.nested)) return "its nested skeleton does not exist";
        if (!is_none_or_exists(attachment.follows, skeleton_.attachments)) {
            return "the attachment that it follows does not exist";
        }
        if (std::string text = fault(attachment.vertices); !text.empty()) return text;
        if (attachment.follows != AttachmentId::none &&
            skeleton_[attachment.follows].vertices.deform_size() != attachment.vertices.deform_size()) {
            return "the attachment that it follows has other vertices";
        }
        switch (attachment.kind) {
            case AttachmentKind::quad: return picture_fault(attachment);
            case AttachmentKind::mesh: return mesh_fault(attachment);
            case AttachmentKind::path: return path_fault(attachment);
            case AttachmentKind::box:
            case AttachmentKind::clipping:
            case AttachmentKind::point:
            case AttachmentKind::nested: return "";
        }
        return "its kind is unknown";
    }

    std::string fault(const Vertices& vertices) {
        if (!check_.all(vertices.positions, skeleton_.positions, is_position_in_bounds)) {
            return "a vertex is out of range";
        }
        std::size_t influences = 0;
        const auto count = [&](std::uint32_t more) { return (influences += more) <= vertices.influences.count; };
        if (!check_.all(vertices.influence_counts, skeleton_.indices, count) ||
            influences != vertices.influences.count || (vertices.weighted() && vertices.positions.count > 0)) {
            return "its weights do not match its vertices";
        }
        const auto is_sound = [&](const Influence& influence) {
            return exists(influence.bone, skeleton_.bones) && all_in_bounds(influence.position, influence.weight);
        };
        return check_.all(vertices.influences, skeleton_.influences, is_sound)
                   ? ""
                   : "a weight is out of range or names no bone";
    }

    std::string picture_fault(const Attachment& attachment) {
        if (!color_in_bounds(attachment.color)) return "its colour is out of range";
        if (attachment.pictures.count == 0) return "it has no picture";
        const auto is_sound = [&](const AttachmentPicture& picture) {
            const Affine& m = picture.uv_matrix;
            return all_in_bounds(m.a, m.b, m.c, m.d, m.tx, m.ty) &&
                   std::ranges::all_of(picture.corners, is_position_in_bounds) &&
                   (picture.missing ||
                    (exists(picture.region, usable_regions_) && usable_regions_[index(picture.region)]));
        };
        return check_.all(attachment.pictures, skeleton_.pictures, is_sound)
                   ? ""
                   : "a picture has a number out of range, or a region that does not exist";
    }

    std::string mesh_fault(const Attachment& mesh) {
        const std::uint32_t count = mesh.vertices.count();
        if (mesh.uvs.count != count) return concat("it has ", count, " vertices but ", mesh.uvs.count, " uvs");
        if (!check_.all(mesh.uvs, skeleton_.positions, is_position_in_bounds)) return "a uv is out of range";
        if (mesh.triangles.count % 3 != 0) return "its triangles do not come in threes";
        if (!check_.all(mesh.triangles, skeleton_.indices, [count](std::uint32_t vertex) { return vertex < count; })) {
            return concat("a triangle has an index outside its ", count, " vertices");
        }
        return picture_fault(mesh);
    }

    std::string path_fault(const Attachment& path) {
        const std::uint32_t knots = path.vertices.count() / 3;
        if (path.vertices.count() % 3 != 0) return "a path's vertices must come in threes";
        if (knots < (path.closed ? 1U : 2U)) return "the path has no segment";
        if (path.lengths.count < (path.closed ? knots : knots - 1)) return "the path has too few lengths";
        return check_.all(path.lengths, skeleton_.numbers, is_number_in_bounds) ? "" : "a length is out of range";
    }

    std::string fault(const Constraint& constraint) {
        if (!all_exist(constraint.bones, skeleton_.bone_lists, skeleton_.bones)) return "a bone does not exist";
        const bool needs_target = constraint.kind != ConstraintKind::slider || constraint.target != BoneId::none;
        if (needs_target && !exists(constraint.target, skeleton_.bones)) return "its target does not exist";
        if (!std::ranges::all_of(constraint_numbers,
                                 [&](auto number) { return in_bounds(constraint.setup.*number); })) {
            return bad_number;
        }
        const auto settings_fault = [&](const auto& settings) -> std::string {
            if (constraint.settings >= settings.size()) return "its settings do not exist";
            return fault(constraint, settings[constraint.settings]);
        };
        switch (constraint.kind) {
            case ConstraintKind::ik: return settings_fault(skeleton_.ik_settings);
            case ConstraintKind::transform: return settings_fault(skeleton_.transform_settings);
            case ConstraintKind::path: return settings_fault(skeleton_.path_settings);
            case ConstraintKind::physics: return settings_fault(skeleton_.physics_settings);
            case ConstraintKind::slider: return settings_fault(skeleton_.slider_settings);
        }
        return "its kind is unknown";
    }

    [[nodiscard]] std::string fault(const Constraint& ik, const IkSettings& settings) const {
        const std::span bones = slice(skeleton_.bone_lists, ik.bones);
        if (bones.empty() || bones.size() > 2) return concat("IK needs one or two bones, not ", bones.size());
        if (bones.size() == 2 && skeleton_[bones[1]].parent != bones[0]) {
            return "its second bone is not a child of its first";
        }
        return settings.stretch_y <= StretchY::volume ? "" : "its stretch mode is unknown";
    }

    std::string fault(const Constraint& transform, const TransformSettings& settings) {
        const auto is_sound = [](const PropertyMapping& m) {
            return std::max(m.from, m.to) <= BoneProperty::shear_y &&
                   all_in_bounds(m.from_offset, m.to_offset, m.scale, m.max);
        };
        check_.visit(std::size_t{transform.bones.count} * settings.mappings.count);
        if (!check_.all(settings.mappings, skeleton_.mappings, is_sound)) return "a mapping is out of range";
        return bone_in_bounds(settings.offsets) ? "" : bad_number;
    }

    [[nodiscard]] std::string fault(const Constraint& path, const PathSettings& settings) const {
        if (!exists(settings.slot, skeleton_.slots)) return "its slot does not exist";
        if (skeleton_[settings.slot].bone != path.target) return "its target is not the bone of its slot";
        if (settings.position_mode > PathPosition::fraction || settings.spacing_mode > PathSpacing::proportional ||
            settings.rotation_mode > PathRotation::chain_scale) {
            return "a mode is unknown";
        }
        return in_bounds(settings.rotation) ? "" : bad_number;
    }

    [[nodiscard]] std::string fault(const Constraint& physics, const PhysicsSettings& s) const {
        if (physics.bones.count != 1 || skeleton_.bone_lists[physics.bones.first] != physics.target) {
            return "physics needs one bone, which is also its target";
        }
        if (s.steps_per_second < 1 || s.steps_per_second > 255) {
            return concat("its fps, ", s.steps_per_second, ", is not from 1 to 255");
        }
        if (physics.setup.mass <= 0) return concat("its mass, ", physics.setup.mass, ", is not positive");
        if (s.stretch_y > StretchY::volume) return "its stretch mode is unknown";
        return all_in_bounds(s.x, s.y, s.rotation, s.scale_x, s.shear_x, s.limit, s.reference_scale) ? "" : bad_number;
    }

    std::string fault(const Constraint& /*slider*/, const SliderSettings& settings) {
        if (!exists(settings.clip, check_.clips)) return "its clip does not exist";
        check_.visit(check_.clips[index(settings.clip)].timelines.count);
        if (settings.property > BoneProperty::shear_y) return "its property is unknown";
        return all_in_bounds(settings.from, settings.to, settings.scale) ? "" : bad_number;
    }

    [[nodiscard]] bool is_sound_entry(SetEntry entry) const {
        return exists(entry.placeholder, skeleton_.placeholders) &&
               is_none_or_exists(entry.attachment, skeleton_.attachments);
    }

    std::string fault(const AttachmentSet& set) {
        if (!check_.all(set.entries, skeleton_.set_entries, [&](SetEntry entry) { return is_sound_entry(entry); })) {
            return "a placeholder or an attachment does not exist";
        }
        if (!all_exist(set.bones, skeleton_.bone_lists, skeleton_.bones)) return "a bone does not exist";
        return all_exist(set.constraints, skeleton_.constraint_lists, skeleton_.constraints)
                   ? ""
                   : "a constraint does not exist";
    }

    template <class Id, class Item>
    bool all_exist(Range range, std::span<const Id> ids, std::span<const Item> items) {
        return check_.all(range, ids, [&](Id id) { return exists(id, items); });
    }

    SkeletonChecker& check_;
    const Skeleton& skeleton_;
    const std::vector<bool>& usable_regions_;
    Diagnostics& diagnostics_;
};

}  // namespace

void validate_skeleton(SkeletonChecker& check, const std::vector<bool>& usable_regions, const Limits& limits,
                       Diagnostics& diagnostics) {
    const Skeleton& skeleton = check.skeleton;
    check.visit(skeleton.bones.size() + skeleton.slots.size() + skeleton.attachments.size() +
                skeleton.constraints.size());
    if (SkeletonValidator{check, usable_regions, diagnostics}.run() && validate_nested(check, limits, diagnostics)) {
        validate_timelines(check, limits, diagnostics);
    }
    if (check.over_limit()) {
        diagnostics.error(check.place,
                          concat("the skeleton has more vertices and keys than the limit visits=", limits.visits),
                          Cause::over_limit);
    }
}

}  // namespace kineo::detail
