#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kineo::detail::godot {

/// In lower-case hexadecimal. Godot names an imported file by this hash of its path.
[[nodiscard]] std::string md5(std::string_view text);

/// Nothing if the text is not base64.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace kineo::detail::godot
