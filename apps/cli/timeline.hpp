#pragma once

#include <functional>
#include <set>
#include <string>

#include "kineo/model/properties.hpp"
#include "kineo/model/time.hpp"

namespace kineo::cli {

/// One object's properties over time, from a tween or a scene.
struct Timeline {
    std::string title;
    Flicks duration{};
    std::set<Property> animated;  ///< This and `key_times` are filled only for a plot.
    std::set<Flicks> key_times;
    std::function<Properties(Flicks time)> at;  ///< Fastest with increasing times.
    std::size_t key_values = 0;                 ///< Keyframes times properties, for the limit.
};

/// An SVG with a graph for each animated property.
[[nodiscard]] std::string plot(const Timeline& timeline);

}  // namespace kineo::cli
