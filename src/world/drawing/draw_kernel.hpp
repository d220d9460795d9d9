#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "world/drawing/draw_order.hpp"
#include "world/prepared_asset.hpp"
#include "world/transforms/looks.hpp"

namespace kineo::detail {

/// The sprites to draw, and the view of them.
struct Crowd {
    RowSequence rows;
    std::span<const Stop* const> stops;
    const Looks& looks;
    View view;
    std::optional<Rect> area;  ///< To cull to.

    PerCoordinate camera_x = per_coordinate({view.camera.a, view.camera.b});
    PerCoordinate camera_y = per_coordinate({view.camera.c, view.camera.d});
    PerCoordinate camera_origin = per_coordinate({view.camera.tx, view.camera.ty});
    Rect edges = area.value_or(Rect{});
    PerCoordinate area_start = per_coordinate({edges.x, edges.y});
    PerCoordinate area_end = per_coordinate({edges.right(), edges.bottom()});

    /// Holds `area`, in the game's space. Empty if that has no bounds.
    Rect surroundings = bounds(view.camera.inverse().value_or(Affine::scaling({})) * edges);

    /// A quick test, which is enough for most sprites that are culled.
    [[nodiscard]] bool is_far_off(const Affine& m, float radius) const {
        const Rect& s = surroundings;
        const float x = std::max(s.x - m.tx, m.tx - s.right()) - radius * (std::abs(m.a) + std::abs(m.c));
        const float y = std::max(s.y - m.ty, m.ty - s.bottom()) - radius * (std::abs(m.b) + std::abs(m.d));
        return std::max(x, y) > 0 && !s.empty();
    }

    /// Whether a visible sprite's quads are those of its prepared frame, moved and tinted.
    [[nodiscard]] bool is_plain(Row row) const {
        const Looks::Switches switches = looks.switches[row];
        const Stop& stop = *stops[row];
        if (stop.quad_count == 0 || switches.styled || switches.is_child || switches.has_effects) return false;
        const bool fades_as_one = switches.has_properties && stop.quad_count > 1 && !(looks.placed(row).alpha >= 1);
        return !fades_as_one;
    }
};

/// Consecutive places in a crowd's `rows` whose visible sprites are plain and have one texture.
struct Batch {
    const Texture* texture = nullptr;
    std::size_t first = 0;
    std::size_t end = 0;
    std::size_t quads = 0;
};

/// As much of `wanted` as is truly a batch, and has no more than its `quads`. Writes the vertices unless `out` is
/// null.
Batch place_batch(const Crowd& crowd, const Batch& wanted, Vertex* out);

}  // namespace kineo::detail
