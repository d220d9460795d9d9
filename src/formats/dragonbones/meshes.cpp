#include <algorithm>
#include <span>

#include "formats/dragonbones/armature_reader.hpp"
#include "formats/dragonbones/values.hpp"

namespace kineo::detail::dragonbones {
namespace {

void report_mesh(JsonValue display, std::string_view fault) {
    if (!fault.empty()) display.error(concat("mesh ", quote(name_in(display["name"])), ": ", fault));
}

/// `absent` unless it is a whole number from 0 to below `end`.
std::uint32_t index_below(double number, std::size_t end) {
    if (number < 0 || number >= static_cast<double>(end)) return absent;
    const auto index = static_cast<std::uint32_t>(number);
    return index == number ? index : absent;
}

std::string triangles_fault(const Mesh& mesh) {
    if (mesh.triangles.size() % 3 != 0) return "its triangles do not come in threes";
    const auto exists = [&](std::uint32_t vertex) { return vertex < mesh.uvs.size(); };
    if (std::ranges::all_of(mesh.triangles, exists)) return "";
    return concat("a triangle has a corner that is not one of its ", mesh.uvs.size(), " vertices");
}

Affine matrix_in(std::span<const double> n) {
    return {narrow(n[0]), narrow(n[1]), narrow(n[2]), narrow(n[3]), narrow(n[4]), narrow(n[5])};
}

/// The vertices are in the mesh's own space, with the pose in which they were bound. Returns a fault, if any.
std::string bind_to_bones(Mesh& mesh, JsonValue display, std::span<const double> weights, std::size_t bones) {
    const std::vector<double> slot_pose = numbers_in(display["slotPose"]);
    if (slot_pose.size() < 6) return "it has weights but no slotPose";
    const std::vector<double> poses = numbers_in(display["bonePose"]);
    std::map<std::uint32_t, Affine> to_bone;
    for (std::span rest = poses; rest.size() >= 7; rest = rest.subspan(7)) {
        const Affine inverse = matrix_in(rest.subspan(1)).inverse().value_or(Affine{});
        to_bone.emplace(index_below(rest[0], bones), inverse * matrix_in(slot_pose));
    }
    to_bone.erase(absent);

    for (const Vec2 vertex : mesh.positions) {
        const std::uint32_t count = weights.empty() ? absent : index_below(weights[0], (weights.size() + 1) / 2);
        if (count == absent) return "its weights end early, or have a bad count";
        weights = weights.subspan(1);
        for (std::uint32_t i = 0; i < count; ++i, weights = weights.subspan(2)) {
            const auto bone = to_bone.find(index_below(weights[0], bones));
            if (bone == to_bone.end()) {
                return concat("it is weighted to bone ", weights[0], ", which its bonePose or the armature lacks");
            }
            mesh.influences.push_back({bone->second * vertex, BoneId{bone->first}, narrow(weights[1])});
            mesh.to_bone.push_back(bone->second);
        }
        mesh.influence_counts.push_back(count);
    }
    return "";
}

/// Returns a fault, if any.
std::string read_binary_weights(const ArmatureReader& reader, std::size_t record, Mesh& mesh) {
    using enum BinaryBody::Array;
    BinaryBody& body = *reader.file.body;
    const std::size_t bones = body.count(ints, record);
    std::size_t next_float = body.count(ints, record + 1);
    std::size_t next_int = record + 2 + bones;
    while (mesh.influence_counts.size() < mesh.uvs.size()) {
        const std::size_t count = body.count(ints, next_int++);
        if (!body.ok() || !reader.take_bytes(count * sizeof(Influence))) return "";
        for (std::size_t i = 0; i < count; ++i, next_float += 3) {
            const std::size_t own = body.count(ints, next_int++);
            const auto bone = own < bones ? static_cast<std::uint32_t>(body.count(ints, record + 2 + own)) : absent;
            if (bone >= reader.armature.bones.size()) return "it is weighted to a bone that does not exist";
            mesh.influences.push_back({body.pair(floats, next_float + 1), BoneId{bone}, body.real(floats, next_float)});
        }
        mesh.influence_counts.push_back(static_cast<std::uint32_t>(count));
    }
    return "";
}

}  // namespace

Mesh read_json_mesh(const ArmatureReader& reader, JsonValue display) {
    const std::vector<double> vertices = numbers_in(display["vertices"]);
    const std::vector<double> uvs = numbers_in(display["uvs"]);
    if (vertices.size() != uvs.size() || vertices.size() % 2 != 0) {
        report_mesh(display, concat("it has ", vertices.size(), " numbers for its vertices and ", uvs.size(),
                                    " for its uvs; they must be equally many pairs"));
        return {};
    }
    Mesh mesh{pairs_of(vertices), pairs_of(uvs)};
    for (const double vertex : numbers_in(display["triangles"])) {
        mesh.triangles.push_back(index_below(vertex, mesh.uvs.size()));
    }
    report_mesh(display, triangles_fault(mesh));
    if (const std::vector<double> weights = numbers_in(display["weights"]); !weights.empty()) {
        report_mesh(display, bind_to_bones(mesh, display, weights, reader.armature.bones.size()));
    }
    return mesh;
}

Mesh read_binary_mesh(const ArmatureReader& reader, JsonValue display) {
    using enum BinaryBody::Array;
    constexpr std::size_t no_weights = 0xFFFF;
    BinaryBody& body = *reader.file.body;
    body.read_for(display);
    const std::size_t record = position_of(display.required("offset"));
    const std::size_t vertices = body.count(ints, record);
    const std::size_t corners = 3 * body.count(ints, record + 1);
    const std::size_t first_float = body.count(ints, record + 2);
    const std::size_t weights = body.count(ints, record + 3);
    Mesh mesh;
    if (!body.ok() || !reader.take_bytes(2 * vertices * sizeof(Vec2) + corners * sizeof(std::uint32_t))) return mesh;
    for (std::size_t i = 0; i < vertices; ++i) {
        mesh.positions.push_back(body.pair(floats, first_float + 2 * i));
        mesh.uvs.push_back(body.pair(floats, first_float + 2 * (vertices + i)));
    }
    for (std::size_t i = 0; i < corners; ++i) {
        mesh.triangles.push_back(static_cast<std::uint32_t>(body.count(ints, record + 4 + i)));
    }
    if (body.ok()) report_mesh(display, triangles_fault(mesh));
    if (weights != no_weights) report_mesh(display, read_binary_weights(reader, weights, mesh));
    return mesh;
}

}  // namespace kineo::detail::dragonbones
