#include <algorithm>

#include "formats/spine/json_reader.hpp"

namespace kineo::detail::spine::json {
namespace {

constexpr std::array<std::string_view, 6> bone_properties{"rotate", "x", "y", "scaleX", "scaleY", "shearY"};

StretchY read_stretch_y(const Value& value) {
    static constexpr std::array<std::string_view, 3> names{"none", "uniform", "volume"};
    return read_mode(value, names, StretchY::none);
}

void read_mixes(const Value& item, FileConstraint& constraint) {
    KeyValues mixes{};
    for (std::size_t i = 0; i < transform_mixes.size(); ++i) {
        const KeyField& field = transform_mixes[i];
        mixes[i] =
            field.copies_previous ? item[field.key].real(mixes[i - 1]) : item.find(field.key, field.old_key).real(1);
    }
    constraint.set_mixes(mixes);
}

void read_ik(const Value& item, const Reader& reader, FileConstraint& constraint) {
    constraint.bones = reader.bones(item.require("bones"));
    constraint.target = reader.bone(item.require("target"));
    ConstraintValues& setup = constraint.setup;
    setup.mix = item["mix"].real(1);
    setup.softness = item["softness"].real();
    setup.bend_positive = item["bendPositive"].boolean(true);
    setup.compress = item["compress"].boolean();
    setup.stretch = item["stretch"].boolean();
    constraint.settings = IkSettings{item["uniform"].boolean() ? StretchY::uniform : read_stretch_y(item["scaleY"])};
}

std::optional<BoneProperty> property_named_by_key(const Value& member) {
    const std::optional<std::size_t> position = position_of(member.key(), bone_properties);
    if (position) return static_cast<BoneProperty>(*position);
    member.warning(concat("unknown property ", quote(member.key()), " is skipped"));
    return std::nullopt;
}

void read_mappings(const Value& item, FileConstraint& constraint) {
    const Value properties = item["properties"];
    for (const Value& from : properties.members()) {
        const std::optional<BoneProperty> read = property_named_by_key(from);
        const float from_offset = from["offset"].real();
        const Value targets = from["to"];
        for (const Value& to : targets.members()) {
            const std::optional<BoneProperty> written = property_named_by_key(to);
            if (!read || !written) continue;
            constraint.mappings.push_back(
                {*read, *written, from_offset, to["offset"].real(), to["scale"].real(1), to["max"].real(1)});
        }
    }
    const auto writes = [&](BoneProperty to) {
        return std::ranges::count(constraint.mappings, to, &PropertyMapping::to) > 0;
    };
    if (!item["mixY"] && !writes(BoneProperty::x)) constraint.setup.mix_y = 0;
    if (!item["mixScaleY"] && !writes(BoneProperty::scale_x)) constraint.setup.mix_scale_y = 0;
}

void read_transform_constraint(const Value& item, const Reader& reader, FileConstraint& constraint) {
    constraint.bones = reader.bones(item.require("bones"));
    constraint.target = reader.bone(item.require("target", "source"));
    read_mixes(item, constraint);
    constraint.settings = TransformSettings{.offsets = read_transform(item, TransformSettings{}.offsets),
                                            .local_source = item.find("local", "localSource").boolean(),
                                            .local_target = item.find("local", "localTarget").boolean(),
                                            .additive = item.find("relative", "additive").boolean(),
                                            .clamp = item["clamp"].boolean()};
    if (reader.setup.version >= v4_3) read_mappings(item, constraint);
}

void read_path(const Value& item, const Reader& reader, FileConstraint& constraint) {
    static constexpr std::array<std::string_view, 2> positions{"fixed", "percent"};
    static constexpr std::array<std::string_view, 4> spacings{"length", "fixed", "percent", "proportional"};
    static constexpr std::array<std::string_view, 3> rotations{"tangent", "chain", "chainScale"};
    constraint.bones = reader.bones(item.require("bones"));
    read_mixes(item, constraint);
    constraint.setup.position = item["position"].real();
    constraint.setup.spacing = item["spacing"].real();
    constraint.settings =
        PathSettings{.slot = reader.slot(item.require("target", "slot")),
                     .position_mode = read_mode(item["positionMode"], positions, PathPosition::fraction),
                     .spacing_mode = read_mode(item["spacingMode"], spacings, PathSpacing::length),
                     .rotation_mode = read_mode(item["rotateMode"], rotations, PathRotation::tangent),
                     .rotation = item["rotation"].real()};
}

void read_physics(const Value& item, const Reader& reader, FileConstraint& constraint) {
    const bool is_4_3 = reader.setup.version >= v4_3;
    constraint.bones = {reader.bone(item.require("bone"))};
    ConstraintValues& setup = constraint.setup;
    setup.inertia = item["inertia"].real(is_4_3 ? 0.5F : 1);
    setup.strength = item["strength"].real(100);
    setup.damping = item["damping"].real(is_4_3 ? 0.85F : 1);
    setup.mass = item["mass"].real(1);
    setup.wind = item["wind"].real();
    setup.gravity = item["gravity"].real();
    setup.mix = item["mix"].real(1);
    for (const Value& member : item.members()) {
        if (!member.key().ends_with("Global")) continue;
        for (std::size_t i = 0; i < physics_timelines.size(); ++i) {
            if (member.is(concat(physics_timelines[i].name, "Global"))) constraint.global[i] = member.boolean();
        }
    }
    constraint.settings = PhysicsSettings{.x = item["x"].real(),
                                          .y = item["y"].real(),
                                          .rotation = item["rotate"].real(),
                                          .scale_x = item["scaleX"].real(),
                                          .shear_x = item["shearX"].real(),
                                          .limit = item["limit"].real(5000),
                                          .steps_per_second = static_cast<std::uint32_t>(item["fps"].integer(60, 1)),
                                          .stretch_y = read_stretch_y(item["scaleY"])};
}

void read_slider(const Value& item, const Reader& reader, FileConstraint& constraint) {
    constraint.target = item["bone"] ? reader.bone(item["bone"]) : BoneId::none;
    constraint.setup.mix = item["mix"].real(1);
    constraint.setup.time = item["time"].real();
    constraint.settings =
        SliderSettings{.loop = item["loop"].boolean(),
                       .additive = item["additive"].boolean(),
                       .property = read_mode(item["property"], bone_properties, BoneProperty::rotation),
                       .local = item["local"].boolean(),
                       .from = item["from"].real(),
                       .to = item["to"].real(),
                       .scale = item["scale"].real(1)};
}

/// `kind` is a position in `constraint_kinds`.
FileConstraint read_constraint(const Value& item, std::size_t kind, Reader& reader) {
    static constexpr std::array readers{read_ik, read_transform_constraint, read_path, read_physics, read_slider};
    FileConstraint constraint{.name = item.require("name").string()};
    reader.parser.enter("constraint", constraint.name);
    if (reader.setup.version < v4_3) constraint.order = item["order"].integer();
    constraint.needs_set = item["skin"].boolean();
    readers[kind](item, reader, constraint);
    reader.parser.leave();
    return constraint;
}

}  // namespace

void read_constraints(const Value& root, Reader& reader) {
    std::vector<FileConstraint> constraints;
    for (std::size_t kind = 0; kind < index_of(ConstraintKind::slider); ++kind) {
        const Value list = root[constraint_kinds[kind]];
        for (const Value& item : list.items()) constraints.push_back(read_constraint(item, kind, reader));
    }
    const Value list = root["constraints"];
    for (const Value& item : list.items()) {
        const Value type = item.require("type");
        if (const std::optional<std::size_t> kind = position_of(type.string(), constraint_kinds)) {
            constraints.push_back(read_constraint(item, *kind, reader));
        } else {
            type.warning(concat("constraint ", quote(item["name"].string()), " has the unknown type ",
                                quote(type.string()), ", and is skipped"));
        }
    }
    if (!reader.setup.failed()) reader.setup.add_constraints(constraints);
}

void link_sliders(const Value& root, Reader& reader) {
    SkeletonBuilder& skeleton = reader.setup.skeleton;
    std::span<const ConstraintId> sliders = reader.setup.constraints(ConstraintKind::slider);
    if (sliders.empty()) return;
    std::unordered_map<std::string_view, ClipId> clips;
    std::uint32_t next = 0;
    for (const ClipDraft& clip : reader.setup.context.builder.clips) clips.emplace(clip.name, ClipId{next++});

    const Value list = root["constraints"];
    for (const Value& item : list.items()) {
        if (position_of(item["type"].string(), constraint_kinds) != index_of(ConstraintKind::slider)) continue;
        const Constraint& slider = skeleton[sliders.front()];
        sliders = sliders.subspan(1);
        reader.parser.enter("constraint", skeleton.name(slider));
        const Value name = item.require("animation");
        const ClipId clip = id_in(clips, name.string());
        if (clip == ClipId::none) name.error("there is no " + clip_label(name.string()));
        skeleton.slider_settings[slider.settings].clip = clip;
    }
}

}  // namespace kineo::detail::spine::json
