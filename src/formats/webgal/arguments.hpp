#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/webgal/animation.hpp"
#include "formats/webgal/state.hpp"
#include "formats/webgal/statement.hpp"

namespace kineo::detail::webgal {

/// A statement's content and arguments as typed values. A getter warns of a bad one at the statement's line and gives
/// its fallback, so the reader goes on without checking.
class Arguments {
public:
    Arguments(const Statement& statement, Place place, const Limits& limits, Diagnostics& diagnostics)
        : statement_{statement}, place_{std::move(place)}, limits_{limits}, diagnostics_{diagnostics} {}

    [[nodiscard]] std::string_view content() const { return statement_.content; }
    [[nodiscard]] std::optional<std::string_view> text(std::string_view key) const { return statement_[key]; }
    [[nodiscard]] std::optional<bool> boolean(std::string_view key) const;
    [[nodiscard]] bool flag(std::string_view key) const { return boolean(key).value_or(false); }
    [[nodiscard]] double number(std::string_view key, double fallback) const;
    /// The value of `-ease`.
    [[nodiscard]] Ease ease() const;
    /// The value of `-duration`.
    [[nodiscard]] Flicks duration(Flicks fallback) const;

    // These read the content, or an argument's text.
    [[nodiscard]] Flicks milliseconds(std::string_view name, std::string_view text, Flicks fallback) const;
    [[nodiscard]] std::optional<Values> state(std::string_view json) const;
    [[nodiscard]] std::optional<Animation> animation(std::string_view json) const;

    /// Warns of arguments that look like typos for the ones read here. WebGAL's many others are ignored.
    void report_typos() const;

    [[nodiscard]] const Place& place() const { return place_; }
    void warning(std::string message) const { diagnostics_.warning(place_, std::move(message)); }
    void error(std::string message, Cause cause = Cause::bad_data) const {
        diagnostics_.error(place_, std::move(message), cause);
    }

private:
    [[nodiscard]] JsonDocument parse(std::string_view json) const;
    void report(const Diagnostics& found) const;
    void reject(std::string_view name, std::string_view text, std::string_view wanted) const;

    const Statement& statement_;
    Place place_;
    const Limits& limits_;
    Diagnostics& diagnostics_;
};

}  // namespace kineo::detail::webgal
