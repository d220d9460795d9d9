#include <algorithm>

#include "world/world_impl.hpp"

namespace kineo {
namespace {

template <auto Setter, class T>
std::size_t set_each(World& world, std::span<const SpriteId> sprites, std::span<const T> values) {
    assert(sprites.size() == values.size());
    std::size_t valid = 0;
    for (std::size_t i = 0; i < std::min(sprites.size(), values.size()); ++i)
        valid += (world.*Setter)(sprites[i], values[i]);
    return valid;
}

}  // namespace

using detail::Row;

bool World::set_position(SpriteId sprite, Vec2 position) {
    return impl_->with_row(sprite, [&](Row row) { impl_->looks.set_position(row, position); });
}

bool World::set_transform(SpriteId sprite, const Transform& transform) {
    return set_matrix(sprite, transform.matrix());
}

bool World::set_matrix(SpriteId sprite, const Affine& matrix) {
    return impl_->with_row(sprite, [&](Row row) { impl_->looks.set_matrix(row, matrix); });
}

bool World::set_flips(SpriteId sprite, bool flip_x, bool flip_y) {
    return impl_->with_row(sprite, [&](Row row) { impl_->looks.set_flips(row, flip_x, flip_y); });
}

bool World::set_tint(SpriteId sprite, Color tint) {
    return impl_->with_row(sprite, [&](Row row) { impl_->looks.tints[row] = tint; });
}

bool World::set_paint(SpriteId sprite, const Paint& paint) {
    return impl_->with_row(sprite, [&](Row row) { impl_->looks.set_style(impl_->looks.paints, row, paint); });
}

bool World::set_layout(SpriteId sprite, const Layout& layout) {
    return impl_->with_row(sprite, [&](Row row) { impl_->looks.set_style(impl_->looks.layouts, row, layout); });
}

bool World::set_skin(SpriteId sprite, const Skin& skin) {
    return impl_->with_row(sprite, [&](Row row) { impl_->looks.set_style(impl_->looks.skins, row, skin); });
}

bool World::set_seed(SpriteId sprite, std::uint32_t seed) {
    return impl_->with_row(sprite, [&](Row row) { impl_->looks.seeds.set(row, seed); });
}

bool World::set_visible(SpriteId sprite, bool visible) {
    return impl_->with_row(sprite, [&](Row row) { impl_->looks.switches[row].hidden = !visible; });
}

bool World::set_order(SpriteId sprite, float order) {
    return impl_->with_row(sprite, [&](Row row) { impl_->order.set(row, order); });
}

bool World::set_user_data(SpriteId sprite, std::uint64_t user_data) {
    return impl_->with_row(sprite, [&](Row row) { impl_->user_data.set(row, user_data); });
}

std::size_t World::set_positions(std::span<const SpriteId> sprites, std::span<const Vec2> positions) {
    return set_each<&World::set_position>(*this, sprites, positions);
}

std::size_t World::set_transforms(std::span<const SpriteId> sprites, std::span<const Transform> transforms) {
    return set_each<&World::set_transform>(*this, sprites, transforms);
}

std::size_t World::set_matrices(std::span<const SpriteId> sprites, std::span<const Affine> matrices) {
    return set_each<&World::set_matrix>(*this, sprites, matrices);
}

std::size_t World::set_tints(std::span<const SpriteId> sprites, std::span<const Color> tints) {
    return set_each<&World::set_tint>(*this, sprites, tints);
}

std::size_t World::set_orders(std::span<const SpriteId> sprites, std::span<const float> orders) {
    return set_each<&World::set_order>(*this, sprites, orders);
}

std::optional<World::Appearance> World::appearance(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return std::nullopt;
    const detail::Looks& looks = impl_->looks;
    const detail::Looks::Switches switches = looks.switches[*row];
    return Appearance{looks.matrix(*row),  switches.flip_x,  switches.flip_y,    looks.tints[*row],
                      looks.paints[*row],  !switches.hidden, impl_->order[*row], looks.seeds[*row],
                      looks.layouts[*row], looks.skins[*row]};
}

std::optional<std::uint64_t> World::user_data(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return std::nullopt;
    return impl_->user_data[*row];
}

}  // namespace kineo
