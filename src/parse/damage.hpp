#pragma once

#include <optional>

#include "kineo/model/diagnostics.hpp"
#include "parse/input.hpp"

// Detects files damaged by version control or a failed save, whose format may no longer be detectable.
namespace kineo::detail {

/// The error for a Git LFS pointer or a merge conflict.
[[nodiscard]] std::optional<Diagnostic> version_control_error(Input& input);

/// For a file of no detected format: the same, and also an error if it is empty or truncated. Nothing unless it has an
/// extension that kineo reads.
[[nodiscard]] std::optional<Diagnostic> diagnose_damage(Input& input);

}  // namespace kineo::detail
