#include "render/sdl/flash_atlas.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <ranges>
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

/// Subtracts the cell from the source times the cell's alpha, which stays.
SDL_BlendMode subtract_cell_mode() {
    return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_DST_ALPHA, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_SUBTRACT,
                                      SDL_BLENDFACTOR_DST_ALPHA, SDL_BLENDFACTOR_ZERO, SDL_BLENDOPERATION_SUBTRACT);
}

bool only_adds_color(const ColorTransform& color) {
    return color.add[3] == 0 && std::ranges::all_of(color.add, [](float add) { return add >= 0; }) &&
           std::ranges::all_of(color.mul, [](float mul) { return mul >= 0 && mul <= 1; });
}

std::uint8_t to_byte(float unit) { return static_cast<std::uint8_t>(std::lround(std::max(unit, 0.0F) * 255)); }

Color rgb_of(const std::array<float, 4>& unit) { return {to_byte(unit[0]), to_byte(unit[1]), to_byte(unit[2])}; }
Color one_minus(const std::array<float, 4>& unit) { return rgb_of({1 - unit[0], 1 - unit[1], 1 - unit[2], 0}); }

/// The colour of a run's first vertex, made opaque.
Color first_rgb(const DrawList& list, std::span<const std::uint32_t> indices) {
    const Color color = list.mesh_vertices()[indices.front()].color;
    return {color.r, color.g, color.b};
}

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
    place({quad, nullptr, &list_->colors()[quad], material},
          bounds({v[0].position, v[1].position, v[2].position, v[3].position}));
}

void FlashAtlas::add(const Run& mesh, const Material& material) {
    const ColorTransform* color = list_->mesh_color(mesh);
    const std::span<const std::uint32_t> indices = list_->mesh_indices(mesh);
    const Color tint = first_rgb(*list_, indices);
    const auto has_tint = [&](const std::uint32_t& index) { return first_rgb(*list_, {&index, 1}) == tint; };
    if (!only_adds_color(*color) || !std::ranges::all_of(indices, has_tint)) return;
    const Rect extent = bounds(Affine::scaling(viewport_.scale) * run_bounds(*list_, mesh));
    place({0, &mesh, color, material}, extent);
}

void FlashAtlas::place(Cell cell, const Rect& extent) {
    const Rect area = rounded_out(extent);
    cell.page = last_page_;
    if (!std::isfinite(area.right() + area.bottom()) || intersect(area, viewport_.visible).empty())
        return cells_.push_back(cell);
    if (!reserve(std::max(area.width, area.height))) return;

    const auto side = static_cast<float>(atlas_.size.width);
    if (shelf_.width + area.width > side) shelf_ = {0, shelf_.bottom(), 0, 0};
    if (shelf_.y + area.height > side) {
        shelf_ = {};
        ++last_page_;
    }
    cell.area = area;
    cell.corner = {shelf_.width, shelf_.y};
    cell.page = last_page_;
    cells_.push_back(cell);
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
                          !supports(white_.handle, invert_mode()) || !supports(white_.handle, subtract_cell_mode());
        if (is_unsupported_) return false;
    }
    const auto length = static_cast<int>(std::bit_ceil(std::max(static_cast<unsigned>(side), min_atlas_side)));
    OwnedTexture texture = create_texture(renderer_, {length, length}, SDL_TEXTUREACCESS_TARGET, Sampling::nearest);
    if (!texture) return false;
    atlas_ = owning(std::move(texture), {length, length});
    return true;
}

bool FlashAtlas::contains(std::uint32_t quad) const {
    return next_ < cells_.size() && cells_[next_].mesh == nullptr && cells_[next_].quad == quad;
}

bool FlashAtlas::contains(const Run& mesh) const { return next_ < cells_.size() && cells_[next_].mesh == &mesh; }

