#pragma once

#include <functional>
#include <string_view>

#include "kineo/formats/document.hpp"
#include "kineo/load/load.hpp"
#include "kineo/load/scene.hpp"

namespace kineo {

/// Called with each line of the load log, without a line end.
using Log = std::function<void(std::string_view line)>;

/// Loads a file of any kind that kineo reads, parsing it once. Any other file gives one error, with
/// `Cause::unknown_format`. Only assets and graphs are logged.
[[nodiscard]] Result<Document> load_document(std::string_view path, const LoadOptions& options = {},
                                             const Log& log = {});

}  // namespace kineo
