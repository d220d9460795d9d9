#include "formats/spine/binary_reader.hpp"

namespace kineo::detail::spine::binary {
namespace {

/// Reads one attachment. From 4.2 a byte of flags says which fields it has; before, it has them all.
class AttachmentReader {
public:
    AttachmentReader(Reader& reader, SlotId slot) : reader_{reader}, in_{reader.in}, to_{.slot = slot} {}

    [[nodiscard]] FileAttachment read() && {
        to_.key = in_.reference();
        in_.enter("attachment", to_.key);
        if (has_flags_) flags_ = in_.flags();
        if (has(3)) to_.name = in_.nullable_reference();
        const std::uint32_t type = has_flags_ ? flags_.field(0, 3) : in_.byte();
        to_.type = static_cast<AttachmentType>(in_.checked_index(type, 7, "attachment type"));
        switch (to_.type) {
            case AttachmentType::region: read_region(); break;
            case AttachmentType::bounding_box: read_outline(4); break;
            case AttachmentType::mesh: has_flags_ ? read_mesh() : read_old_mesh(); break;
            case AttachmentType::linked_mesh: read_linked_mesh(); break;
            case AttachmentType::path: read_path_attachment(); break;
            case AttachmentType::point: read_point(); break;
            case AttachmentType::clipping: read_clipping(); break;
        }
        in_.leave();
        return std::move(to_);
    }

private:
    [[nodiscard]] bool has(int bit) const { return !has_flags_ || flags_[bit]; }
    [[nodiscard]] bool flag(int bit) { return has_flags_ ? flags_[bit] : in_.boolean(); }

    void read_look() {
        if (has(4)) to_.path = in_.nullable_reference();
        if (has(5)) to_.color = in_.color();
        if (has_flags_) read_sequence();
    }

    void read_sequence() {
        if (reader_.version < v4_1 || !flag(6)) return;
        to_.sequence = {in_.varint(), in_.signed_varint(), in_.varint(), in_.varint()};
    }

    void read_region() {
        if (has_flags_) {
            read_look();
        } else {
            to_.path = in_.nullable_reference();
        }
        to_.transform = {.rotation = in_.real_if(has(7))};
        BoneTransform& t = to_.transform;
        for (float* number : {&t.x, &t.y, &t.scale_x, &t.scale_y, &to_.size.x, &to_.size.y}) *number = in_.real();
        if (has_flags_) return;
        to_.color = in_.color();
        read_sequence();
    }

    void read_vertices(int weighted_bit) {
        to_.weighted = flag(weighted_bit);
        if (!to_.weighted) return in_.reals(2 * to_.vertex_count, to_.vertices);
        if (reader_.version >= v4_3) in_.varint();
        for (std::size_t vertex = 0; vertex < to_.vertex_count; ++vertex) {
            const std::uint32_t influences = in_.count(13);
            to_.vertices.push_back(static_cast<float>(influences));
            for (std::uint32_t i = 0; i < influences; ++i) {
                const auto bone = static_cast<float>(index_of(reader_.bone()));
                to_.vertices.insert(to_.vertices.end(), {bone, in_.real(), in_.real(), in_.real()});
            }
        }
    }

    void read_outline(int weighted_bit) {
        to_.vertex_count = in_.count();
        read_vertices(weighted_bit);
        if (to_.type == AttachmentType::path) in_.reals(to_.vertex_count / 3, to_.lengths);
        reader_.skip_editor_data(4);
    }

    void read_old_mesh() {
        read_look();
        to_.vertex_count = in_.count();
        in_.reals(2 * to_.vertex_count, to_.uvs);
        to_.triangles.resize(in_.count(2));
        for (float& vertex : to_.triangles) vertex = static_cast<float>(in_.big_endian(2));
        read_vertices(7);
        in_.varint();  // The hull.
        read_sequence();
        if (reader_.has_editor_data) in_.skip(std::size_t{2} * in_.count(2) + 8);
    }

