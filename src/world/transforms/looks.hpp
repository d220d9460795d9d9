#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "draw/quads.hpp"
#include "tween/tween_data.hpp"
#include "world/columns.hpp"
#include "world/tweens/property_columns.hpp"

namespace kineo::detail {

/// Where and how every sprite is drawn.
struct Looks {
    struct Switches {
        bool hidden : 1 = false;
        bool styled : 1 = false;  ///< It has a paint, a layout or a skin.
        bool is_child : 1 = false;
        bool flip_x : 1 = false;
        bool flip_y : 1 = false;
        bool has_properties : 1 = false;  ///< Some may differ from their defaults.
        bool has_effects : 1 = false;     ///< Likewise.
        bool unused : 1 = false;

        /// Whether it is drawn from its frame, matrix and tint alone.
        [[nodiscard]] bool ordinary() const {
            Switches others = *this;  // Compared as a byte, as compilers would test each bit in turn.
            others.flip_x = others.flip_y = false;
            return std::bit_cast<std::uint8_t>(others) == 0;
        }
    };

    /// With the properties that move and fade a sprite.
    struct Placed {
        Affine matrix;
        float alpha = 1;
    };

    std::vector<Affine> matrices;  ///< With the flips folded in.
    std::vector<Color> tints;
    std::vector<Switches> switches;
    OptionalColumn<Paint> paints;
    OptionalColumn<Layout> layouts;
    OptionalColumn<Skin> skins;
    OptionalColumn<std::uint32_t> seeds;
    PropertyColumns properties;

    void add() {
        matrices.emplace_back();
        tints.push_back(white);
        switches.emplace_back();
    }

    [[nodiscard]] Affine matrix(Row row) const {
        return flipped(matrices[row], switches[row].flip_x, switches[row].flip_y);
    }

    [[nodiscard]] Placed placed(Row row) const {
        if (!switches[row].has_properties) return {matrices[row]};
        Properties values;
        properties.read_placement(row, values);
        return {values.applied_to(matrices[row]), values.alpha};
    }

    void set_matrix(Row row, const Affine& matrix) {
        matrices[row] = flipped(matrix, switches[row].flip_x, switches[row].flip_y);
    }

    void set_position(Row row, Vec2 position) {
        matrices[row].tx = position.x;
        matrices[row].ty = position.y;
    }

    void set_flips(Row row, bool flip_x, bool flip_y) {
        const Affine unflipped = matrix(row);
        switches[row].flip_x = flip_x;
        switches[row].flip_y = flip_y;
        set_matrix(row, unflipped);
    }

    /// For `paints`, `layouts` and `skins`.
    template <class T>
    void set_style(OptionalColumn<T>& column, Row row, const T& value) {
        column.set(row, value);
        switches[row].styled = paints[row] != Paint{} || layouts[row] != Layout{} || skins[row] != Skin{};
    }

    void set_properties(Row row, const Properties& values) {
        properties.set(row, values);
        switches[row].has_properties = values != Properties{};
        switches[row].has_effects = values.effects != Effects{};
    }

    /// These will be written straight to their columns, until the next `set_properties`.
    void expect_changes(Row row, PropertySet changing) {
        if (changing.any()) switches[row].has_properties = true;
        if ((changing >> static_cast<std::size_t>(Property::gamma)).any()) switches[row].has_effects = true;
    }

    void keep(std::span<const Row> kept) {
        keep_rows(matrices, kept);
        keep_rows(tints, kept);
        keep_rows(switches, kept);
        paints.keep(kept);
        layouts.keep(kept);
        skins.keep(kept);
        seeds.keep(kept);
        properties.keep(kept);
    }

    void reserve(std::size_t rows) {
        matrices.reserve(rows);
        tints.reserve(rows);
        switches.reserve(rows);
    }
};

}  // namespace kineo::detail
