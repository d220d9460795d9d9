#pragma once

#include <string>
#include <vector>

#include "kineo/model/asset.hpp"
#include "parse/input.hpp"

namespace kineo::bank {

/// What a bank says of itself that its asset does not keep.
struct Heading {
    std::string id{};            ///< Empty if it declares none.
    std::vector<int> columns{};  ///< Of each texture's grid; 0 if it has none.
};

/// `asset` was read from `input`. If it is no bank, there is no id and there are no grids.
[[nodiscard]] Heading heading_of(detail::Input& input, const Asset& asset);

}  // namespace kineo::bank