    void read_mesh() {
        read_look();
        const std::size_t hull = in_.varint();
        to_.vertex_count = in_.count();
        read_vertices(7);
        in_.reals(2 * to_.vertex_count, to_.uvs);
        if (hull + 2 > to_.uvs.size()) return in_.fail(concat("a hull of ", hull, " vertices leaves no triangles"));
        to_.triangles.resize(3 * (to_.uvs.size() - hull - 2));
        for (float& vertex : to_.triangles) vertex = static_cast<float>(in_.varint());
        if (reader_.version >= v4_3) reader_.list([&] { in_.varint(); });  // The slots of its linked meshes.
        if (reader_.has_editor_data) reader_.list([&] { in_.varint(); });
        reader_.skip_editor_data(8);
    }

    void read_linked_mesh() {
        read_look();
        MeshLink& link = to_.link;
        link.slot = reader_.version >= v4_3 ? reader_.slot() : to_.slot;
        if (has_flags_) {
            link.skin = AttachmentSetId{in_.varint()};
        } else {
            link.skin = in_.nullable_reference().value_or("default");
        }
        link.key = in_.reference();
        link.follows = flag(7);
        if (!has_flags_) read_sequence();
        reader_.skip_editor_data(8);
    }

    void read_path_attachment() {
        to_.flags.closed = flag(4);
        to_.flags.constant_speed = flag(5);
        read_outline(6);
    }

    void read_point() {
        for (float* number : {&to_.transform.rotation, &to_.transform.x, &to_.transform.y}) *number = in_.real();
        reader_.skip_editor_data(4);
    }

    void read_clipping() {
        to_.flags.end_slot = reader_.slot();
        to_.flags.convex = reader_.version >= v4_3 && flags_[5];
        to_.flags.inverse = reader_.version >= v4_3 && flags_[6];
        read_outline(4);
    }

    Reader& reader_;
    ByteCursor& in_;
    bool has_flags_ = reader_.version >= v4_2;
    Flags flags_;
    FileAttachment to_;
};

void read_attachments(Reader& reader, std::uint32_t slots) {
    for (; slots > 0 && !reader.failed(); --slots) {
        const SlotId slot = reader.slot();
        reader.list([&] {
            const FileAttachment attachment = AttachmentReader{reader, slot}.read();
            if (!reader.failed()) reader.skins.add(attachment);
        });
    }
}

std::vector<ConstraintId> read_skin_constraints(Reader& reader) {
    std::vector<ConstraintId> ids;
    if (reader.version >= v4_3) {
        const std::span<const ConstraintId> all = reader.setup.constraints();
        reader.list([&] {
            const std::uint32_t index = reader.in.index(all.size(), "constraint");
            if (!reader.failed()) ids.push_back(all[index]);
        });
        return ids;
    }
    for (const ConstraintKind kind : {ConstraintKind::ik, ConstraintKind::transform, ConstraintKind::path}) {
        reader.list([&] { ids.push_back(reader.constraint(kind)); });
    }
    if (reader.version == v4_2) reader.list([&] { ids.push_back(reader.constraint(ConstraintKind::physics)); });
    return ids;
}

}  // namespace

void read_skins(Reader& reader) {
    if (const std::uint32_t slots = reader.in.count(); slots > 0) {
        reader.skins.start_skin("default", {}, {});
        read_attachments(reader, slots);
    }
    reader.list([&] {
        const std::string_view name = reader.name();
        reader.in.enter("skin", name);
        if (reader.version >= v4_2) reader.skip_editor_data(4);
        const std::vector<BoneId> bones = reader.bones();
        reader.skins.start_skin(name, bones, read_skin_constraints(reader));
        read_attachments(reader, reader.in.count());
        reader.in.leave();
    });
    if (!reader.failed()) reader.skins.link_meshes();
}

}  // namespace kineo::detail::spine::binary
