#include "render/sdl/patcher.hpp"

#include <algorithm>
#include <functional>

#include "draw/extent.hpp"

namespace kineo::detail::sdl {

Patcher::Patcher(SDL_Renderer* renderer, const RendererOptions& options, Textures& textures)
    : renderer_{renderer}, compositor_{options, std::bind_front(&Textures::pixels, &textures)} {}

void Patcher::draw(const Excerpt& excerpt, const Viewport& viewport, Report& report) {
    // How far a filter reaches is known only once it is scaled.
    excerpt.copy_to(list_, viewport.scale, {}, false);
    const Rect area = pixels_under(list_.bounds(), viewport.visible);
    if (area.empty()) return;
    const Vec2 corner{area.x, area.y};
    Canvas patch{detail::size_of(area)};
    if (!reserve(patch.size())) return report.refused("make a texture to draw a layer with");

    const std::optional<Blend> blend = is_software(renderer_) ? std::nullopt : excerpt.blend_as_one();
    const bool as_one = blend && set_blend(texture_.get(), *blend, Alpha::premultiplied);
    if (!as_one) {
        SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_NONE);
        if (!read_backdrop(viewport, corner, patch)) return report.refused("read its target back");
    }
    if (as_one || corner != Vec2{}) excerpt.copy_to(list_, viewport.scale, -corner, as_one);
    report.add(compositor_.draw(list_, patch));
    if (!paste(patch, area, viewport.scale)) report.refused("draw a layer");
}

bool Patcher::reserve(Size size) {
    const Size held = texture_ ? size_of(texture_.get()) : Size{};
    const Size needed{std::max(held.width, size.width), std::max(held.height, size.height)};
    if (needed != held) texture_ = create_texture(renderer_, needed, SDL_TEXTUREACCESS_STATIC, Sampling::nearest);
    return texture_ != nullptr;
}

bool Patcher::read_backdrop(const Viewport& viewport, Vec2 corner, Canvas& patch) const {
    if (!read_pixels(renderer_, viewport.origin + corner, patch)) return false;
    for (int y = 0; viewport.opaque && y < patch.size().height; ++y) {
        for (std::uint32_t& pixel : patch.row(y)) pixel |= 0xFF00'0000;
    }
    return true;
}

bool Patcher::paste(const Canvas& patch, const Rect& area, Vec2 scale) const {
    // SDL multiplies by the scale again, and its software renderer then rounds down.
    constexpr float slack = 1.0F / 64;
    const Rect to{(area.x + slack) / scale.x, (area.y + slack) / scale.y, (area.width + slack) / scale.x,
                  (area.height + slack) / scale.y};
    return upload(texture_.get(), patch) && copy(renderer_, texture_.get(), patch.size(), to);
}

}  // namespace kineo::detail::sdl
