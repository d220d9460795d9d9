#include <array>

#include "formats/spine/binary_reader.hpp"

namespace kineo::detail::spine::binary {
namespace {

BoneProperty read_property(Reader& reader) { return reader.mode(reader.in.byte(), "property", BoneProperty::shear_y); }

std::array<float*, 6> stored_offsets(TransformSettings& settings) {
    BoneTransform& t = settings.offsets;
    return {&t.rotation, &t.x, &t.y, &t.scale_x, &t.scale_y, &t.shear_y};
}

void read_flagged_mixes(ByteCursor& in, Flags flags, int first_bit, FileConstraint& constraint) {
    KeyValues mixes{};
    for (int i = 0; i < 6; ++i) mixes[i] = in.real_if(flags[first_bit + i]);
    constraint.set_mixes(mixes);
}

void read_ik(Reader& reader, FileConstraint& constraint) {
    ByteCursor& in = reader.in;
    if (reader.version < v4_2) constraint.needs_set = in.boolean();
    constraint.bones = reader.bones();
    constraint.target = reader.bone();
    ConstraintValues& setup = constraint.setup;
    IkSettings& settings = constraint.settings.emplace<IkSettings>();
    if (reader.version < v4_2) {
        setup.mix = in.real();
        setup.softness = in.real();
        setup.bend_positive = in.byte() == 1;
        setup.compress = in.boolean();
        setup.stretch = in.boolean();
        if (in.boolean()) settings.stretch_y = StretchY::uniform;
        return;
    }
    const Flags flags = in.flags();
    constraint.needs_set = flags[0];
    if (reader.version < v4_3) {
        setup.bend_positive = flags[1];
        setup.compress = flags[2];
        setup.stretch = flags[3];
        if (flags[4]) settings.stretch_y = StretchY::uniform;
    } else {
        if (flags[1]) settings.stretch_y = reader.mode(in.byte(), "scaleY mode", StretchY::volume);
        setup.bend_positive = !flags[2];
        setup.compress = flags[3];
        setup.stretch = flags[4];
    }
    setup.mix = in.mix(flags, 5);
    setup.softness = in.real_if(flags[7]);
}

void read_mapped_transform(Reader& reader, TransformSettings& settings, FileConstraint& constraint) {
    ByteCursor& in = reader.in;
    const Flags flags = in.flags();
    constraint.needs_set = flags[0];
    settings.local_source = flags[1];
    settings.local_target = flags[2];
    settings.additive = flags[3];
    settings.clamp = flags[4];
    for (unsigned sources = flags.field(5, 3); sources > 0; --sources) {
        PropertyMapping mapping{.from = read_property(reader), .from_offset = in.real()};
        for (int targets = in.byte(); targets > 0; --targets) {
            mapping.to = read_property(reader);
            for (float* number : {&mapping.to_offset, &mapping.max, &mapping.scale}) *number = in.real();
            constraint.mappings.push_back(mapping);
        }
    }
    const Flags has_offset = in.flags();
    for (int i = 0; i < 6; ++i) *stored_offsets(settings)[i] = in.real_if(has_offset[i]);
    read_flagged_mixes(in, in.flags(), 0, constraint);
}

void read_transform(Reader& reader, FileConstraint& constraint) {
    ByteCursor& in = reader.in;
    if (reader.version < v4_2) constraint.needs_set = in.boolean();
    constraint.bones = reader.bones();
    constraint.target = reader.bone();
    TransformSettings& settings = constraint.settings.emplace<TransformSettings>();
    if (reader.version >= v4_3) return read_mapped_transform(reader, settings, constraint);
    if (reader.version < v4_2) {
        settings.local_source = settings.local_target = in.boolean();
        settings.additive = in.boolean();
        for (float* offset : stored_offsets(settings)) *offset = in.real();
        return constraint.set_mixes(reader.values(transform_mixes));
    }
    const Flags flags = in.flags();
    constraint.needs_set = flags[0];
    settings.local_source = settings.local_target = flags[1];
    settings.additive = flags[2];
    for (int i = 0; i < 5; ++i) *stored_offsets(settings)[i] = in.real_if(flags[3 + i]);
    const Flags more = in.flags();
    settings.offsets.shear_y = in.real_if(more[0]);
    read_flagged_mixes(in, more, 1, constraint);
}

void read_path(Reader& reader, FileConstraint& constraint) {
    ByteCursor& in = reader.in;
    if (reader.version < v4_3) constraint.needs_set = in.boolean();
    constraint.bones = reader.bones();
    PathSettings& settings = constraint.settings.emplace<PathSettings>();
    settings.slot = reader.slot();
    std::array<std::uint32_t, 3> modes{};
    if (reader.version < v4_2) {
        modes = {in.varint(), in.varint(), in.varint()};
        settings.rotation = in.real();
    } else {
        const Flags flags = in.flags();
        const int first = reader.version >= v4_3 ? 1 : 0;
        if (reader.version >= v4_3) constraint.needs_set = flags[0];
        modes = {flags.field(first, 1), flags.field(first + 1, 2), flags.field(first + 3, 2)};
        settings.rotation = in.real_if(flags[7]);
    }
    settings.position_mode = reader.mode(modes[0], "position mode", PathPosition::fraction, PathPosition::fraction);
    settings.spacing_mode = reader.mode(modes[1], "spacing mode", PathSpacing::proportional);
    settings.rotation_mode = reader.mode(modes[2], "rotate mode", PathRotation::chain_scale);
    constraint.setup.position = in.real();
    constraint.setup.spacing = in.real();
    constraint.set_mixes(reader.values(path_mixes));
}

void read_physics(Reader& reader, FileConstraint& constraint) {
    ByteCursor& in = reader.in;
    constraint.bones = {reader.bone()};
    const Flags flags = in.flags();
    constraint.needs_set = flags[0];
    PhysicsSettings settings{.x = in.real_if(flags[1]),
                             .y = in.real_if(flags[2]),
                             .rotation = in.real_if(flags[3]),
                             .scale_x = in.real_if(flags[4]),
                             .shear_x = in.real_if(flags[5]),
                             .limit = in.real_if(flags[6], 5000),
                             .steps_per_second = in.byte()};
    if (reader.version >= v4_3 && settings.scale_x < 0) {  // The number also holds the mode.
        settings.stretch_y = settings.scale_x < -2 ? StretchY::volume : StretchY::uniform;
        settings.scale_x = (settings.scale_x < -2 ? -2.0F : -1.0F) - settings.scale_x;
    }
    constraint.settings = settings;

    ConstraintValues& setup = constraint.setup;
    for (float* number : {&setup.inertia, &setup.strength, &setup.damping}) *number = in.real();
    const float inverse_mass = in.real_if(flags[7], 1);
    setup.mass = inverse_mass > 0 ? 1 / inverse_mass : 0;
    setup.wind = in.real();
    setup.gravity = in.real();
    const Flags more = in.flags();
    constraint.global = more.field(0, 7);
    setup.mix = in.real_if(more[7], 1);
}

void read_slider(Reader& reader, FileConstraint& constraint) {
    ByteCursor& in = reader.in;
    const Flags flags = in.flags();
    constraint.needs_set = flags[0];
    constraint.setup.time = in.real_if(flags[3]);
    constraint.setup.mix = in.mix(flags, 4);
    SliderSettings settings{.loop = flags[1], .additive = flags[2], .local = flags[7]};
    if (flags[6]) {
        constraint.target = reader.bone();
        settings.from = in.real();
        settings.property = read_property(reader);
        settings.to = in.real();
        settings.scale = in.real();
    }
    constraint.settings = settings;
}

}  // namespace

void read_constraints(Reader& reader) {
    ByteCursor& in = reader.in;
    std::vector<FileConstraint> constraints;
    const auto start = [&]() -> FileConstraint& {
        FileConstraint& constraint = constraints.emplace_back(FileConstraint{.name = in.string()});
        in.enter("constraint", constraint.name);
        if (reader.version < v4_3) constraint.order = in.varint();
        return constraint;
    };
    if (reader.version >= v4_3) {
        static constexpr std::array by_kind{read_ik, read_path, read_transform, read_physics, read_slider};
        reader.list([&] {
            FileConstraint& constraint = start();
            by_kind[in.checked_index(in.byte(), by_kind.size(), "constraint type")](reader, constraint);
        });
    } else {
        for (const auto read : {read_ik, read_transform, read_path}) reader.list([&] { read(reader, start()); });
        if (reader.version == v4_2) reader.list([&] { read_physics(reader, start()); });
    }
    in.leave();
    if (!reader.failed()) reader.setup.add_constraints(constraints);
}

}  // namespace kineo::detail::spine::binary
