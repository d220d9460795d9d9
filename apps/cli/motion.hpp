#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>

#include "kineo/model/properties.hpp"
#include "kineo/model/time.hpp"

namespace kineo::cli {

/// The properties of one object through time, whether a tween or a scene moves it.
struct Motion {
    std::string title;
    Flicks duration{};
    std::set<Property> animated;  ///< This and `key_times` are found only for a plot.
    std::set<Flicks> key_times;
    std::function<Properties(Flicks time)> at;  ///< Quickest when asked in rising order.
    std::size_t key_values = 0;                 ///< How many went into `key_times`, counting each property.
};

void print_json(const Motion& motion, std::span<const double> times);

/// An SVG with a graph for each animated property.
[[nodiscard]] std::string plot(const Motion& motion);

}  // namespace kineo::cli
