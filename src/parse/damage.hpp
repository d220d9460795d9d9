#pragma once

#include <optional>

#include "kineo/model/diagnostics.hpp"
#include "parse/input.hpp"

// Files that version control or a failed save has spoilt, and whose content may no longer tell their format.
namespace kineo::detail {

/// The error for a Git LFS pointer or a merge conflict.
[[nodiscard]] std::optional<Diagnostic> version_control_error(Input& input);

/// The same for a file that no format claims, and also if it is empty or cut short. Nothing unless its extension is one
/// that kineo's files have.
[[nodiscard]] std::optional<Diagnostic> damage_of_unknown(Input& input);

}  // namespace kineo::detail
