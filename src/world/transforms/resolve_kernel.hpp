#pragma once

#include <cstddef>
#include <span>

#include "draw/sprite_core.hpp"
#include "world/transforms/hierarchy.hpp"
#include "world/transforms/placements.hpp"

namespace kineo::detail {

struct ResolveColumns {
    SpriteCore* cores = nullptr;
    SparseColumn<OwnValues>::View own_values{};
    SparseColumn<Links>::View links{};
    const FrameQuads* const* frames = nullptr;
    Vec2* positions = nullptr;          ///< With their tweens.
    RootAndOffset* families = nullptr;  ///< Null unless the view snaps.
    std::span<const float> alphas{};
    YAxis y_axis = YAxis::down;
};

/// Resolves the two commonest cases to the same numbers as `Resolver` does: a root that only fades, and a child
/// of a flipbook root that is drawn as it was set. It stops at any other sprite, and returns how many it has done.
[[nodiscard]] std::size_t resolve_common_rows(const ResolveColumns& columns, std::span<const Row> rows);

}  // namespace kineo::detail
