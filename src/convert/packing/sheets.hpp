#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/packing/content.hpp"
#include "kineo/convert/pack_files.hpp"

namespace kineo::detail {

/// Moves the regions of the content's assets onto sheets that are named for `output`, and lists those in its pack,
/// each with its PNG in `Texture::embedded`. Returns their summaries.
[[nodiscard]] Result<std::vector<PackedFiles::Sheet>> move_onto_sheets(PackContent& content, std::string_view output,
                                                                       const Files& files,
                                                                       const PackFilesOptions& options);

}  // namespace kineo::detail
