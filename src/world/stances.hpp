#pragma once

#include <cstdint>
#include <vector>

#include "kineo/draw/shapes.hpp"
#include "world/clocks.hpp"
#include "world/handles.hpp"
#include "world/hierarchy.hpp"
#include "world/looks.hpp"

namespace kineo::detail {

/// How a sprite stands once its ancestors have had their say.
struct Stance {
    Affine matrix{};  ///< From the sprite's own space to the game's.
    float alpha = 1;
    bool visible = true;
};

/// Works out poses and stances from a World's parts.
struct Stances {
    /// Stances already worked out, so that drawing a chain of n sprites takes n steps and not n².
    struct Memo {
        std::vector<std::pair<std::uint64_t, Stance>> rows{};  ///< Each with the round that it is from.
        std::vector<Row> pending{};
        std::uint64_t round = 0;
    };

    const Handles& handles;
    const Clocks& clocks;
    const Looks& looks;
    const Hierarchy& hierarchy;
    YAxis y_axis = YAxis::down;
    Memo* memo = nullptr;

    [[nodiscard]] Pose pose(Row row) const;
    /// Without the sprite's own alpha.
    [[nodiscard]] Stance stance(Row row) const;
    [[nodiscard]] PlacedPose placed(Row row, const Stance& stance) const;

private:
    [[nodiscard]] Stance own_stance(Row row) const;
    [[nodiscard]] Stance child_stance(Row child, Row parent, const Stance& of_parent) const;
    [[nodiscard]] Row parent_row(Row row) const;
};

}  // namespace kineo::detail
