#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "draw/list_writer.hpp"
#include "draw/triangles.hpp"

namespace kineo::detail {

/// Which part of the plane a clipping polygon shows.
enum class ClipArea : std::uint8_t { inside, inside_hull, outside_hull };

/// Cuts the meshes of one sprite to a polygon, which it first splits into convex pieces. It works in doubles, so that a
/// corner which two pieces share rounds to the same floats in both, and no seam opens.
class Clipper {
public:
    explicit Clipper(ListWriter& writer) : writer_{writer}, scratch_{writer.scratch()} {}

    /// The polygon has either winding, and `matrix` takes it to the target.
    void set_polygon(std::span<const Vec2> polygon, const Affine& matrix, ClipArea area);

    struct Written {
        std::size_t vertices = 0;
        std::size_t triangles = 0;
    };
    /// Writes what is left of a mesh of one colour at the start of the list writer's room.
    [[nodiscard]] Written clip(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices);

private:
    void split_into_triangles();
    void clip_inside(const Triangle& triangle);
    void clip_outside(const Triangle& triangle);
    void load(const Triangle& triangle);
    /// Puts in `scratch_.cut` the part of `scratch_.polygon` that is on the inner side of this clockwise edge.
    void cut(Vec2 from, Vec2 to);
    void write(const MeshScratch::Polygon& polygon, Color color);

    ListWriter& writer_;
    MeshScratch& scratch_;
    std::size_t piece_size_ = 3;  ///< Corners of each of `scratch_.pieces`.
    bool shows_outside_ = false;
    Written written_;
    /// Bounds the time and memory that any one skeleton can take. What is still to be clipped then is left out.
    std::ptrdiff_t steps_left_ = 1 << 24;
};

}  // namespace kineo::detail
