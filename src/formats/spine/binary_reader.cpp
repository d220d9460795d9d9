#include "formats/spine/binary_reader.hpp"

#include <algorithm>

#include "parse/strings.hpp"

namespace kineo::detail::spine {
namespace binary {
namespace {

struct Header {
    std::string_view version;
    std::size_t size = 0;
};

std::optional<Header> header_with_version_at(std::string_view bytes, std::size_t at) {
    if (at >= bytes.size()) return std::nullopt;
    const std::size_t size_and_one = static_cast<std::uint8_t>(bytes[at]);
    if (size_and_one < 4 || size_and_one > 33 || size_and_one > bytes.size() - at) return std::nullopt;
    const std::string_view text = bytes.substr(at + 1, size_and_one - 1);
    const auto fits = [](char c) { return is_digit(c) || is_ascii_letter(c) || c == '.' || c == '-'; };
    const bool is_version = is_digit(text[0]) && text[1] == '.' && is_digit(text[2]) && std::ranges::all_of(text, fits);
    return is_version ? std::optional{Header{text, at + size_and_one}} : std::nullopt;
}

/// The hash is 8 bytes from 4.0, and a short string before.
std::optional<Header> find_header(std::string_view bytes) {
    if (const std::optional<Header> header = header_with_version_at(bytes, 8)) return header;
    if (bytes.empty()) return std::nullopt;
    return header_with_version_at(bytes, std::max<std::size_t>(1, static_cast<std::uint8_t>(bytes[0])));
}

void read_bone(Reader& reader) {
    ByteCursor& in = reader.in;
    const std::string_view name = in.string();
    in.enter("bone", name);
    Bone bone;
    if (const std::size_t earlier = reader.setup.skeleton.bones.size(); earlier > 0) {
        bone.parent = BoneId{in.index(earlier, "earlier bone")};
    }
    BoneTransform& t = bone.setup;
    for (float* number : {&t.rotation, &t.x, &t.y, &t.scale_x, &t.scale_y, &t.shear_x, &t.shear_y}) *number = in.real();
    if (reader.version >= v4_3) bone.inherit = reader.inherit();
    bone.length = in.real();
    if (reader.version < v4_3) bone.inherit = reader.inherit();
    bone.needs_set = in.boolean();
    reader.skip_editor_data(4);
    if (reader.has_editor_data && reader.version >= v4_2) {
        in.skip_string();
        in.skip(reader.version >= v4_3 ? 9 : 1);
    }
    if (reader.setup.add_bone(name, bone) == BoneId::none) in.fail("an earlier bone has this name");
    in.leave();
}

void read_slot(Reader& reader) {
    ByteCursor& in = reader.in;
    const std::string_view name = in.string();
    in.enter("slot", name);
    Slot slot{.bone = reader.bone()};
    const Color color = in.color();
    const std::optional<Color> dark = in.dark_color();
    const std::optional<std::string_view> key = in.nullable_reference();
    slot.blend = blend_modes[reader.mode(in.varint(), "blend mode", blend_modes.size() - 1)];
    if (reader.version >= v4_2) reader.skip_editor_data(1);
    if (reader.setup.add_slot(name, slot, key, color, dark) == SlotId::none) in.fail("an earlier slot has this name");
    in.leave();
}

void read_header(Reader& reader) {
    ByteCursor& in = reader.in;
    reader.setup.bounds = {in.real(), in.real(), in.real(), in.real()};
    if (reader.version >= v4_2) reader.setup.reference_scale = in.real();
    reader.has_editor_data = in.boolean();
    if (reader.has_editor_data) {
        in.skip(4);
        in.skip_string();
        in.skip_string();
    }
    in.read_string_table();
}

void read_slider_clips(Reader& reader) {
    const std::size_t clips = reader.setup.context.builder.clips.size();
    for (SliderSettings& slider : reader.setup.skeleton.slider_settings) {
        slider.clip = ClipId{reader.in.index(clips, "clip")};
    }
}

}  // namespace

std::vector<BoneId> Reader::bones() {
    std::vector<BoneId> ids(in.count());
    for (BoneId& id : ids) id = bone();
    return ids;
}

ConstraintId Reader::constraint_at(std::uint32_t index, ConstraintKind kind) {
    const std::span<const ConstraintId> ids = version >= v4_3 ? setup.constraints() : setup.constraints(kind);
    if (index < ids.size() && setup.skeleton[ids[index]].kind == kind) return ids[index];
    in.fail(concat("there is no ", constraint_kinds[index_of(kind)], " constraint number ", index));
    return {};
}

KeyValues Reader::values(KeyFields fields) {
    KeyValues read{};
    for (std::size_t i = 0; i < fields.size(); ++i) {
        read[i] = fields[i].copies_previous && version < v4_0 ? read[i - 1] : in.real();
    }
    return read;
}

}  // namespace binary

bool has_binary_header(std::string_view bytes) { return binary::find_header(bytes).has_value(); }

void read_binary(ReadContext& context) {
    const Place place{std::string{context.input.path()}};
    const std::optional<binary::Header> header = binary::find_header(context.input.bytes());
    if (!header)
        return context.diagnostics.error(place, "this is not a Spine skeleton: it does not start with a version");
    const std::optional<Version> version =
        supported_version(header->version, Encoding::binary, place, context.diagnostics);
    if (!version) return;

    ByteCursor in{context.input.bytes(), context.input.path(), context.diagnostics};
    in.skip(header->size);
    binary::Reader reader{in, {context, *version}};
    binary::read_header(reader);
    reader.list([&] { binary::read_bone(reader); });
    if (reader.setup.skeleton.bones.empty()) in.fail("there are no bones");
    reader.list([&] { binary::read_slot(reader); });
    for (const auto read :
         {binary::read_constraints, binary::read_skins, binary::read_clips, binary::read_slider_clips}) {
        if (reader.failed()) return;
        read(reader);
    }
    if (!reader.failed() && in.left() > 0) in.warn(concat("the last ", in.left(), " bytes are ignored"));
}

}  // namespace kineo::detail::spine
