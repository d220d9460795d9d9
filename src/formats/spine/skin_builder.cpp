#include "formats/spine/skin_builder.hpp"

#include <algorithm>
#include <array>

#include "formats/spine/units.hpp"
#include "model/portable_math.hpp"

namespace kineo::detail::spine {
namespace {

constexpr std::int64_t longest_sequence = 10'000;

AttachmentKind kind_of(AttachmentType type) {
    using enum AttachmentKind;
    return std::array{quad, box, mesh, mesh, path, point, clipping}[index_of(type)];
}

/// A whole number from 0 to below `end`, which JSON holds as a float.
std::optional<std::uint32_t> index_below(float number, std::size_t end) {
    if (number < 0 || number >= static_cast<float>(end)) return std::nullopt;
    const auto index = static_cast<std::uint32_t>(number);
    return static_cast<float>(index) == number ? std::optional{index} : std::nullopt;
}

Range add_pairs(std::vector<Vec2>& positions, std::span<const float> numbers, float y_factor) {
    const Range range{static_cast<std::uint32_t>(positions.size()), static_cast<std::uint32_t>(numbers.size() / 2)};
    for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
        positions.push_back({numbers[i], numbers[i + 1] * y_factor});
    return range;
}

Affine matrix_of(const BoneTransform& t) {
    const Vec2 turn = portable::direction(t.rotation);
    return {turn.x * t.scale_x, turn.y * t.scale_x, -turn.y * t.scale_y, turn.x * t.scale_y, t.x, t.y};
}

std::string frame_name(std::string_view path, const FileSequence& sequence, std::int64_t frame) {
    const std::string number = std::to_string(sequence.start + frame);
    const std::size_t zeros = sequence.digits - std::min<std::size_t>(sequence.digits, number.size());
    return concat(path, std::string(zeros, '0'), number);
}

}  // namespace

void SkinBuilder::start_skin(std::string_view name, std::span<const BoneId> bones,
                             std::span<const ConstraintId> constraints) {
    if (!setup_.context.take_parts(SetupBuilder::parts_for(name))) name = {};
    const AttachmentSetId id = skeleton_.add(
        name, AttachmentSet{.entries = {static_cast<std::uint32_t>(skeleton_.set_entries.size()), 0},
                            .bones = SkeletonBuilder::append(skeleton_.bone_lists, bones),
                            .constraints = SkeletonBuilder::append(skeleton_.constraint_lists, constraints)});
    if (skins_.emplace(name, id).second && name == "default") skeleton_.default_set = id;
}

void SkinBuilder::add(const FileAttachment& from) {
    const std::string_view name = from.name.value_or(from.key);
    if (!setup_.context.take_parts((sizeof(Attachment) + name.size()) / sizeof(Part))) return;
    current_ = {static_cast<AttachmentSetId>(skeleton_.sets.size() - 1), from.slot, from.key};

    Attachment attachment = from.flags;
    attachment.kind = kind_of(from.type);
    attachment.color = fractions_of(from.color);
    attachment.vertices = add_vertices(from);
    attachment.uvs = add_pairs(skeleton_.positions, from.uvs, 1);
    attachment.triangles = add_triangles(from);
    attachment.lengths = SkeletonBuilder::append(skeleton_.numbers, from.lengths);
    if (attachment.end_slot == from.slot) attachment.end_slot = SlotId::none;
    if (attachment.kind == AttachmentKind::quad || attachment.kind == AttachmentKind::mesh) {
        add_pictures(from, attachment);
    } else if (attachment.kind == AttachmentKind::point) {
        const BoneTransform transform = to_kineo(from.transform);
        attachment.position = {transform.x, transform.y};
        attachment.rotation = transform.rotation;
    }

    const AttachmentId id = skeleton_.add(name, attachment);
    attachments_[current_] = id;
    skeleton_.set_entries.push_back({setup_.placeholder(from.slot, from.key), id});
    ++skeleton_.sets.back().entries.count;
    if (from.type == AttachmentType::linked_mesh) unlinked_.emplace(id, LinkedMesh{current_, from.link});
}

Vertices SkinBuilder::add_vertices(const FileAttachment& from) {
    if (from.weighted) return add_weighted_vertices(from);
    return {.positions = add_pairs(skeleton_.positions, from.vertices, y_unit)};
}

Vertices SkinBuilder::add_weighted_vertices(const FileAttachment& from) {
    Vertices added{.influence_counts = {static_cast<std::uint32_t>(skeleton_.indices.size()), 0},
                   .influences = {static_cast<std::uint32_t>(skeleton_.influences.size()), 0}};
    std::span<const float> rest = from.vertices;
    while (!rest.empty()) {
        const std::optional<std::uint32_t> count = index_below(rest[0], (rest.size() - 1) / 4 + 1);
        if (!count) break;
        rest = rest.subspan(1);
        for (std::uint32_t i = 0; i < *count; ++i, rest = rest.subspan(4)) {
            const std::optional<std::uint32_t> bone = index_below(rest[0], skeleton_.bones.size());
            if (!bone) {
                report(
                    Severity::error, current_,
                    concat("a vertex is weighted to bone ", rest[0], ", and the last is ", skeleton_.bones.size() - 1));
                return {};
            }
            skeleton_.influences.push_back({{rest[1], rest[2] * y_unit}, BoneId{*bone}, rest[3]});
        }
        skeleton_.indices.push_back(*count);
        ++added.influence_counts.count;
        added.influences.count += *count;
    }
    if (!rest.empty() || added.count() != from.vertex_count) {
        report(Severity::error, current_,
               concat("its ", from.vertices.size(), " numbers are not ", from.vertex_count,
                      " vertices, plain or weighted"));
    }
    return added;
}

Range SkinBuilder::add_triangles(const FileAttachment& from) {
    const auto first = static_cast<std::uint32_t>(skeleton_.indices.size());
    for (const float number : from.triangles) {
        const std::optional<std::uint32_t> vertex = index_below(number, from.vertex_count);
        if (!vertex) {
            report(Severity::error, current_,
                   concat("a triangle has vertex ", number, ", which is not one of its ", from.vertex_count));
            return {};
        }
        skeleton_.indices.push_back(*vertex);
    }
    return {first, static_cast<std::uint32_t>(from.triangles.size())};
}

void SkinBuilder::add_pictures(const FileAttachment& from, Attachment& attachment) {
    const std::string_view path = from.path.value_or(from.name.value_or(from.key));
    const FileSequence sequence = from.sequence.value_or(FileSequence{});
    if (sequence.count < 1 || sequence.count > longest_sequence) {
        return report(Severity::error, current_,
                      concat("a sequence has from 1 to ", longest_sequence, " frames, not ", sequence.count));
    }
    const auto count = static_cast<std::uint32_t>(sequence.count);
    if (!setup_.context.take_parts(count * (sizeof(AttachmentPicture) + path.size() + sequence.digits) / sizeof(Part)))
        return;
    if (!std::exchange(atlas_sought_, true)) {
        if (const std::optional<std::string> file = find_atlas(setup_.context))
            atlas_ = read_atlas(*file, setup_.context);
    }
    if (!atlas_) return;
    const auto& atlas = *atlas_;

    attachment.pictures = {static_cast<std::uint32_t>(skeleton_.pictures.size()), count};
    attachment.setup_picture = std::min(sequence.setup, count - 1);
    std::vector<std::string> missing;
    for (std::uint32_t frame = 0; frame < count; ++frame) {
        std::string name = from.sequence ? frame_name(path, sequence, frame) : std::string{path};
        if (!add_picture(from, name, atlas)) missing.push_back(std::move(name));
    }
    if (missing.empty()) return;
    report(Severity::warning, current_,
           concat("the atlas ", quote(atlas.path), " has no region ", quote(missing.front()),
                  missing.size() > 1 ? concat(", nor ", missing.size() - 1, " more of its frames") : "",
                  ", so nothing shows there"));
}

bool SkinBuilder::add_picture(const FileAttachment& from, const std::string& region_name, const Atlas& atlas) {
    AttachmentPicture& picture = skeleton_.pictures.emplace_back();
    const auto found = atlas.regions.find(region_name);
    picture.missing = found == atlas.regions.end();
    if (picture.missing) return false;

    const PackedPicture& packed = found->second;
    const auto [region, is_new] = regions_.try_emplace(&packed);
    if (is_new) region->second = setup_.context.builder.add_region(packed.page, packed.on_page());
    picture.region = region->second;
    if (from.type == AttachmentType::region) {
        picture.uv_matrix = packed.kept_to_page();
        picture.corners = matrix_of(to_kineo(from.transform)) * packed.centered(from.size);
    } else {
        picture.uv_matrix = packed.whole_to_page();
    }
    return true;
}

void SkinBuilder::link_meshes() {
    while (!unlinked_.empty()) {
        // A parent may be linked itself, and must then be done first.
        std::vector<decltype(unlinked_)::iterator> chain;
        for (auto mesh = unlinked_.begin(); mesh != unlinked_.end(); mesh = unlinked_.find(mesh->second.parent)) {
            if (!find_parent(mesh->second)) return;
            chain.push_back(mesh);
        }
        for (; !chain.empty(); chain.pop_back()) {
            const auto& [id, linked] = *chain.back();
            const Attachment& parent = skeleton_[linked.parent];
            Attachment& mesh = skeleton_.attachments[index_of(id)];
            mesh.vertices = parent.vertices;
            mesh.uvs = parent.uvs;
            mesh.triangles = parent.triangles;
            if (linked.link.follows)
                mesh.follows = parent.follows != AttachmentId::none ? parent.follows : linked.parent;
            unlinked_.erase(chain.back());
        }
    }
}

bool SkinBuilder::find_parent(LinkedMesh& mesh) {
    const auto refuse = [&](std::string_view why) {
        report(Severity::error, mesh.address, concat("its parent ", quote(mesh.link.key), " ", why));
        return false;
    };
    if (mesh.parent != AttachmentId::none) return refuse("is linked back to it");
    const auto* skin_name = std::get_if<std::string_view>(&mesh.link.skin);
    const AttachmentSetId skin =
        skin_name != nullptr ? find_skin(*skin_name) : std::get<AttachmentSetId>(mesh.link.skin);
    mesh.parent = find(skin, mesh.link.slot, mesh.link.key);
    if (mesh.parent == AttachmentId::none) {
        return refuse(concat("is not in skin ", skin_name != nullptr ? quote(*skin_name) : concat(index_of(skin))));
    }
    return skeleton_[mesh.parent].kind == AttachmentKind::mesh || refuse("is not a mesh");
}

void SkinBuilder::report(Severity severity, const Address& address, std::string_view message) {
    const auto& [skin, slot, key] = address;
    setup_.context.diagnostics.add({severity, setup_.place(),
                                    concat("skin ", quote(skeleton_.name(skin)), ", slot ", quote(skeleton_.name(slot)),
                                           ", attachment ", quote(key), ": ", message),
                                    severity == Severity::warning ? Cause::left_out : Cause::bad_data});
}

}  // namespace kineo::detail::spine
