#pragma once

#include <set>
#include <string>
#include <vector>

#include "convert/packing/input_files.hpp"
#include "kineo/formats/load_options.hpp"
#include "kineo/pack/pack.hpp"

namespace kineo::detail {

/// What the inputs of a pack hold, as it was loaded.
struct PackContent {
    Pack pack{};  ///< It has no sheets yet.
    std::string root{};
    std::set<std::string> stills{};  ///< The ids of the pictures that no other asset uses.
};

/// `files` takes the place of `options.files`.
[[nodiscard]] Result<PackContent> load_content(const std::vector<std::string>& inputs, LoadOptions options,
                                               const InputFiles& files);

}  // namespace kineo::detail
