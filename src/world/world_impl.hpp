#pragma once

#include <string>
#include <type_traits>

#include "kineo/world/world.hpp"
#include "model/saved_bytes.hpp"
#include "world/clocks/clocks.hpp"
#include "world/clocks/step_events.hpp"
#include "world/drawing/draw_order.hpp"
#include "world/drawing/pipeline.hpp"
#include "world/graphs/animators.hpp"
#include "world/handles.hpp"
#include "world/hits/hit_tests.hpp"
#include "world/replacements.hpp"
#include "world/skeletons/skeletons.hpp"
#include "world/time_scales.hpp"
#include "world/transforms/placements.hpp"
#include "world/transforms/resolver.hpp"
#include "world/tweens/numbers.hpp"
#include "world/tweens/tweens.hpp"

namespace kineo {

struct World::Impl {
    detail::Handles handles;
    detail::Clocks clocks;
    detail::Skeletons skeletons;
    detail::Placements placements;
    detail::Tweens tweens;
    detail::Numbers numbers;
    detail::Animators animators;
    detail::TimeScales time_scales;
    detail::Hierarchy hierarchy;
    detail::TransformCache transform_cache;
    detail::DrawOrder order;
    detail::Pipeline pipeline;
    detail::OptionalColumn<std::uint64_t> user_data;
    detail::OptionalColumn<detail::HitSettings> hit_settings;
    detail::HitTests hit_tests;

    /// What `World::clock` reads beyond the clocks' own time, which `set_clock` must not disturb.
    std::int64_t clock_offset = 0;
    detail::Replacements replacements;
    detail::StepEvents events;
    detail::Scratch<detail::Row> kept_rows;
    detail::Scratch<detail::Row> new_rows;
    detail::Scratch<detail::Thaw> thawed;
    detail::Scratch<SkeletonPlayer> edited_skeleton;

    /// What `get` makes of the sprite's row; nothing if the id is stale.
    template <class Get>
    [[nodiscard]] std::optional<std::invoke_result_t<Get, detail::Row>> read(SpriteId sprite, Get get) const {
        const std::optional<detail::Row> row = handles.find(sprite);
        return row ? std::optional{get(*row)} : std::nullopt;
    }

    /// Calls `change` with the sprite's row. False if the id is stale.
    template <class Change>
    bool with_row(SpriteId sprite, Change change) {
        const std::optional<detail::Row> row = handles.find(sprite);
        if (!row) return false;
        transform_cache.invalidate(*row, hierarchy);
        change(*row);
        return true;
    }

    /// Calls `rule` with the sprite's asset and state. False if the id is stale or the rule returns false.
    template <class Rule>
    bool control(SpriteId sprite, Rule rule) {
        const std::optional<detail::Row> row = handles.find(sprite);
        return row && control(*row, state(*row), rule);
    }

    template <class Rule>
    bool control(detail::Row row, PlayerState playback, Rule rule) {
        if constexpr (std::is_void_v<std::invoke_result_t<Rule, const Asset&, PlayerState&>>) {
            rule(clocks.asset(row), playback);
        } else if (!rule(clocks.asset(row), playback)) {
            return false;
        }
        set_state(row, playback);
        return true;
    }

    /// Likewise, with the `SkeletonPlayer` of a sprite that has one.
    template <class Rule>
    bool control_skeleton(detail::Row row, Rule rule) {
        if (!rule(skeletons.player(row))) return false;
        note_skeleton_change(row);
        return true;
    }

    /// Likewise, with the sprite's runs and properties.
    template <class Rule>
    bool animate(SpriteId sprite, Rule rule) {
        bool done = true;
        const auto apply = [&](detail::TweenRuns& runs, detail::TweenValues& properties) {
            if constexpr (std::is_void_v<decltype(rule(runs, properties))>) {
                rule(runs, properties);
            } else {
                done = rule(runs, properties);
            }
        };
        return with_row(sprite, [&](detail::Row row) { tweens.change(row, placements, apply); }) && done;
    }

