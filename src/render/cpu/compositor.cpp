#include "render/cpu/compositor.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "draw/extent.hpp"
#include "render/cpu/effects/pipeline.hpp"
#include "render/cpu/filters.hpp"
#include "render/cpu/triangle_setup.hpp"
#include "render/errors.hpp"

namespace kineo::detail {
namespace {

const ColorTransform* null_if_identity(const ColorTransform& color) {
    return color == ColorTransform{} ? nullptr : &color;
}

}  // namespace

Rect Compositor::Surface::area() const { return {origin.x, origin.y, to_vec2(pixels.size).x, to_vec2(pixels.size).y}; }

Bitmap Compositor::Surface::under(const Rect& part) const {
    return pixels.part(static_cast<int>(part.x - origin.x), static_cast<int>(part.y - origin.y), size_of(part));
}

Compositor::Compositor(const RendererOptions& options, FindTexture find_texture)
    : image_pixels_{options.limits.image_pixels},
      budget_{options.limits},
      find_texture_{std::move(find_texture)},
      workers_{options.parallel_for} {}

Diagnostics Compositor::draw(const DrawList& list, Canvas& canvas) {
    list_ = &list;
    canvas_ = {canvas.size().empty() ? nullptr : canvas.row(0).data(), canvas.stride(), canvas.size()};
    diagnostics_ = {};
    reported_layer_size_ = false;
    // These are empty unless an exception, from the caller's code or from `new`, interrupted the last list.
    open_.clear();
    batch_.discard();
    update_target();
    budget_.start(list, surface_.area());
    if (std::optional<std::string> work_error = budget_.work_error())
        diagnostics_.error({}, std::move(*work_error), Cause::over_limit);

    const std::span<const Command> commands = list.commands();
    for (std::size_t at = 0; at < commands.size(); ++at) {
        if (const auto* run = std::get_if<Run>(&commands[at])) {
            draw_run(*run);
        } else if (const auto* layer = std::get_if<BeginLayer>(&commands[at])) {
            if (!begin_layer(*layer)) at = past_layer(commands, at) - 1;
        } else if (std::holds_alternative<BeginMask>(commands[at])) {
            begin_mask();
        } else {
            end_layer();
        }
    }
    batch_.flush();
    return std::move(diagnostics_);
}

void Compositor::draw_run(const Run& run) {
    const auto [loaded, sampling] = find_texture_(run);
    if (!loaded) return add_once(diagnostics_, loaded.diagnostics());
    const Bitmap& texture = loaded->bitmap();
    if (run.triangles.count > 0) return draw_triangles(run, texture, sampling);
    const Vec2 texel_scale = texels_per_uv(run.texture->size, texture.size);
    const Rect visible = surface_.area();
    for (std::size_t i = run.quads.first; i < run.quads.end(); ++i) {
        const auto quad = list_->vertices().subspan(4 * i).first<4>();
        if (quad[0].color.a == 0 || !budget_.try_charge(quad, visible)) continue;
        const auto setup = set_up_quad(quad, texel_scale, texture.size, surface_.origin, surface_.pixels.size);
        if (!setup) continue;
        const ColorTransform* color = list_->colors().empty() ? nullptr : null_if_identity(list_->colors()[i]);
        batch_.add({*setup, texture, {sampling, color, quad[0].color, run.blend}});
    }
}

void Compositor::draw_triangles(const Run& run, const Bitmap& texture, Sampling sampling) {
    const Vec2 texel_scale = texels_per_uv(run.texture->size, texture.size);
    const Rect visible = surface_.area();
    for (std::size_t i = run.triangles.first; i < run.triangles.end(); ++i) {
        const Triangle triangle = triangle_at(*list_, i);
        const Color tint = triangle[0].color;
        const bool is_flat = triangle[1].color == tint && triangle[2].color == tint;
        if ((is_flat && tint.a == 0) || !budget_.try_charge(triangle, visible)) continue;
        const auto setup = set_up_triangle(triangle, texel_scale, texture.size, surface_.origin, surface_.pixels.size);
        if (!setup) continue;
        const TexturedQuad drawn{*setup, texture, {sampling, list_->mesh_color(run), tint, run.blend}};
        is_flat ? batch_.add(drawn) : batch_.add(drawn, gradient_of(triangle, surface_.origin));
    }
}

bool Compositor::begin_layer(const BeginLayer& layer) {
    const Rect area = layer_area(*list_, layer, surface_.area());
    if (area.empty()) return false;
    const std::size_t first = open_.empty() ? 0 : open_.back().end;
    const double held =
        static_cast<double>(first) + (layer.masked ? 2 : 1) * (double{area.width} + max_lanes) * area.height;
    if (std::optional<std::string> size_error = budget_.size_error(*list_, layer, area, held)) {
        if (!std::exchange(reported_layer_size_, true))
            diagnostics_.error({}, std::move(*size_error), Cause::over_limit);
        return false;
    }
    if (!budget_.try_charge(*list_, layer, area)) return false;

    batch_.flush();
    const auto end = static_cast<std::size_t>(held);
    if (layer_pixels_.capacity() < end) layer_pixels_.reserve(std::min(2 * end, image_pixels_));
    if (layer_pixels_.size() < end) layer_pixels_.resize(end);
    update_target();  // The pixels may have moved.
    // Masked content goes on a copy of what is under it, so that its blend modes work through the mask.
    const Bitmap backdrop = layer.masked ? surface_.under(area) : Bitmap{};
    const OpenLayer& opened = open_.emplace_back(OpenLayer{&layer, area, first, end});
    const Bitmap clear = surface_of(opened, layer.masked).pixels;
    update_target();
    workers_.each(clear.size.height, clear.size.width / 4, [&](int y) {
        std::fill_n(clear.row(y), clear.size.width, 0);
        if (layer.masked) std::copy_n(backdrop.row(y), clear.size.width, surface_.pixels.row(y));
    });
    return true;
}

void Compositor::begin_mask() {
    batch_.flush();
    open_.back().in_mask = true;
    update_target();
}

void Compositor::end_layer() {
    batch_.flush();
    const OpenLayer layer = open_.back();
    open_.pop_back();
    update_target();

    const Surface content = surface_of(layer, false);
    if (layer.begin->masked) {
        const Bitmap mask = surface_of(layer, true).pixels;
        const Bitmap target = surface_.under(layer.area);
        workers_.each(mask.size.height, mask.size.width,
                      [&](int y) { mix_by_mask(content.pixels.row(y), mask.row(y), target.row(y), mask.size.width); });
    } else if (const LayerEffects* effects = list_->effects(*layer.begin)) {
        float_image_.load(content.pixels);
        effects::draw(float_image_, *effects, layer.begin->paint, surface_.under(layer.area));
    } else {
        draw_isolated(content, *layer.begin);
    }
}

void Compositor::draw_isolated(const Surface& content, const BeginLayer& layer) {
    if (layer.filters.count > 0) {
        float_image_.load(content.pixels);
        apply_filters(list_->filters(layer), float_image_);
        float_image_.store(content.pixels);
    }
    const Quad corners = Affine{} * content.area();
    const std::array<Vertex, 4> quad{{{corners[0]}, {corners[1]}, {corners[2], white, {1, 1}}, {corners[3]}}};
    const Size size = content.pixels.size;
    // `begin_layer` flushes the batch before it reuses the layer's memory.
    if (const auto setup = set_up_quad(quad, to_vec2(size), size, surface_.origin, surface_.pixels.size))
        batch_.add(
            {*setup, content.pixels, {.color = null_if_identity(layer.paint.color), .blend = layer.paint.blend}});
}

Compositor::Surface Compositor::surface_of(const OpenLayer& layer, bool mask) {
    const Size size = size_of(layer.area);
    const std::size_t stride = static_cast<std::size_t>(size.width) + max_lanes;
    const std::size_t first = layer.first + (mask ? stride * size.height : 0);
    return {{&layer_pixels_[first], stride, size}, {layer.area.x, layer.area.y}};
}

void Compositor::update_target() {
    surface_ = open_.empty() ? Surface{canvas_} : surface_of(open_.back(), open_.back().in_mask);
    batch_.set_target(surface_.pixels);
}

}  // namespace kineo::detail
