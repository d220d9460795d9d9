#include "formats/spine/json_reader.hpp"

#include <algorithm>

#include "model/ascii.hpp"

namespace kineo::detail::spine {
namespace json {
namespace {

void read_bones(const Value& bones, Reader& reader) {
    for (const Value& item : bones.items()) {
        reader.parser.leave();
        const std::string_view name = item.require("name").string();
        reader.parser.enter("bone", name);
        Bone bone{.setup = read_transform(item),
                  .length = item["length"].real(),
                  .inherit = read_mode(item.find("inherit", "transform"), inherit_modes, Inherit::normal),
                  .needs_set = item["skin"].boolean()};
        if (const Value parent = item["parent"]) {
            bone.parent = reader.setup.find_bone(parent.string());
            if (bone.parent == BoneId::none) parent.reject("the name of an earlier bone");
        }
        if (reader.setup.add_bone(name, bone) == BoneId::none) item.error("an earlier bone has this name");
    }
    reader.parser.leave();
    if (bones.kind() == JsonKind::array && reader.setup.skeleton.bones.empty()) bones.error("there are no bones");
}

void read_slots(const Value& slots, Reader& reader) {
    static constexpr std::array<std::string_view, 4> blend_names{"normal", "additive", "multiply", "screen"};
    for (const Value& item : slots.items()) {
        reader.parser.leave();
        const std::string_view name = item.require("name").string();
        reader.parser.enter("slot", name);
        const Slot slot{.bone = reader.bone(item.require("bone")),
                        .blend = blend_modes[read_choice(item["blend"], blend_names, 0)]};
        const Value dark = item["dark"];
        const SlotId id =
            reader.setup.add_slot(name, slot, optional_string(item["attachment"]), read_color(item["color"]),
                                  dark ? std::optional{read_color(dark)} : std::nullopt);
        if (id == SlotId::none) item.error("an earlier slot has this name");
    }
    reader.parser.leave();
}

}  // namespace

BoneId Reader::bone(const Value& name) const {
    const BoneId id = setup.find_bone(name.string());
    if (id == BoneId::none && name.kind() == JsonKind::string) name.error("there is no bone " + quote(name.string()));
    return id;
}

SlotId Reader::slot(const Value& name) const {
    const SlotId id = setup.find_slot(name.string());
    if (id == SlotId::none && name.kind() == JsonKind::string) name.error("there is no slot " + quote(name.string()));
    return id;
}

std::vector<BoneId> Reader::bones(const Value& names) const {
    std::vector<BoneId> ids;
    for (const Value& name : names.items()) ids.push_back(bone(name));
    return ids;
}

std::optional<std::size_t> position_of(std::string_view name, std::span<const std::string_view> names) {
    const auto found = std::ranges::find_if(names, [&](std::string_view one) { return equals_ignore_case(one, name); });
    return found != names.end() ? std::optional<std::size_t>{found - names.begin()} : std::nullopt;
}

std::size_t read_choice(const Value& value, std::span<const std::string_view> names, std::size_t fallback) {
    if (!value) return fallback;
    const std::string_view name = value.string(names[fallback]);
    const std::optional<std::size_t> position = position_of(name, names);
    if (!position) value.warning(concat("unknown ", value.key(), " ", quote(name), "; using ", quote(names[fallback])));
    return position.value_or(fallback);
}

Color read_color(const Value& value) {
    if (!value) return white;
    const std::optional<Color> color = Color::parse(concat("#", value.string("ffffff")));
    if (!color) value.reject("6 or 8 hex digits");
    return color.value_or(white);
}

std::optional<std::string_view> optional_string(const Value& value) {
    return value ? std::optional{value.string()} : std::nullopt;
}

BoneTransform read_transform(const Value& object, BoneTransform fallback) {
    BoneTransform transform = fallback;
    for (const Value& member : object.members()) {
        if (member.is("x")) transform.x = member.real();
        if (member.is("y")) transform.y = member.real();
        if (member.is("rotation")) transform.rotation = member.real();
        if (member.is("scaleX")) transform.scale_x = member.real();
        if (member.is("scaleY")) transform.scale_y = member.real();
        if (member.is("shearX")) transform.shear_x = member.real();
        if (member.is("shearY")) transform.shear_y = member.real();
    }
    return transform;
}

}  // namespace json

void read_json(ReadContext& context) {
    fast_json::Parser parser{context.options.limits, context.diagnostics};
    const json::Value root = parser.parse(context.input);
    const json::Value header = root["skeleton"];
    const json::Value written_version = header["spine"];
    const std::string_view text = written_version.string();
    if (context.diagnostics.has_errors()) return;
    const std::optional<Version> version = supported_version(
        text, Encoding::json, (written_version ? written_version : root).place(), context.diagnostics);
    if (!version) return;

    json::Reader reader{parser, {context, *version}};
    SetupBuilder& setup = reader.setup;
    setup.bounds = {header["x"].real(), header["y"].real(), header["width"].real(), header["height"].real()};
    setup.reference_scale = header["referenceScale"].real(100);
    // About what a compact export needs. Growing these step by step would cost as much as parsing.
    setup.skeleton.keys.reserve(std::min(context.input.bytes().size() / 32, context.options.limits.parts));
    setup.skeleton.positions.reserve(setup.skeleton.keys.capacity());
    // Each step refers to what those before it have added.
    json::read_bones(root.require("bones"), reader);
    json::read_slots(root["slots"], reader);
    if (setup.failed()) return;
    json::read_constraints(root, reader);
    if (setup.failed()) return;
    json::read_skins(root["skins"], reader);
    json::read_clips(root, reader);
    json::link_sliders(root, reader);
}

}  // namespace kineo::detail::spine
