#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "kineo/graph/graph.hpp"

namespace kineo::detail {

/// The clip that an animator asks for as it enters a state.
struct ClipChange {
    std::string_view clip;
    bool restart = false;  ///< Even if it is the current one.
    bool keep_phase = false;
    Flicks fade{};
};

/// All that an animator's rules know of the player that they drive.
class AnimatorTarget {
public:
    /// False while the asset is yet to arrive.
    [[nodiscard]] virtual bool has_asset() const = 0;
    [[nodiscard]] virtual bool has_clip(std::string_view clip) const = 0;
    /// The current clip's name, if there is one.
    [[nodiscard]] virtual std::optional<std::string_view> clip() const = 0;
    [[nodiscard]] virtual std::int64_t cycles() const = 0;
    /// In flicks. Triggers expire by it.
    [[nodiscard]] virtual std::int64_t clock() const = 0;
    [[nodiscard]] virtual bool mirrored() const = 0;
    /// Whether the current clip, which `state` started, has ended other than by looping.
    [[nodiscard]] virtual bool has_ended(const GraphState& state) const = 0;
    /// The wall time until the clip ends, or slightly less; `Flicks::max()` for never. A loop ends with its pass if
    /// `loops_end`.
    [[nodiscard]] virtual Flicks time_to_end(bool loops_end) const = 0;
    /// The wall time in which `clock` gains this much, or slightly less.
    [[nodiscard]] virtual Flicks wall_time(Flicks clock_time) const = 0;

    /// With the state's loop flag and speed. A clip that the asset lacks changes nothing.
    virtual void play(const GraphState& state, const ClipChange& change) = 0;
    /// Goes from one of the state's clips to another, which the asset has, keeping the phase and the cycles.
    virtual void swap_clip(const GraphState& state, std::string_view clip) = 0;
    virtual void set_mirrored(bool mirrored) = 0;

protected:
    ~AnimatorTarget() = default;
};

}  // namespace kineo::detail
