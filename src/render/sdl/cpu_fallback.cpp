#include "render/sdl/cpu_fallback.hpp"

#include <algorithm>
#include <functional>

#include "draw/extent.hpp"

namespace kineo::detail::sdl {

CpuFallback::CpuFallback(SDL_Renderer* renderer, const RendererOptions& options, Textures& textures)
    : renderer_{renderer}, compositor_{options, std::bind_front(&Textures::for_cpu, &textures)} {}

void CpuFallback::draw(const CommandRange& range, const Viewport& viewport, Diagnostics& errors) {
    // How far a filter reaches is known only once it is scaled.
    range.copy_to(list_, viewport.scale, {}, false);
    const Rect area = pixels_under(list_.bounds(), viewport.visible);
    if (area.empty()) return;
    const Vec2 corner{area.x, area.y};
    Canvas canvas{detail::size_of(area)};
    if (!reserve(canvas.size())) return add_once(errors, sdl_error("make a texture to draw a layer with"));

    const std::optional<Blend> blend = is_software(renderer_) ? std::nullopt : range.merged_blend();
    const auto mode = blend ? blend_mode(texture_.get(), *blend, Alpha::premultiplied) : std::nullopt;
    SDL_SetTextureBlendMode(texture_.get(), mode.value_or(SDL_BLENDMODE_NONE));
    const bool merged = mode.has_value();
    if (!merged && !read_backdrop(viewport, corner, canvas)) return add_once(errors, sdl_error("read its target back"));
    if (merged || corner != Vec2{}) range.copy_to(list_, viewport.scale, -corner, merged);
    add_once(errors, compositor_.draw(list_, canvas));
    if (!draw_canvas(canvas, area, viewport.scale)) add_once(errors, sdl_error("draw a layer"));
}

bool CpuFallback::reserve(Size size) {
    const Size held = texture_ ? size_of(texture_.get()) : Size{};
    const Size needed{std::max(held.width, size.width), std::max(held.height, size.height)};
    if (needed != held) texture_ = create_texture(renderer_, needed, SDL_TEXTUREACCESS_STATIC, Sampling::nearest);
    return texture_ != nullptr;
}

bool CpuFallback::read_backdrop(const Viewport& viewport, Vec2 corner, Canvas& canvas) const {
    if (!read_pixels(renderer_, viewport.origin + corner, canvas)) return false;
    for (int y = 0; viewport.opaque && y < canvas.size().height; ++y) {
        for (std::uint32_t& pixel : canvas.row(y)) pixel |= 0xFF00'0000;
    }
    return true;
}

bool CpuFallback::draw_canvas(const Canvas& canvas, const Rect& area, Vec2 scale) const {
    // SDL multiplies by the scale again, and its software renderer then rounds down.
    constexpr float slack = 1.0F / 64;
    const Rect to{(area.x + slack) / scale.x, (area.y + slack) / scale.y, (area.width + slack) / scale.x,
                  (area.height + slack) / scale.y};
    return upload(texture_.get(), canvas) && copy(renderer_, texture_.get(), canvas.size(), to);
}

}  // namespace kineo::detail::sdl
