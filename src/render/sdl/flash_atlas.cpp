#include "render/sdl/flash_atlas.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "draw/colors.hpp"
#include "draw/extent.hpp"

namespace kineo::detail::sdl {
namespace {

constexpr unsigned min_atlas_side = 1024;
constexpr float max_atlas_side = 4096;

SDL_BlendMode subtract_quad_mode(Alpha alpha) {
    return SDL_ComposeCustomBlendMode(alpha == Alpha::straight ? SDL_BLENDFACTOR_SRC_ALPHA : SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_SRC_ALPHA, SDL_BLENDOPERATION_REV_SUBTRACT, SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT);
}

/// For a white source.
SDL_BlendMode invert_mode() {
    return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA, SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDOPERATION_SUBTRACT, SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDOPERATION_SUBTRACT);
}

bool only_adds_color(const ColorTransform& color) {
    return color.add[3] == 0 && std::ranges::all_of(color.add, [](float add) { return add >= 0; }) &&
           std::ranges::all_of(color.mul, [](float mul) { return mul >= 0 && mul <= 1; });
}

std::uint8_t to_byte(float unit) { return static_cast<std::uint8_t>(std::lround(std::max(unit, 0.0F) * 255)); }

/// A quad over `area` that shows `texels`.
std::array<Vertex, 4> rectangle(const Rect& area, Color color, const Rect& texels = {0, 0, 1, 1}) {
    const Quad corners = Affine{} * area;
    const Quad uvs = Affine{} * texels;
    return {{{corners[0], color, uvs[0]},
             {corners[1], color, uvs[1]},
             {corners[2], color, uvs[2]},
             {corners[3], color, uvs[3]}}};
}

std::array<Vertex, 4> transformed(const DrawList& list, std::size_t quad, const Affine& matrix, Color color) {
    std::array<Vertex, 4> vertices;
    std::ranges::transform(list.vertices().subspan(4 * quad, 4), vertices.begin(),
                           [&](const Vertex& v) { return Vertex{matrix * v.position, color, v.uv}; });
    return vertices;
}

Rect moved_to(const Rect& rect, Vec2 corner) { return {corner.x, corner.y, rect.width, rect.height}; }

GpuTexture owning(OwnedTexture texture, Size size) {
    GpuTexture gpu{.size = size, .owned = std::move(texture)};
    gpu.handle = gpu.owned.get();
    return gpu;
}

}  // namespace

void FlashAtlas::begin(const DrawList& list, const Viewport& viewport) {
    list_ = &list;
    viewport_ = viewport;
    cells_.clear();
    shelf_ = {};
    last_page_ = 0;
    drawn_page_ = -1;
    next_ = 0;
}

void FlashAtlas::add(std::uint32_t quad, const Material& material) {
    if (!only_adds_color(list_->colors()[quad])) return;
    const std::array<Vertex, 4> v = transformed(*list_, quad, Affine::scaling(viewport_.scale), white);
    const Rect area = rounded_out(bounds({v[0].position, v[1].position, v[2].position, v[3].position}));
    if (!std::isfinite(area.right() + area.bottom()) || intersect(area, viewport_.visible).empty())
        return cells_.push_back({quad, material, {}, {}, last_page_});
    if (!reserve(std::max(area.width, area.height))) return;

    const auto side = static_cast<float>(atlas_.size.width);
    if (shelf_.width + area.width > side) shelf_ = {0, shelf_.bottom(), 0, 0};
    if (shelf_.y + area.height > side) {
        shelf_ = {};
        ++last_page_;
    }
    cells_.push_back({quad, material, area, {shelf_.width, shelf_.y}, last_page_});
    shelf_.width += area.width;
    shelf_.height = std::max(shelf_.height, area.height);
}

bool FlashAtlas::reserve(float side) {
    if (side <= static_cast<float>(atlas_.size.width)) return true;
    if (is_unsupported_ || side > max_atlas_side) return false;
    if (white_.handle == nullptr) {
        white_ = owning(create_texture(renderer_, {1, 1}, SDL_TEXTUREACCESS_STATIC, Sampling::nearest), {1, 1});
        is_unsupported_ = white_.handle == nullptr || !upload(white_.handle, Canvas{{1, 1}, white}) ||
                          !supports(white_.handle, subtract_quad_mode(Alpha::premultiplied)) ||
                          !supports(white_.handle, invert_mode());
        if (is_unsupported_) return false;
    }
    const auto length = static_cast<int>(std::bit_ceil(std::max(static_cast<unsigned>(side), min_atlas_side)));
    OwnedTexture texture = create_texture(renderer_, {length, length}, SDL_TEXTUREACCESS_TARGET, Sampling::nearest);
    if (!texture) return false;
    atlas_ = owning(std::move(texture), {length, length});
    return true;
}

bool FlashAtlas::contains(std::uint32_t quad) {
    while (next_ < cells_.size() && cells_[next_].quad < quad) ++next_;
    return next_ < cells_.size() && cells_[next_].quad == quad;
}

bool FlashAtlas::draw(Blend blend) {
    const Cell& cell = cells_[next_];
    if (cell.area.empty()) return true;
    if (cell.page != drawn_page_) {
        if (!draw_on(renderer_, atlas_.handle, [this] { return draw_page(std::span{cells_}.subspan(next_)); }))
            return false;
        drawn_page_ = cell.page;
    }
    const Color tint = modulate(list_->vertices()[std::size_t{4} * cell.quad].color,
                                {255, 255, 255, to_byte(list_->colors()[cell.quad].mul[3])});
    const Vec2 scale = viewport_.scale;
    const Rect place{cell.area.x / scale.x, cell.area.y / scale.y, cell.area.width / scale.x,
                     cell.area.height / scale.y};
    const std::optional<SDL_BlendMode> mode = blend_mode(atlas_.handle, blend, Alpha::premultiplied);
    return mode && batch_.draw(rectangle(place, tint, moved_to(cell.area, cell.corner)), {atlas_, *mode}, scale);
}

// Draws those of `cells` that are on the first one's page. SDL merges the quads of a pass into one draw call.
bool FlashAtlas::draw_page(std::span<const Cell> cells) {
    cells = {cells.begin(), std::ranges::upper_bound(cells, cells.front().page, {}, &Cell::page)};
    bool ok = true;
    Rect used;
    for (const Cell& cell : cells) {
        if (cell.area.empty()) continue;
        const auto& add = list_->colors()[cell.quad].add;
        const Rect place = moved_to(cell.area, cell.corner);
        const Color fill{to_byte(1 - add[0]), to_byte(1 - add[1]), to_byte(1 - add[2])};
        ok &= batch_.draw(rectangle(place, fill), {white_, SDL_BLENDMODE_NONE});
        used = unite(used, place);
    }
    for (const Cell& cell : cells) {
        if (cell.area.empty()) continue;
        const auto& mul = list_->colors()[cell.quad].mul;
        const Affine to_cell =
            Affine::translation(cell.corner - Vec2{cell.area.x, cell.area.y}) * Affine::scaling(viewport_.scale);
        Material material = cell.material;
        material.blend_mode = subtract_quad_mode(material.texture.alpha);
        ok &= batch_.draw(transformed(*list_, cell.quad, to_cell, {to_byte(mul[0]), to_byte(mul[1]), to_byte(mul[2])}),
                          material);
    }
    return batch_.draw(rectangle(used, white), {white_, invert_mode()}) && ok;
}

}  // namespace kineo::detail::sdl
