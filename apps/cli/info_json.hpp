#pragma once

#include <string>

#include "json.hpp"
#include "kineo/formats/document.hpp"

namespace kineo::cli {

/// One of the `files` of `info --json`. Scripts rely on its keys, which docs/reference/cli.md lists.
[[nodiscard]] Json info_json(const std::string& path, const Document& document);

}  // namespace kineo::cli
