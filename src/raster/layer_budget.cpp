#include "raster/layer_budget.hpp"

#include <algorithm>

#include "draw/extent.hpp"
#include "model/text.hpp"
#include "raster/effects/pipeline.hpp"
#include "raster/filters.hpp"

namespace kineo::detail {
namespace {

constexpr double work_per_pixel_of_limit = 8;
constexpr double slow_length = 32'768;  ///< A strip this long is far from fitting the cache, and takes twice the time.
constexpr float last_exact = 1 << 23;

}  // namespace

std::optional<std::string> LayerBudget::refusal(const DrawList& list, const BeginLayer& layer, const Rect& area,
                                                double held) {
    const Vec2 spread = reach(list.filters(layer));
    if (std::max({-area.x, -area.y, area.right(), area.bottom(), spread.x, spread.y}) >= last_exact)
        return concat("a layer reaches too far: more than the limit of ", static_cast<int>(last_exact), " pixels");

    const Size size{static_cast<int>(area.width), static_cast<int>(area.height)};
    const auto limit = static_cast<double>(limit_);
    const auto refused = [&](std::string_view why) {
        return concat("a layer of ", size.width, "x", size.height, " needs more than the limit of ", limit_,
                      " pixels allows", why);
    };
    if (held > limit) return refused(", with its mask and the layers around it");

    const auto padded = static_cast<double>(pixel_count(in_whole_strips(size)));
    double work = padded * (layer.masked ? 7 : 4);  // To clear it, to draw on it once, and to draw it.
    const LayerEffects* effects = list.effects(layer);
    if (effects != nullptr || layer.filters.count > 0) {
        if (4 * padded > limit) return refused(": with filters or effects, a pixel counts as four");
        const double own = effects != nullptr ? effects::work(*effects, size) : filter_work(list.filters(layer), size);
        work += (4 * padded + own) * (1 + std::max(size.width, size.height) / slow_length);
    }
    const bool is_affordable = work_ + work <= work_per_pixel_of_limit * limit;
    if (!is_affordable) return refused(": its filters reach too far, or the frame has too many large layers");
    work_ += work;
    return std::nullopt;
}

}  // namespace kineo::detail