bool FlashAtlas::draw(Blend blend) {
    const std::span<const Cell> rest = std::span{cells_}.subspan(next_++);
    const Cell& cell = rest.front();
    if (cell.area.empty()) return true;
    if (cell.page != drawn_page_) {
        if (!draw_on(renderer_, atlas_.handle, [this, &rest] { return draw_page(rest); })) return false;
        drawn_page_ = cell.page;
    }
    const Color own = cell.mesh != nullptr ? first_rgb(*list_, list_->mesh_indices(*cell.mesh))
                                           : list_->vertices()[std::size_t{4} * cell.quad].color;
    // A mesh's cell has its alpha already.
    const Color tint = modulate(own, {255, 255, 255, to_byte(cell.mesh != nullptr ? 1 : cell.color->mul[3])});
    const Vec2 scale = viewport_.scale;
    const Rect shown{cell.area.x / scale.x, cell.area.y / scale.y, cell.area.width / scale.x,
                     cell.area.height / scale.y};
    const std::optional<SDL_BlendMode> mode = blend_mode(atlas_.handle, blend, Alpha::premultiplied);
    return mode && batch_.draw(rectangle(shown, tint, moved_to(cell.area, cell.corner)), {atlas_, *mode}, scale);
}

// Draws those of `cells` that are on the first one's page. SDL merges the quads of a pass into one draw call.
bool FlashAtlas::draw_page(std::span<const Cell> cells) {
    cells = {cells.begin(), std::ranges::upper_bound(cells, cells.front().page, {}, &Cell::page)};
    // The last pass for quads goes over all cells, so it comes first.
    return draw_quads(cells) && draw_meshes(cells);
}

Affine FlashAtlas::to_cell(const Cell& cell) const {
    return Affine::translation(cell.corner - Vec2{cell.area.x, cell.area.y}) * Affine::scaling(viewport_.scale);
}

bool FlashAtlas::draw_quads(std::span<const Cell> cells) {
    auto quads =
        cells | std::views::filter([](const Cell& cell) { return cell.mesh == nullptr && !cell.area.empty(); });
    bool ok = true;
    Rect used;
    for (const Cell& cell : quads) {
        const Rect in_atlas = moved_to(cell.area, cell.corner);
        ok &= batch_.draw(rectangle(in_atlas, one_minus(cell.color->add)), {white_, SDL_BLENDMODE_NONE});
        used = unite(used, in_atlas);
    }
    for (const Cell& cell : quads) {
        Material material = cell.material;
        material.blend_mode = subtract_quad_mode(material.texture.alpha);
        ok &= batch_.draw(transformed(*list_, cell.quad, to_cell(cell), rgb_of(cell.color->mul)), material);
    }
    return (used.empty() || batch_.draw(rectangle(used, white), {white_, invert_mode()})) && ok;
}

bool FlashAtlas::draw_meshes(std::span<const Cell> cells) {
    auto meshes =
        cells | std::views::filter([](const Cell& cell) { return cell.mesh != nullptr && !cell.area.empty(); });
    bool ok = true;
    const auto fill = [&](const Cell& cell, Color color, SDL_BlendMode mode) {
        ok &= batch_.draw(rectangle(moved_to(cell.area, cell.corner), color), {white_, mode});
    };
    for (const Cell& cell : meshes) fill(cell, transparent, SDL_BLENDMODE_NONE);
    for (const Cell& cell : meshes) {
        Material material = cell.material;
        material.blend_mode =
            blend_mode(material.texture.handle, Blend::normal, material.texture.alpha).value_or(SDL_BLENDMODE_BLEND);
        Color mul = rgb_of(cell.color->mul);
        mul.a = to_byte(cell.color->mul[3]);
        ok &= batch_.draw_triangles(*list_, cell.mesh->triangles, material, {1, 1}, to_cell(cell), mul);
    }
    for (const Cell& cell : meshes) {
        fill(cell, one_minus(cell.color->add), subtract_cell_mode());
        fill(cell, white, subtract_cell_mode());
    }
    return ok;
}

}  // namespace kineo::detail::sdl
