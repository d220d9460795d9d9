#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kineo/model/diagnostics.hpp"
#include "model/text.hpp"

namespace kineo::detail {

/// The name that `word` is most likely a typo for, if any is close enough.
[[nodiscard]] std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> names);

/// The end of a message: `; did you mean "NAME"?`, or nothing.
[[nodiscard]] std::string did_you_mean(std::string_view word, std::span<const std::string_view> names);

/// `"a", "b" and 3 more`: the first `max_shown` of `count` names, each of which is `name_at(index)`.
[[nodiscard]] std::string quoted_list(std::size_t count, std::size_t max_shown, const auto& name_at) {
    std::string text;
    for (std::size_t i = 0; i < count && i < max_shown; ++i) text += concat(i == 0 ? "" : ", ", quote(name_at(i)));
    return count > max_shown ? concat(text, " and ", count - max_shown, " more") : text;
}

/// Which of the names that a format does not know get a warning.
enum class UnknownNames : std::uint8_t {
    all,       ///< In a file that people edit by hand.
    misspelt,  ///< In one that many tools write, each with names of its own.
};

/// The warning for a key, an element or the like that is none of `names`; nothing if it needs none.
[[nodiscard]] std::optional<std::string> unknown_name(std::string_view noun, std::string_view word,
                                                      std::span<const std::string_view> names, UnknownNames reported);

/// Limits suggestions from the input's own names to the first warnings. Otherwise a script with many mistakes and many
/// names would take quadratic time.
[[nodiscard]] inline bool should_suggest_names(const Diagnostics& diagnostics) {
    return diagnostics.count(Severity::warning) < 50;
}

}  // namespace kineo::detail
