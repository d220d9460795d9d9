#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kineo/graph/graph.hpp"
#include "kineo/play/player.hpp"

namespace kineo {

namespace detail {
struct AnimatorPlayback;
}

/// One sprite's way through a `Graph`: its state and its parameters. A value: copy it, or keep it in a component.
///
/// Each tick, set parameters or make a request, call `update`, and then advance the player.
class Animator {
public:
    /// With no graph yet. It does nothing until `rebind` brings one.
    Animator() = default;
    /// In the default state, whose clip starts at the first update.
    explicit Animator(Graph graph);

    // Each is false, changing nothing, if there is no such parameter or it cannot hold the value. A real parameter
    // takes an int too, but not NaN or infinity.
    bool set(std::string_view parameter, bool value);
    bool set(std::string_view parameter, int value);
    bool set(std::string_view parameter, double value);
    bool set(std::string_view parameter, std::string_view value);
    bool set(std::string_view parameter, const char* value) { return set(parameter, std::string_view{value}); }
    /// Sets a trigger. `set(trigger, false)` takes it back.
    bool fire(std::string_view trigger);
    /// Null if there is no such parameter.
    [[nodiscard]] const ParameterValue* get(std::string_view parameter) const;

    /// Goes to `state` if a `When::requested` transition leads there from here and its conditions hold; else false,
    /// changing nothing. The next update starts the clip, and takes no transition of its own.
    bool request(std::string_view state);
    [[nodiscard]] bool can_request(std::string_view state) const;

    /// Takes at most one transition, and has `player` play the state's clip. True if one entered a state. Allocates
    /// nothing. For a sprite of a `World`, see kineo/world/graphs.hpp.
    ///
    /// A clip that is already playing goes on, unless the transition leaves a state of that same clip by a trigger, by
    /// the clip's end, or by a request for the state itself.
    bool update(Player& player);

    /// Empty while there is no graph.
    [[nodiscard]] std::string_view state() const;
    [[nodiscard]] const Graph& graph() const { return graph_; }

    /// Moves to another graph, keeping the state and the parameters by name. If the state has gone it takes the
    /// default one, and returns false.
    bool rebind(Graph graph);

    /// Everything but the graph; save the player beside it. Later releases restore it, on machines of the same byte
    /// order.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// Goes by names, so the graph may have been edited since. Refuses, changing nothing, bytes that are damaged or a
    /// state that the graph lacks. A parameter that it lacks, or now has with another type, is a warning.
    Result<void> restore(std::span<const std::byte> saved);

    friend bool operator==(const Animator&, const Animator&) = default;

private:
    friend struct detail::AnimatorPlayback;

    /// What the next update must start on the player. Saved bytes hold these values.
    enum class Pending : std::uint8_t { nothing, clip, requested_clip, requested_restart };

    bool assign(std::string_view parameter, const ParameterValue& value);

    Graph graph_;
    std::vector<ParameterValue> values_;
    std::uint32_t state_ = 0;
    std::int64_t cycles_at_entry_ = 0;  ///< The player's `cycles` when the state was entered.
    Pending pending_ = Pending::clip;
};

}  // namespace kineo
