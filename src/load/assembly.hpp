#pragma once

#include <vector>

#include "formats/common/format.hpp"
#include "kineo/load/load.hpp"
#include "kineo/model/asset_builder.hpp"

namespace kineo::detail {

/// What one file of a load gave. See `Reading` and `Format`.
struct Source {
    AssetBuilder builder{};
    std::vector<ClipDraft> symbol_clips{};
    bool is_rig = false;
    Heeded heeded{};
};

/// Makes one builder of a load's files, of which there is at least one: it anchors the rigs, appends the later files to
/// the first, and adds the symbols last. It reports the options that came to nothing, unless there are errors already.
[[nodiscard]] AssetBuilder assemble(std::vector<Source> sources, const LoadOptions& options, Diagnostics& diagnostics);

}  // namespace kineo::detail
