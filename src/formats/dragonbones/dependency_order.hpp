#pragma once

#include <cstdint>
#include <vector>

namespace kineo::detail::dragonbones {

struct DependencyOrder {
    std::vector<std::uint32_t> order{};  ///< Each item after those that it needs, and otherwise as given.
    std::vector<std::uint32_t> ring{};   ///< If there is no such order: items that each need the next, in a circle.
};

/// `needs` has a list for each item.
[[nodiscard]] DependencyOrder dependency_order(const std::vector<std::vector<std::uint32_t>>& needs);

}  // namespace kineo::detail::dragonbones
