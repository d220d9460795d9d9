#include "formats/dragonbones/dependency_order.hpp"

#include <algorithm>
#include <cstddef>

namespace kineo::detail::dragonbones {

DependencyOrder dependency_order(const std::vector<std::vector<std::uint32_t>>& needs) {
    enum class Mark : std::uint8_t { unseen, open, done };
    std::vector<Mark> marks(needs.size());
    std::vector<std::size_t> followed(needs.size());
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> path;
    const auto enter = [&](std::uint32_t item) {
        if (marks[item] != Mark::unseen) return;
        marks[item] = Mark::open;
        path.push_back(item);
    };
    for (std::uint32_t start = 0; start < needs.size(); ++start) {
        for (enter(start); !path.empty();) {
            const std::uint32_t item = path.back();
            if (followed[item] == needs[item].size()) {
                marks[item] = Mark::done;
                order.push_back(item);
                path.pop_back();
                continue;
            }
            const std::uint32_t needed = needs[item][followed[item]++];
            if (marks[needed] == Mark::open) return {.ring = {std::ranges::find(path, needed), path.end()}};
            enter(needed);
        }
    }
    return {.order = order};
}

}  // namespace kineo::detail::dragonbones
