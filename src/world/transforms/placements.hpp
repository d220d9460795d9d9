#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "draw/sprite_core.hpp"
#include "kineo/world/world.hpp"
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

/// The members of a `SpriteCore` that resolving overwrites.
struct OwnValues {
    Axes axes{};
    Color tint = white;
};

/// A `Layout` without its anchor.
struct Sizing {
    std::optional<Vec2> size{};
    std::optional<NineSlice> nine_slice{};

    friend bool operator==(const Sizing&, const Sizing&) = default;
};

/// Every sprite's `Placement`, in columns. A column past the first two is read only for sprites that have its feature.
///
/// For most sprites, the core as it is set is also what is drawn. One with a feature that changes its axes or its tint
/// has its own values kept aside, and its core is worked out from them before it is drawn.
struct Placements {
    /// These can change what is drawn without any call for the sprite itself.
    static constexpr Feature changing_features = Feature::parent | Feature::tweened_axes | Feature::tweened_alpha;
    static constexpr Feature features_to_resolve =
        changing_features | Feature::size | Feature::held_color | Feature::multiplied_color;

    std::vector<SpriteCore> cores;
    std::vector<Vec2> positions;
    SparseColumn<OwnValues> own_values;
    OptionalColumn<RotationAndScale> rotations_and_scales;
    SparseColumn<Paint> paints;
    OptionalColumn<Vec2> anchors;
    SparseColumn<Sizing> sizings;
    OptionalColumn<Skin> skins;
    OptionalColumn<std::uint32_t> seeds;
    PropertyColumns properties;
    std::vector<Row> pending_rows;     ///< Those whose cores are to be worked out at the next draw.
    std::uint64_t behind_changes = 0;  ///< How often a sprite has gone behind its parent, or come back.

    [[nodiscard]] bool has(Row row, Feature any) const { return cores[row].has(any); }
    void set(Row row, Feature feature, bool on = true) {
        cores[row].set(feature, on);
        note_change(row);
    }

    [[nodiscard]] OwnValues own(Row row) const {
        return has(row, Feature::resolved) ? own_values[row] : OwnValues{cores[row].axes, cores[row].tint};
    }
    [[nodiscard]] bool shows_flipped_x(Row row) const {
        return has(row, Feature::flip_x) != has(row, Feature::mirrored);
    }
    /// Flipping twice changes nothing, so this also removes the flips.
    [[nodiscard]] Affine with_flips(Row row, const Affine& matrix) const {
        return flipped(matrix, shows_flipped_x(row), has(row, Feature::flip_y));
    }
    /// Without the flips.
    [[nodiscard]] Affine matrix(Row row) const { return with_flips(row, own(row).axes.at(positions[row])); }
    [[nodiscard]] Transform transform(Row row) const;
    [[nodiscard]] Layout layout(Row row) const {
        const auto& [size, nine_slice] = sizings[row];
        return {has(row, Feature::anchor) ? std::optional{anchors[row]} : std::nullopt, size, nine_slice};
    }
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
        store_matrix(row, unflipped);
    }
    void set_mirrored(Row row, bool mirrored) {
        if (mirrored == has(row, Feature::mirrored)) return;
        const Affine unflipped = matrix(row);
        cores[row].set(Feature::mirrored, mirrored);
        store_matrix(row, unflipped);
    }
    void set_tint(Row row, Color tint) {
        if (!has(row, Feature::resolved)) {
            cores[row].tint = tint;
            return;
        }
        own_values.edit(row).tint = tint;
        note_change(row);
    }
    void set_paint(Row row, const Paint& paint);
    void set_behind(Row row, bool behind) {
        behind_changes += behind != has(row, Feature::behind) ? 1 : 0;
        cores[row].set(Feature::behind, behind);
    }
    /// The pivot is the caller's to update, since it depends on the clip.
    void set_layout(Row row, const Layout& layout);
    void set_skin(Row row, const Skin& skin);
    void set_properties(Row row, const Properties& values);
    /// These will be written straight to their columns, until the next `set_properties`.
    void expect_changes(Row row, PropertySet changing);

    void add(const SpriteOptions& options);
    /// An unused row is hidden, and its y is NaN.
    void remove(Row row);
    /// `new_rows` gives each old row's new one.
    void keep(std::span<const Row> kept, std::span<const Row> new_rows);
    void reserve(std::size_t rows);

private:
    void store_matrix(Row row, const Affine& matrix) {
        positions[row] = {matrix.tx, matrix.ty};
        if (!has(row, Feature::resolved)) {
            cores[row].axes = Axes::of(with_flips(row, matrix));
            return;
        }
        own_values.edit(row).axes = Axes::of(with_flips(row, matrix));
        note_change(row);
    }
    void note_change(Row row) {
        if (has(row, features_to_resolve | Feature::resolved) && !has(row, Feature::pending)) make_pending(row);
    }
    void make_pending(Row row);
};

}  // namespace kineo::detail
