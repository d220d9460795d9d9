#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "draw/instance.hpp"
#include "tween/tween_data.hpp"
#include "world/columns.hpp"
#include "world/tweens/property_columns.hpp"

namespace kineo::detail {

/// As they were given, since a matrix does not tell. The rotation is NaN if a matrix was given.
struct RotationAndScale {
    float rotation = 0;
    Vec2 scale{1, 1};

    friend bool operator==(const RotationAndScale&, const RotationAndScale&) = default;
};

/// Every sprite's `Placement`, in columns. A column past the first two is read only for sprites that have its feature.
struct Placements {
    std::vector<SpriteCore> cores;
    std::vector<Vec2> positions;
    OptionalColumn<RotationAndScale> rotations_and_scales;
    OptionalColumn<Paint> paints;
    OptionalColumn<Layout> layouts;
    OptionalColumn<Skin> skins;
    OptionalColumn<std::uint32_t> seeds;
    PropertyColumns properties;

    [[nodiscard]] bool has(Row row, Feature any) const { return cores[row].has(any); }

    /// Without the flips.
    [[nodiscard]] Affine matrix(Row row) const { return with_flips(row, cores[row].matrix(positions[row])); }
    [[nodiscard]] Transform transform(Row row) const;
    [[nodiscard]] Placement operator[](Row row) const;

    void set_matrix(Row row, const Affine& matrix) {
        store_matrix(row, matrix);
        rotations_and_scales.edit(row).rotation = std::numeric_limits<float>::quiet_NaN();
    }
    void set_transform(Row row, const Transform& transform) {
        store_matrix(row, transform.matrix());
        rotations_and_scales.set(row, {transform.rotation, transform.scale});
    }
    void set_flips(Row row, bool flip_x, bool flip_y) {
        const Affine unflipped = matrix(row);
        cores[row].set(Feature::flip_x, flip_x);
        cores[row].set(Feature::flip_y, flip_y);
        cores[row].set_axes(with_flips(row, unflipped));
    }
    void set_paint(Row row, const Paint& paint);
    /// The pivot is the caller's to update, since it depends on the clip.
    void set_layout(Row row, const Layout& layout);
    void set_skin(Row row, const Skin& skin);
    void set_properties(Row row, const Properties& values);
    /// These will be written straight to their columns, until the next `set_properties`.
    void expect_changes(Row row, PropertySet changing);

    void add();
    void keep(std::span<const Row> kept);
    void reserve(std::size_t rows);

private:
    /// It also takes them off again.
    [[nodiscard]] Affine with_flips(Row row, const Affine& matrix) const {
        return flipped(matrix, has(row, Feature::flip_x), has(row, Feature::flip_y));
    }
    void store_matrix(Row row, const Affine& matrix) {
        cores[row].set_axes(with_flips(row, matrix));
        positions[row] = {matrix.tx, matrix.ty};
    }
};

}  // namespace kineo::detail
