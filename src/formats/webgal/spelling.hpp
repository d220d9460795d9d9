#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kineo::webgal {

/// The name that `word` is most likely a slip for, if any is near enough.
[[nodiscard]] std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> names);

/// The end of a message: `; did you mean "NAME"?`, or nothing.
[[nodiscard]] std::string did_you_mean(std::string_view word, std::span<const std::string_view> names);

}  // namespace kineo::webgal
