#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "draw/mesh_writer.hpp"
#include "kineo/draw/draw_list.hpp"

// A game's own mesh. Its uvs are those of the authored picture, which a pack may have cut up and moved.
namespace kineo {
namespace detail {
namespace {

/// What is left of a triangle after up to four cuts.
struct TrianglePiece {
    std::array<Vertex, 8> corners{};
    std::size_t count = 0;

    /// Rounding can leave a sliver with more corners than a convex polygon would have.
    void add(const Vertex& corner) {
        if (count < corners.size()) corners[count++] = corner;
    }
};

/// Colours are mixed in premultiplied form, as renderers mix them.
Vertex vertex_between(const Vertex& a, const Vertex& b, float t) {
    const float first = (1 - t) * static_cast<float>(a.color.a);
    const float second = t * static_cast<float>(b.color.a);
    const float weight = first + second > 0 ? second / (first + second) : t;
    const auto mix = [](float from, float to, float part) {
        return static_cast<std::uint8_t>(std::lround(from + (to - from) * part));
    };
    return {a.position + (b.position - a.position) * t,
            {mix(a.color.r, b.color.r, weight), mix(a.color.g, b.color.g, weight), mix(a.color.b, b.color.b, weight),
             mix(a.color.a, b.color.a, t)},
            a.uv + (b.uv - a.uv) * t};
}

/// The part whose uvs on this axis are above `edge`, or below it if `side` is -1.
TrianglePiece cut_at_uv(const TrianglePiece& piece, float Vec2::* axis, float edge, float side) {
    TrianglePiece rest;
    for (std::size_t i = 0; i < piece.count; ++i) {
        const Vertex& a = piece.corners[i];
        const Vertex& b = piece.corners[(i + 1) % piece.count];
        const float from = (a.uv.*axis - edge) * side;
        const float to = (b.uv.*axis - edge) * side;
        if (from >= 0) rest.add(a);
        // From the inside out, so that triangles which share an edge get the same corner on it.
        if (from > 0 && to < 0 && std::isfinite(from - to)) rest.add(vertex_between(a, b, from / (from - to)));
        if (from < 0 && to > 0 && std::isfinite(to - from)) rest.add(vertex_between(b, a, to / (to - from)));
    }
    return rest;
}

/// The part from `low` to `high` on this axis, with those before and after it if that is the picture's edge. Those
/// repeat the edge, so their uvs are moved `inset` inside it.
std::array<TrianglePiece, 3> cut_along(const TrianglePiece& piece, float Vec2::* axis, float low, float high,
                                       float inset) {
    const auto beyond = [&](float edge, float side) {
        const auto is_beyond = [&](const Vertex& corner) { return (corner.uv.*axis - edge) * side > 0; };
        if (std::ranges::none_of(std::span{piece.corners}.first(piece.count), is_beyond)) return TrianglePiece{};
        TrianglePiece outer = cut_at_uv(piece, axis, edge, side);
        for (Vertex& corner : outer.corners) corner.uv.*axis = edge - side * inset;
        return outer;
    };
    constexpr float slack = 1e-6F;
    return {low <= slack ? beyond(low, -1) : TrianglePiece{}, cut_at_uv(cut_at_uv(piece, axis, low, 1), axis, high, -1),
            high >= 1 - slack ? beyond(high, 1) : TrianglePiece{}};
}

Rect uv_bounds(std::span<const Vertex> vertices) {
    Vec2 low = vertices[0].uv;
    Vec2 high = low;
    for (const Vertex& vertex : vertices) {
        low = {std::min(low.x, vertex.uv.x), std::min(low.y, vertex.uv.y)};
        high = {std::max(high.x, vertex.uv.x), std::max(high.y, vertex.uv.y)};
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

class OwnMeshWriter {
public:
    OwnMeshWriter(ListWriter& writer, MeshWriter& meshes, const MeshPaint& paint)
        : writer_{writer}, meshes_{meshes}, paint_{paint} {}

    void write(const Mesh& mesh) {
        const PreparedTexture& original = PreparedFrames::of(AssetData::of(mesh.asset)).textures[index(mesh.texture)];
        const RunTexture texture = skinned(original, meshes_.skin());
        const MovedPicture* picture = texture.texture->packed.get();
        if (picture == nullptr) return write(mesh.vertices, mesh.indices, texture, nullptr);
        const SheetPlace* place = picture->find(uv_bounds(mesh.vertices));
        if (place != nullptr && !place->kept.empty() && holds_uvs(place->kept, uv_bounds(mesh.vertices)))
            return write(mesh.vertices, mesh.indices, sheet_of(*picture, *place), place);
        for (auto rest = mesh.indices; rest.size() >= 3; rest = rest.subspan(3)) {
            if (std::ranges::max(rest.first<3>()) >= mesh.vertices.size()) continue;
            write_triangle({{mesh.vertices[rest[0]], mesh.vertices[rest[1]], mesh.vertices[rest[2]]}, 3}, *picture);
        }
    }

private:
    void write_triangle(const TrianglePiece& triangle, const MovedPicture& picture) {
        const Rect uvs = uv_bounds(std::span{triangle.corners}.first(3));
        const SheetPlace* best = picture.find(uvs);
        if (best != nullptr && holds_uvs(best->area, uvs)) return write_within(triangle, picture, *best);
        for (const SheetPlace& place : picture.places) {
            if (&place == best || best == nullptr || !holds_uvs(best->area, place.area))
                write_within(triangle, picture, place);
        }
    }

    void write_within(const TrianglePiece& triangle, const MovedPicture& picture, const SheetPlace& place) {
        static constexpr std::array<std::uint32_t, 18> fan{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7};
        const Rect& kept = place.kept;
        if (kept.empty()) return;
        const Vec2 sheet = uv_extent(picture.sheets[place.sheet].size);
        const Vec2 half_texel{kept.width / (2 * sheet.x * place.on_sheet.width),
                              kept.height / (2 * sheet.y * place.on_sheet.height)};
        for (const TrianglePiece& column : cut_along(triangle, &Vec2::x, kept.x, kept.right(), half_texel.x)) {
            if (column.count < 3) continue;
            for (const auto& [corners, count] : cut_along(column, &Vec2::y, kept.y, kept.bottom(), half_texel.y)) {
                if (count >= 3)
                    write(std::span{corners}.first(count), std::span{fan}.first(3 * (count - 2)),
                          sheet_of(picture, place), &place);
            }
        }
    }

    /// `place` is null if the uvs are right as they are.
    void write(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices, const RunTexture& texture,
               const SheetPlace* place) {
        const ListWriter::MeshRoom room = writer_.mesh_room(vertices.size(), indices.size() / 3);
        std::ranges::transform(vertices, room.vertices, [&](const Vertex& vertex) {
            return Vertex{meshes_.matrix() * vertex.position, modulate(vertex.color, paint_.tint), vertex.uv};
        });
        if (place != nullptr) move_uvs({room.vertices, vertices.size()}, *place);
        std::size_t written = 0;
        for (auto rest = indices; rest.size() >= 3; rest = rest.subspan(3)) {
            if (std::ranges::max(rest.first<3>()) >= vertices.size()) continue;
            for (const std::uint32_t corner : rest.first<3>()) room.indices[written++] = room.first_vertex + corner;
        }
        meshes_.commit(vertices.size(), written / 3, texture, paint_);
    }

    [[nodiscard]] RunTexture sheet_of(const MovedPicture& picture, const SheetPlace& place) const {
        return {PreparedTexture::of(picture.sheets[place.sheet]), palette_of(meshes_.skin())};
    }

    ListWriter& writer_;
    MeshWriter& meshes_;
    const MeshPaint& paint_;
};

}  // namespace
}  // namespace detail

void DrawList::add_mesh(const Mesh& mesh, const Placement& placement) {
    if (detail::index(mesh.texture) >= mesh.asset.textures().size()) return;
    detail::ListWriter writer{*this};
    writer.keep(mesh.asset);
    detail::MeshWriter meshes{writer, detail::placed_sprite(placement), placement, placement.isolated};
    const std::optional<detail::MeshPaint> paint = meshes.painted({});
    if (paint && !mesh.vertices.empty()) detail::OwnMeshWriter{writer, meshes, *paint}.write(mesh);
    meshes.finish();
}

}  // namespace kineo
