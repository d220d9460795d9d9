#pragma once

#include <string>
#include <vector>

#include "kineo/image/pack.hpp"
#include "kineo/io/files.hpp"
#include "kineo/model/asset.hpp"
#include "kineo/model/limits.hpp"

namespace kineo {

/// Settings for `bake`.
struct BakeOptions {
    double fps = 30;
    float scale = 1;                  ///< Texels for each unit. The clips keep their size.
    std::vector<std::string> sets{};  ///< The attachment sets to wear, lowest first.
    PackOptions pack{};
    const Files* files = &disk();  ///< Where the skeleton's pages are read from.
    Limits limits{};
};

/// Draws a skeleton's clips as ordinary frames of one quad each, on new sheets in memory. The clips keep their names,
/// lengths and events. Bounding boxes become shapes, and points stay points, under their own names. An asset that
/// has no skeleton comes back as it is.
[[nodiscard]] Result<Asset> bake(const Asset& asset, const BakeOptions& options = {});

}  // namespace kineo
