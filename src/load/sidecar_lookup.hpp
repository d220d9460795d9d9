#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "kineo/formats/sidecar.hpp"

// How art and its sidecar find each other.
namespace kineo::detail {

[[nodiscard]] bool is_sidecar(std::string_view path);

/// The sidecar beside an art file; nothing if there is none, or if it is for another file.
[[nodiscard]] Result<std::optional<Sidecar>> sidecar_of(std::string_view art, const LoadOptions& options);
/// The file that a sidecar is for: the one that it names, or else the art that has its name.
[[nodiscard]] Result<std::string> art_of(const Sidecar& sidecar, const LoadOptions& options);

/// The same diagnostics, none of which fails a load.
[[nodiscard]] Diagnostics as_warnings(const Diagnostics& diagnostics);

}  // namespace kineo::detail
