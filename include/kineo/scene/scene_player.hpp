#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "kineo/formats/scene.hpp"
#include "kineo/world/world.hpp"

namespace kineo {

/// Runs a scene's actions on a `World`. What it shows depends on its clock alone, not on the steps that led there.
/// A copy is a snapshot.
class ScenePlayer {
public:
    /// Starts at time 0, with the actions of that time already run. `seed` picks the bands of the glitch effect.
    explicit ScenePlayer(Scene scene, std::uint32_t seed = 0);

    /// Advances by `dt`; less than 0 counts as 0. Clips keep playing after the scene's end.
    void advance(Duration dt);
    /// Goes to any time. An earlier one is reached by playing again from the start.
    void seek(Duration time);

    /// Appends the stage, whose space is `stage_area` with Y down. Nothing is clipped at its edges.
    void draw(DrawList& list) const;
    /// The properties of the last actor that entered as `target`, or its final ones if it has left. Nothing if none has
    /// entered.
    [[nodiscard]] std::optional<Properties> properties(std::string_view target) const;

    [[nodiscard]] Flicks clock() const { return world_.clock(); }
    [[nodiscard]] const Scene& scene() const { return *scene_; }

private:
    struct ActorState {
        SpriteId sprite{};  ///< Stale once the actor has left.
        Vec2 center{};      ///< The centre of its clip, in the clip's space.
        Vec2 rest{};        ///< Where that centre is on the stage.
        float fit = 1;
        Properties final_properties{};
    };

    void rewind();
    void apply(const Action& action);
    void enter(std::uint32_t actor);
    [[nodiscard]] Properties properties_of(std::size_t actor) const;
    void draw_actor(std::uint32_t actor, const View& stage_view, DrawList& list) const;

    std::shared_ptr<const Scene> scene_;
    std::uint32_t seed_;
    World world_;
    std::size_t next_action_ = 0;
    std::vector<ActorState> actor_states_;   ///< One for each actor.
    std::vector<std::uint32_t> draw_order_;  ///< The backgrounds and figures on the stage, back to front.
};

}  // namespace kineo
