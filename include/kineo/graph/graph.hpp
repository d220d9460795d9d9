#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "kineo/model/asset.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/time.hpp"

namespace kineo {

namespace detail {
struct GraphData;
}

/// The type of a graph's `Parameter`.
enum class ParameterType : std::uint8_t {
    boolean,
    integer,
    real,  ///< Compared at a float's precision, so that `0.1f` equals a file's `0.1`.
    text,
    trigger,  ///< A boolean that stays true until a transition that tests it is taken.
};

/// A parameter's value. A trigger's is a bool.
using ParameterValue = std::variant<bool, int, double, std::string>;

/// A value of a parameter that has no art of its own: `{"west", "east"}` shows the clips of "east", mirrored.
struct Mirror {
    std::string value{};
    std::string of{};
};

/// A variable that the game sets and that transitions test.
struct Parameter {
    std::string name{};
    ParameterType type = ParameterType::real;
    std::optional<ParameterValue> initial{};  ///< False, 0 or empty unless given.
    Place place{};                            ///< Where it was read, for diagnostics.
    /// All that a text parameter can hold; it starts as the first. Clips can then depend on it. For `Animator::face`,
    /// list 2, 4 or 8 directions, clockwise from the right.
    std::vector<std::string> values{};
    std::vector<Mirror> mirrors{};  ///< They apply in every state, whether or not its clip names the parameter.
    /// How long a trigger stays set, from the first update that sees it. Until it is used, unless given.
    std::optional<Duration> expires{};
};

/// How a `Condition` compares. Only numbers can be less or greater.
enum class Comparison : std::uint8_t { equal, not_equal, less, less_or_equal, greater, greater_or_equal };

/// A test of one parameter. `{"attack"}` tests that a boolean or a trigger is true.
struct Condition {
    std::string parameter{};
    Comparison comparison = Comparison::equal;
    ParameterValue value = true;
};

/// What a state plays while a parameter has one of its `values`, in place of its own clip and of any `Mirror`.
struct ClipVariant {
    std::string parameter{};
    std::string value{};
    std::string clip{};
    bool mirrored = false;
};

/// A state of a graph, which plays one clip at a time. In a clip's name, such as "walk_{dir}", `{dir}` stands for the
/// value of that parameter, which must list its `values`.
struct GraphState {
    std::string name{};
    std::optional<std::string> clip{};  ///< By default, the clip with the state's name.
    std::optional<bool> loop{};         ///< Overrides the clip's own flag.
    double speed = 1;                   ///< Multiplies the clip's own. 0..1000.
    Place place{};
    std::vector<ClipVariant> variants{};  ///< The first that applies is played.

    [[nodiscard]] std::string_view clip_name() const { return clip ? *clip : name; }
};

/// What a transition waits for, besides its conditions.
enum class When : std::uint8_t {
    any_update,
    /// The state's clip has finished, been replaced by another, or looped since the state was entered.
    clip_ended,
    requested,  ///< See `Animator::request`.
};

/// As a transition's `from`: it can be taken from every state.
inline constexpr std::nullopt_t any_state = std::nullopt;

/// A change from one state to another.
struct Transition {
    std::optional<std::string> from{};
    std::string to{};
    When when = When::any_update;
    std::vector<Condition> conditions{};  ///< All must hold.
    int priority = 0;                     ///< The highest wins; on a tie, the first.
    std::string note{};                   ///< A comment, which is never evaluated.
    Place place{};
    bool keep_phase = false;   ///< The new clip starts at the fraction of a pass that the old one is at.
    Duration fade = Flicks{};  ///< How long a skeleton takes to cross-fade. Flipbooks cut.
};

class Graph;

/// Plain data to fill in or edit, and the one way to make a `Graph`.
struct GraphBuilder {
    std::string name{};
    std::string format{};                        ///< The name of the format that it was read from.
    std::string asset_path{};                    ///< The asset that the graph's file names, if any.
    std::optional<std::string> default_state{};  ///< By default, the first state.
    std::vector<Parameter> parameters{};
    std::vector<GraphState> states{};
    std::vector<Transition> transitions{};
    Place place{};
    /// An update goes on through states that can be left at once, and plays only the last one's clip.
    bool settle = false;

    /// Errors: no states, a name used twice, a state that does not exist, a speed or an initial value that does not
    /// fit, a less-than or greater-than test on a value that is not a number, a value that its parameter does not list.
    /// Warnings: a state that cannot be reached, and a condition that never holds because its parameter is unknown or
    /// of another type.
    [[nodiscard]] Result<Graph> build() const;
};

/// A state machine over clip names, so it can drive any asset. Immutable and shared: cheap to copy, and safe to use
/// from any thread. An `Animator` runs it for one sprite.
class Graph {
public:
    /// An empty handle: it is false, and has no states.
    Graph() = default;

    explicit operator bool() const { return data_ != nullptr; }
    /// Whether both are handles to the same graph.
    friend bool operator==(const Graph&, const Graph&) = default;

    [[nodiscard]] std::string_view name() const { return definition().name; }
    [[nodiscard]] std::string_view default_state() const;
    /// The state with that name, or null.
    [[nodiscard]] const GraphState* find(std::string_view state) const;
    /// What it was built from, with every parameter's `initial` filled in. Copy it to edit.
    [[nodiscard]] const GraphBuilder& definition() const;

    /// Every clip that the state can play, each once.
    [[nodiscard]] std::span<const std::string> clips(std::string_view state) const;

    /// An error for each clip of a state that the asset lacks.
    [[nodiscard]] Diagnostics check(const Asset& asset) const;

private:
    friend struct detail::GraphData;
    std::shared_ptr<const detail::GraphData> data_;
};

/// The type's name in graph files, such as "float".
[[nodiscard]] std::string_view to_string(ParameterType type);
/// The comparison's sign in graph files, such as "<=".
[[nodiscard]] std::string_view to_string(Comparison comparison);
/// The value as text; a text value is quoted.
[[nodiscard]] std::string to_string(const ParameterValue& value);
/// What a transition waits for, in words: `clip ended and speed > 10`.
[[nodiscard]] std::string describe(const Transition& transition);
/// The graph in Graphviz's language.
[[nodiscard]] std::string to_dot(const Graph& graph);

}  // namespace kineo
