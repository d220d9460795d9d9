#pragma once

#include <string_view>

#include "kineo/formats/achx_document.hpp"
#include "kineo/load/load.hpp"

// Everything needed to load, edit, save and preview FlatRedBall's animation chains.
namespace kineo::achx {

/// What `kineo::load` would give if the document were saved at `path`. Nothing is written.
[[nodiscard]] Result<Asset> to_asset(const Document& document, std::string_view path, const LoadOptions& options = {});

}  // namespace kineo::achx
