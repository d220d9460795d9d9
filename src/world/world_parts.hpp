#pragma once

#include <type_traits>
#include <vector>

#include "kineo/world/world.hpp"
#include "world/clocks.hpp"
#include "world/draw_order.hpp"
#include "world/handles.hpp"
#include "world/looks.hpp"
#include "world/prepared_asset.hpp"

namespace kineo {

struct World::Parts {
    detail::Handles handles;
    detail::PreparedAssets assets;
    detail::Clocks clocks;
    detail::Looks looks;
    detail::DrawOrder order;
    detail::OptionalColumn<std::uint64_t> user_data;

    /// What `World::clock` reads beyond the clocks' own time, which `set_clock` must not disturb.
    std::int64_t clock_offset = 0;
    std::vector<SpriteEvent> events;
    std::vector<Event> fired;
    std::vector<detail::Row> fired_by;

    /// Calls `change` with the sprite's row. False if the id is stale.
    template <class Change>
    bool with_row(SpriteId sprite, Change change) {
        const std::optional<detail::Row> row = handles.find(sprite);
        if (row) change(*row);
        return row.has_value();
    }

    /// Calls `rule` with the sprite's asset and state. False if the id is stale or the rule returns false.
    template <class Rule>
    bool control(SpriteId sprite, Rule rule) {
        const std::optional<detail::Row> row = handles.find(sprite);
        if (!row) return false;
        const detail::PreparedAsset& prepared = clocks.asset(*row);
        PlayerState state = clocks.state(*row);
        if constexpr (std::is_void_v<std::invoke_result_t<Rule, const Asset&, PlayerState&>>) {
            rule(prepared.asset(), state);
        } else if (!rule(prepared.asset(), state)) {
            return false;
        }
        clocks.set(*row, prepared, state);
        return true;
    }

    bool rebind(detail::Row row, const Asset& asset);
    void close_up_rows();
};

}  // namespace kineo
