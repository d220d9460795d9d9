#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "kineo/graph/graph.hpp"
#include "kineo/play/player.hpp"

namespace kineo {

class SkeletonPlayer;

namespace detail {
struct AnimatorPlayback;
}

/// Runs a `Graph` for one sprite, and holds its current state and parameters. A value: copy it, or keep it in a
/// component.
///
/// Each tick, set parameters or make a request, call `update`, and then advance the player.
class Animator {
public:
    /// An animator with no graph yet. It does nothing until `rebind` supplies one.
    Animator() = default;
    /// Starts in the default state, whose clip starts at the first update.
    explicit Animator(Graph graph);

    /// Sets a boolean or a trigger. False, changing nothing, if there is no such parameter or it cannot hold the value.
    bool set(std::string_view parameter, bool value);
    /// Sets an integer or a real parameter, and fails as for a boolean.
    bool set(std::string_view parameter, int value);
    /// Sets a real parameter, and fails as for a boolean. It cannot hold NaN or infinity.
    bool set(std::string_view parameter, double value);
    /// Sets a text parameter, and fails as for a boolean. One that lists its values holds no other.
    bool set(std::string_view parameter, std::string_view value);
    bool set(std::string_view parameter, const char* value) { return set(parameter, std::string_view{value}); }
    /// Sets a parameter that lists 2, 4 or 8 values to the one nearest to `direction`, with Y down. It keeps its value
    /// for a zero vector, and until the vector is 5 degrees past a boundary. False for any other parameter, or a vector
    /// that is not finite.
    bool face(std::string_view parameter, Vec2 direction);
    /// Sets a trigger, and starts its time to expire again. `set(trigger, false)` clears it.
    bool fire(std::string_view trigger);
    /// A parameter's value; null if there is no such parameter.
    [[nodiscard]] const ParameterValue* get(std::string_view parameter) const;

    /// Goes to `state` if a `When::requested` transition leads there from here and its conditions hold; else false,
    /// changing nothing. The next update starts the clip, and takes no transition of its own.
    bool request(std::string_view state);
    /// Whether `request` would succeed.
    [[nodiscard]] bool can_request(std::string_view state) const;

    /// Takes at most one transition, unless the graph settles, and makes `player` play the state's clip. True if a
    /// state was entered. Triggers expire by the player's `clock`. Allocates nothing. For a sprite of a `World`, see
    /// kineo/world/graphs.hpp.
    ///
    /// A clip that is already playing continues, unless the transition leaves a state of that same clip by a trigger,
    /// by the clip's end, or by a request for the state itself.
    bool update(Player& player);
    /// The same for track 0 of a skeleton, where each clip fades in for its transition's fade time.
    bool update(SkeletonPlayer& player);

    /// The current state's name; empty if there is no graph.
    [[nodiscard]] std::string_view state() const;
    /// The fade time of the transition that led to the current state.
    [[nodiscard]] Flicks fade() const { return fade_; }
    [[nodiscard]] const Graph& graph() const { return graph_; }

    /// Switches to another graph, keeping the state and the parameters by name. If the graph lacks the state, it enters
    /// the default state and returns false.
    bool rebind(Graph graph);

    /// Everything but the graph, for a saved game; save the player too. Later releases restore the bytes, on machines
    /// of the same byte order.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// Finds the state and the parameters by name, so the graph may have been edited. Fails, changing nothing, if the
    /// bytes are damaged or the graph lacks the state. A parameter that is missing, or has another type now, is a
    /// warning.
    Result<void> restore(std::span<const std::byte> saved);

    friend bool operator==(const Animator&, const Animator&) = default;

private:
    friend struct detail::AnimatorPlayback;

    /// What the next update must start on the player. Saved bytes hold these values.
    enum class Pending : std::uint8_t { nothing, clip, requested_clip, requested_restart };

    bool assign(std::string_view parameter, const ParameterValue& value);
    void store(std::uint32_t parameter, ParameterValue value);

    Graph graph_;
    std::vector<ParameterValue> values_;
    /// For each parameter, the player's clock when it expires. Empty if no trigger of the graph can.
    std::vector<std::optional<std::int64_t>> deadlines_;
    std::uint32_t state_ = 0;
    std::int64_t cycles_at_entry_ = 0;  ///< The player's `cycles` when the state was entered.
    Flicks fade_{};
    Pending pending_ = Pending::clip;
    bool keep_phase_ = false;  ///< Of the transition that led to the current state.
};

}  // namespace kineo
