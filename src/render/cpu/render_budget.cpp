#include "render/cpu/render_budget.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "draw/extent.hpp"
#include "model/text.hpp"
#include "render/cpu/effects/pipeline.hpp"
#include "render/cpu/filters.hpp"

namespace kineo::detail {
namespace {

constexpr double share_if_over_limit = 1.0 / 16;
constexpr double slow_length = 32'768;  ///< A strip this long overflows the CPU cache, and takes twice the time.

bool has_filters_or_effects(const BeginLayer& layer) { return layer.effects.count > 0 || layer.filters.count > 0; }

double padded_pixels(const Rect& area) { return static_cast<double>(pixel_count(in_whole_strips(size_of(area)))); }

double work_of(const DrawList& list, const BeginLayer& layer, const Rect& area) {
    // The cost of clearing the layer, drawing on it once, and compositing it.
    const double plain = padded_pixels(area) * (layer.masked ? 7 : 4);
    if (!has_filters_or_effects(layer)) return plain;
    const Size size = size_of(area);
    const LayerEffects* effects = list.effects(layer);
    const double own = effects != nullptr ? effects::work(*effects, size) : filter_work(list.filters(layer), size);
    return plain + (4 * padded_pixels(area) + own) * (1 + std::max(size.width, size.height) / slow_length);
}

/// Counts the smaller of the quad's area and the visible part of its bounding box, plus a cost for each row.
double work_of(std::span<const Vertex, 4> quad, const Rect& visible) {
    const Vec2 across = quad[1].position - quad[0].position;
    const Vec2 down = quad[3].position - quad[0].position;
    const Vec2 middle = (quad[0].position + quad[2].position) * 0.5F;
    const auto overlap = [](float centre, float length, float from, float to) {
        return std::max(0.0F, std::min(centre + length / 2, to) - std::max(centre - length / 2, from));
    };
    const float width = overlap(middle.x, std::abs(across.x) + std::abs(down.x), visible.x, visible.right());
    const float height = overlap(middle.y, std::abs(across.y) + std::abs(down.y), visible.y, visible.bottom());
    if (width == 0 || quad[0].color.a == 0) return 0;
    // With this argument order, `min` returns the box's area if the quad's is NaN.
    return 2 * std::min(width * height, std::abs(across.x * down.y - across.y * down.x)) + 8 * height;
}

double work_of(const Triangle& triangle, const Rect& visible) {
    const auto [a, b, c] = std::array{triangle[0].position, triangle[1].position, triangle[2].position};
    const auto overlap = [](std::pair<float, float> extent, float from, float to) {
        return std::max(0.0F, std::min(extent.second, to) - std::max(extent.first, from));
    };
    const double width = overlap(std::minmax({a.x, b.x, c.x}), visible.x, visible.right());
    const double height = overlap(std::minmax({a.y, b.y, c.y}), visible.y, visible.bottom());
    return width == 0 ? 0 : 2 * std::min(width * height, std::abs(signed_area(a, b, c)) / 2) + 8 * height;
}

std::string pixel_limit_message(const Rect& area, std::size_t limit, std::string_view why) {
    const Size size = size_of(area);
    return concat("a layer of ", size.width, "x", size.height, " passes the limit image_pixels=", limit, why);
}

}  // namespace

void RenderBudget::start(const DrawList& list, const Rect& canvas) {
    double total_work = 0;
    open_areas_.assign(1, canvas);
    for (const Command& command : list.commands()) {
        if (std::holds_alternative<EndLayer>(command)) open_areas_.pop_back();
        if (const auto* run = std::get_if<Run>(&command)) {
            const Rect visible = open_areas_.back();
            for (std::size_t i = run->quads.first; i < run->quads.end(); ++i)
                total_work += work_of(list.vertices().subspan(4 * i).first<4>(), visible);
            for (std::size_t i = run->triangles.first; i < run->triangles.end(); ++i)
                total_work += work_of(triangle_at(list, i), visible);
        }
        const auto* layer = std::get_if<BeginLayer>(&command);
        if (layer == nullptr) continue;
        const Rect area = layer_area(list, *layer, open_areas_.back());
        const bool is_drawn = !area.empty() && !too_large(list, *layer, area);
        if (is_drawn) total_work += work_of(list, *layer, area);
        open_areas_.push_back(is_drawn ? area : Rect{});
    }
    const auto limit = static_cast<double>(limits_.render_work);
    work_left_ = total_work <= limit ? std::nullopt : std::optional{limit * share_if_over_limit};
}

std::optional<std::string> RenderBudget::size_error(const DrawList& list, const BeginLayer& layer, const Rect& area,
                                                    double held) const {
    if (std::optional<std::string> why = too_large(list, layer, area)) return why;
    if (held > static_cast<double>(limits_.image_pixels))
        return pixel_limit_message(area, limits_.image_pixels, ", with its mask and the layers around it");
    return std::nullopt;
}

bool RenderBudget::try_charge(const DrawList& list, const BeginLayer& layer, const Rect& area) {
    return !work_left_ || spend(work_of(list, layer, area));
}

bool RenderBudget::try_charge(std::span<const Vertex, 4> quad, const Rect& visible) {
    return !work_left_ || spend(work_of(quad, visible));
}

bool RenderBudget::try_charge(const Triangle& triangle, const Rect& visible) {
    return !work_left_ || spend(work_of(triangle, visible));
}

bool RenderBudget::spend(double work) {
    const double left = work_left_.value_or(work) - work;
    if (left >= 0) work_left_ = left;
    return left >= 0;
}

std::optional<std::string> RenderBudget::work_error() const {
    if (!work_left_) return std::nullopt;
    return concat("the frame passes the limit render_work=", limits_.render_work,
                  ": it has too many large sprites or layers, or its filters reach too far");
}

std::optional<std::string> RenderBudget::too_large(const DrawList& list, const BeginLayer& layer,
                                                   const Rect& area) const {
    const Vec2 spread = reach(list.filters(layer));
    if (std::max({farthest_edge(area), spread.x, spread.y}) >= last_exact_pixel)
        return concat("a layer reaches too far: more than the limit of ", static_cast<int>(last_exact_pixel),
                      " pixels");
    if (has_filters_or_effects(layer) && 4 * padded_pixels(area) > static_cast<double>(limits_.image_pixels))
        return pixel_limit_message(area, limits_.image_pixels, ": with filters or effects, a pixel counts as four");
    return std::nullopt;
}

}  // namespace kineo::detail
