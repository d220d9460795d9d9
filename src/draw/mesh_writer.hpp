#pragma once

#include <cstddef>
#include <optional>

#include "draw/sprite_writer.hpp"

namespace kineo::detail {

/// Where a sprite is that has no parent.
[[nodiscard]] inline PlacedSprite placed_sprite(const Placement& placement) {
    const Affine matrix = matrix_of(placement);
    PlacedSprite sprite{{.axes = Axes::of(matrix), .tint = placement.tint}, {matrix.tx, matrix.ty}};
    sprite.core.fade(placement.properties.alpha);
    return sprite;
}

/// A mesh's own paint joined with its sprite's.
struct MeshPaint {
    Color tint = white;                     ///< For its vertices.
    std::optional<ColorTransform> color{};  ///< What they cannot hold.
    Blend blend = Blend::normal;
};

/// Places and paints the meshes of one sprite, in a layer if it needs one.
class MeshWriter {
public:
    /// With `as_layer`, it is a layer even if it has no effects.
    MeshWriter(ListWriter& writer, const PlacedSprite& sprite, const Placement& placement, bool as_layer);

    /// From the sprite's art to the target.
    [[nodiscard]] const Affine& matrix() const { return matrix_; }
    [[nodiscard]] const Skin& skin() const { return skin_; }
    /// Nothing if such a mesh would not show.
    [[nodiscard]] std::optional<MeshPaint> painted(const Paint& own) const;
    /// Takes in a mesh from the list writer's room.
    void commit(std::size_t vertices, std::size_t triangles, const RunTexture& texture, const MeshPaint& paint) {
        writer_.commit_mesh(vertices, triangles, texture, paint.blend, paint.color ? &*paint.color : nullptr);
    }
    /// Call it after the last mesh.
    void finish();

private:
    ListWriter& writer_;
    const Skin& skin_;
    Affine matrix_;
    bool is_layer_;
    bool is_hidden_;
    Color tint_ = white;
    const Paint* paint_ = nullptr;  ///< Null if it changes nothing.
};

}  // namespace kineo::detail
