#include "formats/spine/json_reader.hpp"

namespace kineo::detail::spine::json {
namespace {

std::uint32_t read_count(const Value& value) { return static_cast<std::uint32_t>(value.integer(0, 0)); }

void read_look(const Value& item, FileAttachment& attachment) {
    attachment.path = optional_string(item["path"]);
    attachment.color = read_color(item["color"]);
    if (const Value sequence = item["sequence"]) {
        attachment.sequence = {sequence.require("count").integer(1), sequence["start"].integer(1),
                               read_count(sequence["digits"]), read_count(sequence["setup"])};
    }
}

void read_vertices(const Value& item, std::size_t count, FileAttachment& attachment) {
    item.require("vertices").all_numbers(attachment.vertices);
    attachment.vertex_count = count;
    attachment.weighted = attachment.vertices.size() != 2 * count;
}

void read_mesh(const Value& item, const Reader& reader, FileAttachment& attachment) {
    read_look(item, attachment);
    if (attachment.type == AttachmentType::linked_mesh || item.find("parent", "source")) {
        const Value slot = item["slot"];
        attachment.type = AttachmentType::linked_mesh;
        attachment.link = {.skin = item["skin"].string("default"),
                           .slot = slot ? reader.slot(slot) : attachment.slot,
                           .key = item.require("parent", "source").string(),
                           .follows = item.find("timelines", "deform").boolean(true)};
        return;
    }
    const Value uvs = item.require("uvs");
    uvs.all_numbers(attachment.uvs);
    if (attachment.uvs.size() % 2 != 0) uvs.reject("pairs of numbers");
    item.require("triangles").all_numbers(attachment.triangles);
    read_vertices(item, attachment.uvs.size() / 2, attachment);
}

void read_outline(const Value& item, const Reader& reader, FileAttachment& attachment) {
    read_vertices(item, read_count(item.require("vertexCount")), attachment);
    Attachment& flags = attachment.flags;
    if (attachment.type == AttachmentType::path) {
        item["lengths"].all_numbers(attachment.lengths);
        flags.closed = item["closed"].boolean();
        flags.constant_speed = item["constantSpeed"].boolean(true);
    } else if (attachment.type == AttachmentType::clipping) {
        if (const Value end = item["end"]) flags.end_slot = reader.slot(end);
        flags.convex = item["convex"].boolean();
        flags.inverse = item["inverse"].boolean();
    }
}

void read_attachment(const Value& item, SlotId slot, Reader& reader) {
    static constexpr std::array<std::string_view, 7> types{"region", "boundingbox", "mesh",    "linkedmesh",
                                                           "path",   "point",       "clipping"};
    if (item.kind() != JsonKind::object) return item.reject("an object");
    const Diagnostics& diagnostics = reader.setup.context.diagnostics;
    const std::size_t errors_before = diagnostics.count(Severity::error);
    const std::string_view type_name = item["type"].string("region");
    const std::optional<std::size_t> type = position_of(type_name, types);
    if (!type) {
        return item.warning(
            concat("attachment ", quote(item.key()), " has the unknown type ", quote(type_name), ", and is skipped"));
    }

    FileAttachment attachment{static_cast<AttachmentType>(*type), slot, item.key(), optional_string(item["name"])};
    switch (attachment.type) {
        case AttachmentType::region:
            read_look(item, attachment);
            attachment.size = {item.require("width").real(), item.require("height").real()};
            attachment.transform = read_transform(item);
            break;
        case AttachmentType::point: attachment.transform = read_transform(item); break;
        case AttachmentType::mesh:
        case AttachmentType::linked_mesh: read_mesh(item, reader, attachment); break;
        default: read_outline(item, reader, attachment);
    }
    if (diagnostics.count(Severity::error) == errors_before) reader.skins.add(attachment);
}

void read_attachments(const Value& by_slot, Reader& reader) {
    for (const Value& by_key : by_slot.members()) {
        const SlotId slot = reader.setup.find_slot(by_key.key());
        if (slot == SlotId::none) {
            by_key.error("there is no slot " + quote(by_key.key()));
            continue;
        }
        for (const Value& item : by_key.members()) read_attachment(item, slot, reader);
    }
}

void read_skin(const Value& skin, Reader& reader) {
    const std::string_view name = skin.require("name").string();
    reader.parser.enter("skin", name);
    std::vector<ConstraintId> constraints;
    for (std::size_t kind = 0; kind < constraint_kinds.size(); ++kind) {
        const Value names = skin[constraint_kinds[kind]];
        for (const Value& item : names.items()) {
            constraints.push_back(reader.setup.find_constraint(static_cast<ConstraintKind>(kind), item.string()));
            if (constraints.back() != ConstraintId::none) continue;
            item.error(concat("there is no ", constraint_kinds[kind], " constraint ", quote(item.string())));
        }
    }
    reader.skins.start_skin(name, reader.bones(skin["bones"]), constraints);
    read_attachments(skin["attachments"], reader);
    reader.parser.leave();
}

}  // namespace

void read_skins(const Value& skins, Reader& reader) {
    if (skins.kind() == JsonKind::object) {  // Before 3.8.
        for (const Value& skin : skins.members()) {
            reader.parser.enter("skin", skin.key());
            reader.skins.start_skin(skin.key(), {}, {});
            read_attachments(skin, reader);
        }
        reader.parser.leave();
    } else {
        for (const Value& skin : skins.items()) read_skin(skin, reader);
    }
    if (!reader.setup.failed()) reader.skins.link_meshes();
}

}  // namespace kineo::detail::spine::json
