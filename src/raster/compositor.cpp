#include "raster/compositor.hpp"

#include <algorithm>
#include <cmath>

#include "draw/extent.hpp"
#include "model/text.hpp"
#include "raster/effects/pipeline.hpp"
#include "raster/filters.hpp"
#include "raster/span_kernel.hpp"

namespace kineo::detail {
namespace {

Vec2 extent(Size size) { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }

Rect whole_pixels(const Rect& rect) {
    if (rect.empty()) return {};
    const Vec2 corner{std::floor(rect.x), std::floor(rect.y)};
    return {corner.x, corner.y, std::ceil(rect.right()) - corner.x, std::ceil(rect.bottom()) - corner.y};
}

/// A canvas and where its top-left is in the list's space, on a whole pixel.
struct Surface {
    Canvas& canvas;
    Vec2 origin{};

    [[nodiscard]] Rect area() const { return {origin.x, origin.y, extent(canvas.size()).x, extent(canvas.size()).y}; }
    /// The pixels that `rect` touches. The second cut undoes any rounding of the first.
    [[nodiscard]] Rect pixels_under(const Rect& rect) const {
        return intersect(whole_pixels(intersect(rect, area())), area());
    }
};

class Compositor {
public:
    Compositor(const DrawList& list, const RendererOptions& options, const TextureLookup& textures,
               Diagnostics& diagnostics)
        : list_{list}, options_{options}, textures_{textures}, diagnostics_{diagnostics} {}

    /// Draws from command `at` to the `BeginMask` or `EndLayer` that closes them, and returns where that is.
    std::size_t draw(std::size_t at, const Surface& surface) {
        const std::span<const Command> commands = list_.commands();
        while (at < commands.size()) {
            if (const auto* run = std::get_if<Run>(&commands[at])) {
                draw_run(*run, surface);
                ++at;
            } else if (const auto* layer = std::get_if<BeginLayer>(&commands[at])) {
                draw_layer(*layer, at + 1, surface);
                at = past_layer(commands, at);
            } else {
                break;
            }
        }
        return at;
    }

private:
    void draw_run(const Run& run, const Surface& surface) {
        const Canvas* texture = textures_(*run.texture);
        if (texture == nullptr) return;
        const Vec2 texel_scale = run.texture->size.empty() ? Vec2{1, 1} : extent(texture->size());
        for (std::size_t i = run.quads.first; i < run.quads.end(); ++i) {
            const auto quad = list_.vertices().subspan(4 * i).first<4>();
            if (quad[0].color.a == 0) continue;
            const auto setup = set_up_quad(quad, texel_scale, texture->size(), surface.origin, surface.canvas.size());
            if (!setup) continue;
            const ColorTransform* color = list_.colors().empty() ? nullptr : unless_plain(list_.colors()[i]);
            fill_quad(*setup, *texture, {options_.sampling, color, quad[0].color, run.blend}, surface.canvas);
        }
    }

    void draw_layer(const BeginLayer& layer, std::size_t content, const Surface& surface) {
        if (layer.masked) return draw_masked(layer, content, surface);
        if (list_.effects(layer) != nullptr) return draw_with_effects(layer, content, surface);
        draw_isolated(layer, content, surface);
    }

    void draw_with_effects(const BeginLayer& layer, std::size_t content, const Surface& surface) {
        const LayerEffects& effects = *list_.effects(layer);
        // Unlike a filter, an effect sees only what is on the surface, and lays out its pattern on that.
        const Rect area = surface.pixels_under(grown(layer.bounds, Vec2{1, 1} * margin(effects)));
        std::optional<Canvas> picture = blank(area);
        if (!picture) return;
        draw(content, {*picture, {area.x, area.y}});
        const Vec2 corner = Vec2{area.x, area.y} - surface.origin;
        pipeline_.draw(*picture, effects, layer.paint, surface.canvas, static_cast<int>(corner.x),
                       static_cast<int>(corner.y));
    }

    void draw_isolated(const BeginLayer& layer, std::size_t content, const Surface& surface) {
        const std::span<const Filter> filters = list_.filters(layer);
        const Vec2 margin = reach(filters);
        // Content outside the surface still counts, as far as the filters reach.
        const Rect area = whole_pixels(intersect(grown(layer.bounds, margin), grown(surface.area(), margin)));
        std::optional<Canvas> picture = blank(area);
        if (!picture) return;
        draw(content, {*picture, {area.x, area.y}});
        apply_filters(filters, *picture);

        const Quad corners = Affine{} * area;
        const QuadVertices quad{{{corners[0]}, {corners[1]}, {corners[2], white, {1, 1}}, {corners[3]}}};
        const auto setup =
            set_up_quad(quad, extent(picture->size()), picture->size(), surface.origin, surface.canvas.size());
        if (setup)
            fill_quad(*setup, *picture, {.color = unless_plain(layer.paint.color), .blend = layer.paint.blend},
                      surface.canvas);
    }

    void draw_masked(const BeginLayer& layer, std::size_t content, const Surface& surface) {
        const Rect area = surface.pixels_under(layer.bounds);
        std::optional<Canvas> unmasked = blank(area);
        if (!unmasked) return;
        Canvas mask{unmasked->size()};
        const auto [width, height] = mask.size();
        const auto under = [&](int y) {
            const Vec2 corner = Vec2{area.x, area.y} - surface.origin;
            return &surface.canvas.row(static_cast<int>(corner.y) + y)[static_cast<std::size_t>(corner.x)];
        };

        // The content goes on a copy of what is under it, so that its blend modes work through the mask.
        for (int y = 0; y < height; ++y) std::copy_n(under(y), width, unmasked->row(y).begin());
        const std::size_t begin_mask = draw(content, {*unmasked, {area.x, area.y}});
        draw(begin_mask + 1, {mask, {area.x, area.y}});
        for (int y = 0; y < height; ++y) mix_by_mask(unmasked->row(y).data(), mask.row(y).data(), under(y), width);
    }

    /// Nothing if the area is empty or too large.
    std::optional<Canvas> blank(const Rect& area) {
        if (area.empty()) return std::nullopt;
        constexpr float last_exact = 1 << 23;
        const float farthest = std::max({-area.x, -area.y, area.right(), area.bottom()});
        if (farthest < last_exact && area.width * area.height <= static_cast<float>(options_.limits.picture_pixels)) {
            return Canvas{Size{static_cast<int>(area.width), static_cast<int>(area.height)}};
        }
        diagnostics_.error({},
                           concat("a filtered or masked group needs a picture of ", area.width, "x", area.height,
                                  ", more than the limit of ", options_.limits.picture_pixels, " pixels"),
                           Cause::over_limit);
        return std::nullopt;
    }

    static const ColorTransform* unless_plain(const ColorTransform& color) {
        return color == ColorTransform{} ? nullptr : &color;
    }

    const DrawList& list_;
    const RendererOptions& options_;
    const TextureLookup& textures_;
    Diagnostics& diagnostics_;
    effects::Pipeline pipeline_;
};

}  // namespace

void composite(const DrawList& list, Canvas& canvas, const RendererOptions& options, const TextureLookup& textures,
               Diagnostics& diagnostics) {
    Compositor{list, options, textures, diagnostics}.draw(0, {canvas});
}

}  // namespace kineo::detail
