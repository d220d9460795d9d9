#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "draw/quads.hpp"
#include "world/columns.hpp"

namespace kineo::detail {

/// Where and how every sprite is drawn.
struct Looks {
    struct Switches {
        bool hidden : 1 = false;
        bool painted : 1 = false;
        bool flip_x : 1 = false;
        bool flip_y : 1 = false;
    };

    std::vector<Affine> matrices;  ///< With the flips folded in.
    std::vector<Color> tints;
    std::vector<Switches> switches;
    OptionalColumn<Paint> paints;

    void add() {
        matrices.emplace_back();
        tints.push_back(white);
        switches.emplace_back();
    }

    [[nodiscard]] Affine matrix(Row row) const {
        return flipped(matrices[row], switches[row].flip_x, switches[row].flip_y);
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

    void set_paint(Row row, const Paint& paint) {
        paints.set(row, paint);
        switches[row].painted = paint != Paint{};
    }

    void keep(std::span<const Row> kept) {
        keep_rows(matrices, kept);
        keep_rows(tints, kept);
        keep_rows(switches, kept);
        paints.keep(kept);
    }

    void reserve(std::size_t rows) {
        matrices.reserve(rows);
        tints.reserve(rows);
        switches.reserve(rows);
    }
};

}  // namespace kineo::detail
