#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kineo/draw/draw_list.hpp"
#include "kineo/model/limits.hpp"

namespace kineo::detail {

/// Holds each render to `Limits::image_pixels` and `Limits::render_work`.
class RenderBudget {
public:
    explicit RenderBudget(const Limits& limits) : limits_{limits} {}

    /// Starts a render. One that asks for too much gets only a little, so that its error comes soon.
    void start(const DrawList& list, const Rect& canvas);

    /// Why a layer that covers `area` is too large, if it is. With it, open layers would hold `held` pixels.
    [[nodiscard]] std::optional<std::string> refusal(const DrawList& list, const BeginLayer& layer, const Rect& area,
                                                     double held) const;
    /// Charges for a layer that is not too large. False if it cannot be had.
    [[nodiscard]] bool affords(const DrawList& list, const BeginLayer& layer, const Rect& area);

    /// Charges for a quad on the pixels of `visible`. False if it cannot be had.
    [[nodiscard]] bool affords(std::span<const Vertex, 4> quad, const Rect& visible);
    /// The error of a render that asks for too much.
    [[nodiscard]] std::optional<std::string> overrun() const;

private:
    [[nodiscard]] bool spend(double work);
    /// Why the layer could not be had even if it were the only one.
    [[nodiscard]] std::optional<std::string> too_large(const DrawList& list, const BeginLayer& layer,
                                                       const Rect& area) const;

    Limits limits_;
    std::optional<double> work_left_;  ///< Nothing if the render is within the limit.
    std::vector<Rect> open_areas_;
};

}  // namespace kineo::detail
