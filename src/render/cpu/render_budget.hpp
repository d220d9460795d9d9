#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/triangles.hpp"
#include "kineo/draw/draw_list.hpp"
#include "kineo/model/limits.hpp"

namespace kineo::detail {

/// Enforces `Limits::image_pixels` and `Limits::render_work` on each render.
class RenderBudget {
public:
    explicit RenderBudget(const Limits& limits) : limits_{limits} {}

    /// Estimates the list's cost. A list over the limit gets only a small budget, so that it fails quickly.
    void start(const DrawList& list, const Rect& canvas);

    /// The error if a layer that covers `area` is too large. `held` is the pixels of all open layers, including this
    /// one.
    [[nodiscard]] std::optional<std::string> size_error(const DrawList& list, const BeginLayer& layer, const Rect& area,
                                                        double held) const;
    /// Charges for a layer that has no `size_error`. False if the budget has run out.
    [[nodiscard]] bool try_charge(const DrawList& list, const BeginLayer& layer, const Rect& area);

    /// Charges for the part of a quad or a triangle inside `visible`. False if the budget has run out.
    [[nodiscard]] bool try_charge(std::span<const Vertex, 4> quad, const Rect& visible);
    [[nodiscard]] bool try_charge(const Triangle& triangle, const Rect& visible);
    /// The error if the list is over `Limits::render_work`.
    [[nodiscard]] std::optional<std::string> work_error() const;

private:
    [[nodiscard]] bool spend(double work);
    /// The error if the layer is too large even on its own.
    [[nodiscard]] std::optional<std::string> too_large(const DrawList& list, const BeginLayer& layer,
                                                       const Rect& area) const;

    Limits limits_;
    std::optional<double> work_left_;  ///< Nothing if the render is within the limit.
    std::vector<Rect> open_areas_;
};

}  // namespace kineo::detail
