#pragma once

#include <optional>
#include <string_view>

namespace kineo::detail {

/// Removes a decimal number, and the white space around it, from the start of `text`.
[[nodiscard]] std::optional<float> take_float(std::string_view& text);

}  // namespace kineo::detail
