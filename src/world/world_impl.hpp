#pragma once

#include <type_traits>

#include "kineo/world/world.hpp"
#include "world/clocks/clocks.hpp"
#include "world/clocks/step_events.hpp"
#include "world/drawing/draw_order.hpp"
#include "world/drawing/drawer.hpp"
#include "world/handles.hpp"
#include "world/prepared_asset.hpp"
#include "world/transforms/looks.hpp"
#include "world/transforms/stances.hpp"
#include "world/tweens/tweens.hpp"

namespace kineo {

struct World::Impl {
    detail::Handles handles;
    detail::PreparedAssets assets;
    detail::Clocks clocks;
    detail::Looks looks;
    detail::Tweens tweens;
    detail::Hierarchy hierarchy;
    detail::StanceCache stance_cache;
    detail::DrawOrder order;
    detail::Drawer drawer;
    detail::OptionalColumn<std::uint64_t> user_data;

    /// What `World::clock` reads beyond the clocks' own time, which `set_clock` must not disturb.
    std::int64_t clock_offset = 0;
    detail::StepEvents events;

    /// Calls `change` with the sprite's row. False if the id is stale.
    template <class Change>
    bool with_row(SpriteId sprite, Change change) {
        const std::optional<detail::Row> row = handles.find(sprite);
        if (!row) return false;
        change(*row);
        stance_cache.invalidate(*row);
        return true;
    }

    /// Calls `rule` with the sprite's asset and state. False if the id is stale or the rule returns false.
    template <class Rule>
    bool control(SpriteId sprite, Rule rule) {
        const std::optional<detail::Row> row = handles.find(sprite);
        return row && control(*row, clocks.state(*row), rule);
    }

    template <class Rule>
    bool control(detail::Row row, PlayerState state, Rule rule) {
        const detail::PreparedAsset& prepared = clocks.asset(row);
        if constexpr (std::is_void_v<std::invoke_result_t<Rule, const Asset&, PlayerState&>>) {
            rule(prepared.asset(), state);
        } else if (!rule(prepared.asset(), state)) {
            return false;
        }
        const bool was_paused = pauses_children(row);
        stance_cache.invalidate(row);
        clocks.set(row, prepared, state);
        if (pauses_children(row) != was_paused) update_children(handles.id(row));
        return true;
    }

    /// Likewise, with the sprite's runs and properties.
    template <class Rule>
    bool animate(SpriteId sprite, Rule rule) {
        bool done = true;
        const auto apply = [&](detail::TweenRuns& runs, Properties& properties) {
            if constexpr (std::is_void_v<decltype(rule(runs, properties))>) {
                rule(runs, properties);
            } else {
                done = rule(runs, properties);
            }
        };
        return with_row(sprite, [&](detail::Row row) { tweens.change(row, looks, apply); }) && done;
    }

    bool rebind(detail::Row row, const Asset& asset);
    [[nodiscard]] bool pauses_children(detail::Row row) const {
        return clocks.paused(row) || clocks.held(row) == detail::Hold::paused;
    }
    /// Brings the sprite into line with its parent. True if that changes whether it pauses its children.
    bool follow_parent(SpriteId sprite);
    /// Passes on such a change, as far down as it makes a difference.
    void update_children(SpriteId sprite);
    void remove(SpriteId sprite);
    void close_up_rows();

    [[nodiscard]] detail::Stances stances(YAxis y_axis) {
        stance_cache.set_y_axis(y_axis);
        return {handles, clocks, looks, hierarchy, stance_cache};
    }
};

}  // namespace kineo