    /// Likewise, with its animator. False too if it has none.
    template <class Change>
    bool with_animator(SpriteId sprite, Change change) {
        const std::optional<detail::Row> row = handles.find(sprite);
        if (!row) return false;
        Animator* animator = animators.find(*row);
        if (animator == nullptr) return false;
        animators.wake(*row);
        return change(*animator);
    }

    // world_playback.cpp
    /// As of now. A skeleton's is that of its track 0.
    [[nodiscard]] PlayerState state(detail::Row row) const { return skeletons.state(row, clocks); }
    void set_state(detail::Row row, const PlayerState& playback);
    /// Sets the sprite's row of `clocks`, and updates all that depends on it.
    void set_clock_state(detail::Row row, const PlayerState& playback);
    bool rebind(detail::Row row, const Asset& asset);
    bool rebind_playback(detail::Row row, const Asset& asset);
    /// Updates what is stored of the sprite that depends on its clip or its colour.
    void update_from_clip(detail::Row row);
    /// False if `update_from_clip` has nothing to update for any sprite.
    [[nodiscard]] bool depends_on_clips() const {
        return clocks.has_colors() || !placements.anchors.unused() || placements.sizings.rows() > 0;
    }
    /// As `Clocks::try_switch_clip`.
    bool try_switch_clip(detail::Row row, ClipId clip);

    // world_skeletons.cpp
    [[nodiscard]] bool is_skeleton(detail::Row row) const { return skeletons.find(row) != nullptr; }
    /// Makes the sprite a skeleton or a flipbook, as its asset is, from the state that `clocks` was just given.
    void update_kind(detail::Row row);
    /// After any change to the sprite's `SkeletonPlayer` but a step.
    void note_skeleton_change(detail::Row row);
    /// Keeps the springs in a family from feeling its change of parent as a jump.
    void forget_felt_positions(detail::Row head);
    /// What a sprite of either kind has beyond its `state`.
    void save_skeleton(detail::Row row, detail::ByteWriter& out) const;
    /// Does `update_kind` first. Gives what the asset lacks, as the end of a sentence about it, or an empty text.
    std::string restore_skeleton(detail::Row row, detail::ByteReader& in);

    // world_graphs.cpp
    /// True if it entered a state. `idle_time`, unless it is null, gets how long the animator can then sleep.
    bool update_animator(detail::Row row, Animator& animator, Flicks* idle_time = nullptr);
    void update_animators(Flicks dt);

    // world_time.cpp
    /// After a change to the sprite's scale, freeze or parent: works out its family's scales, and applies the new ones.
    void update_time_scales(detail::Row head);
    /// Gives the sprite's scale to each part of it that keeps time.
    void apply_time_scale(detail::Row row);
    /// After the clocks and the tweens have made a step of `dt`.
    void end_freezes(Flicks dt);

    // world_hierarchy.cpp
    [[nodiscard]] bool pauses_children(detail::Row row) const {
        return clocks.paused(row) || clocks.held(row) == detail::Hold::paused;
    }
    /// Holds or releases the sprite's clock as its parent asks. True if that changes whether it pauses its children.
    bool update_hold(detail::Row row);
    /// Passes on such a change, as far down as it makes a difference.
    void update_children(detail::Row row);
    void unlink(detail::Row child);

    // world_hits.cpp
    [[nodiscard]] detail::HitScene hit_scene(YAxis y_axis);
    [[nodiscard]] std::span<const detail::Row> pick(Vec2 point, const HitQuery& query);

    // world.cpp
    void remove_family(detail::Row head);
    void remove(detail::Row row);
    void compact_if_sparse();

    [[nodiscard]] detail::Resolver resolver(YAxis y_axis) {
        transform_cache.set_y_axis(y_axis);
        return {clocks, placements, hierarchy, transform_cache, skeletons};
    }
};

}  // namespace kineo
