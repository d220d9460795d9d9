#include "formats/spine/setup_builder.hpp"

#include <algorithm>
#include <numeric>

#include "formats/spine/units.hpp"
#include "model/sort.hpp"

namespace kineo::detail::spine {
namespace {

SkeletonRules rules_of(Version version) {
    const bool is_3x = version < v4_0;
    const Recovery before_4_3 = version == v4_2 ? Recovery::approximate_by_inherit : Recovery::approximate;
    return {.recovery = version >= v4_3 ? Recovery::exact : before_4_3,
            .rebuild_forgets = is_3x,
            .ik_ignores_inherit = version < v3_8,
            .ik_needs_normal_inherit = version >= v4_2,
            .ik_stretch_zeroes_y = !is_3x,
            .ik_zeroes_shear = version < v4_3,
            .transform_positive_only = is_3x,
            .transform_wraps_local = version < v4_2,
            .path_positive_only = is_3x,
            .path_scales_position = is_3x,
            .path_clamps_spacing = version >= v4_3,
            .adds_to_constraints = version >= v4_3};
}

template <class Settings>
std::size_t push_settings(std::vector<Settings>& all, const Settings& settings) {
    all.push_back(settings);
    return all.size() - 1;
}

}  // namespace

void FileConstraint::set_mixes(const KeyValues& mixes) {
    setup.mix_rotation = mixes[0];
    setup.mix_x = mixes[1];
    setup.mix_y = mixes[2];
    setup.mix_scale_x = mixes[3];
    setup.mix_scale_y = mixes[4];
    setup.mix_shear_y = mixes[5];
}

SetupBuilder::SetupBuilder(ReadContext& read_context, Version file_version)
    : context{read_context}, skeleton{context.builder.skeleton.emplace()}, version{file_version} {
    skeleton.rules = rules_of(version);
}

BoneId SetupBuilder::add_bone(std::string_view name, Bone bone) {
    bone.setup = to_kineo(bone.setup);
    const BoneId id = skeleton.add(name, bone);
    return bones_.emplace(name, id).second ? id : BoneId::none;
}

SlotId SetupBuilder::add_slot(std::string_view name, Slot slot, std::optional<std::string_view> attachment_key,
                              Color color, std::optional<Color> dark) {
    slot.placeholder = placeholder(static_cast<SlotId>(skeleton.slots.size()), attachment_key);
    slot.colors.light = fractions_of(color);
    slot.has_dark = dark.has_value();
    if (dark) std::ranges::copy_n(fractions_of(*dark).begin(), 3, slot.colors.dark.begin());
    const SlotId id = skeleton.add(name, slot);
    return slots_.emplace(name, id).second ? id : SlotId::none;
}

void SetupBuilder::add_constraints(std::span<const FileConstraint> constraints) {
    std::vector<std::size_t> running_order(constraints.size());
    std::iota(running_order.begin(), running_order.end(), std::size_t{0});
    sort_range(running_order, {}, [&](std::size_t i) { return std::pair{constraints[i].order, i}; });
    constraints_.resize(constraints.size());
    for (const std::size_t i : running_order) constraints_[i] = add_constraint(constraints[i]);

    for (std::size_t i = 0; i < constraints.size(); ++i) {
        const FileConstraint& constraint = constraints[i];
        constraints_by_name_.emplace(std::pair{constraint.kind(), constraint.name}, constraints_[i]);
        constraints_by_kind_[constraint.settings.index()].push_back(constraints_[i]);
        for (std::size_t timeline = 0; timeline < global_physics_.size(); ++timeline) {
            if (constraint.global[timeline]) global_physics_[timeline].push_back(constraints_[i]);
        }
    }
}

ConstraintId SetupBuilder::add_constraint(const FileConstraint& from) {
    Constraint constraint{.kind = from.kind(),
                          .bones = SkeletonBuilder::append(skeleton.bone_lists, from.bones),
                          .target = from.target,
                          .setup = from.setup,
                          .needs_set = from.needs_set};
    constraint.setup.bend_positive = !from.setup.bend_positive;
    constraint.settings = static_cast<std::uint32_t>(
        std::visit([&](const auto& settings) { return add_settings(settings, from); }, from.settings));
    if (const auto* path = std::get_if<PathSettings>(&from.settings)) constraint.target = skeleton[path->slot].bone;
    if (from.kind() == ConstraintKind::physics) constraint.target = from.bones.front();
    return skeleton.add(from.name, constraint);
}

std::size_t SetupBuilder::add_settings(IkSettings settings, const FileConstraint& from) {
    if (version < v4_0 && from.bones.size() == 2) settings.stretch_y = StretchY::none;
    return push_settings(skeleton.ik_settings, settings);
}

std::size_t SetupBuilder::add_settings(TransformSettings settings, const FileConstraint& from) {
    settings.offsets = to_kineo(settings.offsets);
    settings.mapped = version >= v4_3;
    settings.mappings = SkeletonBuilder::append(skeleton.mappings, from.mappings);
    for (PropertyMapping& mapping : std::span{skeleton.mappings}.last(from.mappings.size())) {
        mapping.from_offset *= unit_of(mapping.from);
        mapping.to_offset *= unit_of(mapping.to);
        mapping.max *= unit_of(mapping.to);
        mapping.scale *= unit_of(mapping.to) / unit_of(mapping.from);
    }
    return push_settings(skeleton.transform_settings, settings);
}

std::size_t SetupBuilder::add_settings(PathSettings settings, const FileConstraint& /*from*/) {
    settings.rotation *= angle_unit;
    return push_settings(skeleton.path_settings, settings);
}

std::size_t SetupBuilder::add_settings(PhysicsSettings settings, const FileConstraint& /*from*/) {
    settings.reference_scale = reference_scale;
    settings.interpolates = version >= v4_3;
    return push_settings(skeleton.physics_settings, settings);
}

std::size_t SetupBuilder::add_settings(SliderSettings settings, const FileConstraint& /*from*/) {
    settings.from *= unit_of(settings.property);
    settings.scale /= unit_of(settings.property);
    return push_settings(skeleton.slider_settings, settings);
}

BoneId SetupBuilder::find_bone(std::string_view name) const { return id_in(bones_, name); }
SlotId SetupBuilder::find_slot(std::string_view name) const { return id_in(slots_, name); }

ConstraintId SetupBuilder::find_constraint(ConstraintKind kind, std::string_view name) const {
    return id_in(constraints_by_name_, {kind, name});
}

PlaceholderId SetupBuilder::placeholder(SlotId slot, std::optional<std::string_view> key) {
    if (!key || !context.take_parts(parts_for(*key))) return PlaceholderId::none;
    const auto [entry, is_new] = placeholders_.try_emplace({slot, *key});
    if (is_new) entry->second = skeleton.add(*key, Placeholder{.slot = slot});
    return entry->second;
}

}  // namespace kineo::detail::spine
