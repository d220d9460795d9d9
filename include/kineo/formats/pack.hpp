#pragma once

#include <string_view>

#include "kineo/formats/load_options.hpp"
#include "kineo/pack/pack.hpp"

namespace kineo {

/// Whether the file starts as a pack does.
[[nodiscard]] bool is_pack(std::string_view path, const Files& files = disk());

/// `open_pack` through `options.files`, which reads the file into memory. It also warns of each sheet that is missing.
[[nodiscard]] Result<Pack> load_pack(std::string_view path, const LoadOptions& options = {});

}  // namespace kineo
