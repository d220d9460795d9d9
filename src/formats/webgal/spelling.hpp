#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kineo/model/diagnostics.hpp"

namespace kineo::webgal {

/// The name that `word` is most likely a slip for, if any is near enough.
[[nodiscard]] std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> names);

/// The end of a message: `; did you mean "NAME"?`, or nothing.
[[nodiscard]] std::string did_you_mean(std::string_view word, std::span<const std::string_view> names);

/// Only the first warnings get a hint from among names that the input brings. Else each of a script's mistakes would
/// be compared with each of its names.
[[nodiscard]] inline bool has_hints_left(const Diagnostics& diagnostics) {
    return diagnostics.count(Severity::warning) < 50;
}

}  // namespace kineo::webgal
