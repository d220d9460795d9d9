#pragma once

#include "kineo/draw/shapes.hpp"
#include "world/clocks/clocks.hpp"
#include "world/handles.hpp"
#include "world/transforms/hierarchy.hpp"
#include "world/transforms/looks.hpp"
#include "world/transforms/stance_cache.hpp"

namespace kineo::detail {

/// Works out poses and stances from a World's parts, for the Y axis of the cache.
struct Stances {
    const Handles& handles;
    const Clocks& clocks;
    const Looks& looks;
    const Hierarchy& hierarchy;
    StanceCache& cache;

    [[nodiscard]] Stance stance(Row row) const;
    [[nodiscard]] Pose pose(Row row) const;
    [[nodiscard]] Pose pose(Row row, const Stance& stance) const;
    [[nodiscard]] PlacedPose placed(Row row, const Stance& stance) const;

private:
    [[nodiscard]] Stance own_stance(Row row) const;
    [[nodiscard]] Stance child_stance(Row child, Row parent, const Stance& of_parent) const;
    /// Valid until the cache next changes.
    [[nodiscard]] const Stance& cached_stance(Row row) const;
    [[nodiscard]] Row parent_row(Row row) const;
};

}  // namespace kineo::detail
