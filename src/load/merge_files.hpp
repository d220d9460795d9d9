#pragma once

#include <vector>

#include "formats/common/format.hpp"
#include "kineo/load/load.hpp"
#include "kineo/model/asset_builder.hpp"

namespace kineo::detail {

/// The result of reading one file of a load. See `ReadContext`.
struct LoadedFile {
    AssetBuilder builder{};
    std::vector<ClipDraft> symbol_clips{};
    bool is_rig = false;
    UsedOptions used_options{};
};

/// Merges the files of a load, at least one, into one builder: anchors the rigs, appends the later files to the first,
/// and adds the symbols last. Warns of unused options, unless there are errors already.
[[nodiscard]] AssetBuilder merge_files(std::vector<LoadedFile> files, const LoadOptions& options,
                                       Diagnostics& diagnostics);

}  // namespace kineo::detail
