#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "kineo/draw/draw_list.hpp"

namespace kineo::detail {

/// Holds the layers of one render to the memory and the time that `Limits::picture_pixels` stands for.
/// Work is counted in simple steps over one pixel, of about a nanosecond.
class LayerBudget {
public:
    explicit LayerBudget(std::size_t picture_pixels = 0) : limit_{picture_pixels} {}

    /// Charges for a layer that covers `area`, or says why it cannot be had. With it, open layers would hold `held`.
    [[nodiscard]] std::optional<std::string> refusal(const DrawList& list, const BeginLayer& layer, const Rect& area,
                                                     double held);

private:
    std::size_t limit_;
    double work_ = 0;
};

}  // namespace kineo::detail
