#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "kineo/tween/tween.hpp"
#include "parse/json.hpp"

namespace kineo::detail::webgal {

enum class Dialect : std::uint8_t {
    legacy,  ///< Absolute segments, each timed from the one before.
    draft,   ///< The rules of v2 with the timing of legacy.
    v2,
};

struct Animation {
    Tween tween{};
    Dialect dialect = Dialect::v2;
};

/// Script arguments that override an animation's own fields. Either one gives a legacy animation the rules of v2.
struct Overrides {
    std::optional<bool> relative{};
    std::optional<bool> inherit{};
};

[[nodiscard]] Result<Animation> animation_of(const JsonDocument& document, const Limits& limits,
                                             const Overrides& overrides = {});

/// `milliseconds` is 0 or more. It is clamped to a time that no tween accepts, but that cannot overflow when added to.
[[nodiscard]] Flicks from_milliseconds(double milliseconds);

/// The warning for a name that `parse_ease` does not know.
[[nodiscard]] std::string unknown_ease(std::string_view name);

}  // namespace kineo::detail::webgal
