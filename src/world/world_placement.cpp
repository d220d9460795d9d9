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

using detail::Feature;
using detail::Row;

bool World::set_placement(SpriteId sprite, const Placement& placement) {
    return set_flips(sprite, placement.flip_x, placement.flip_y) &&
           set_transform(sprite, {placement.position, placement.rotation, placement.scale}) &&
           set_tint(sprite, placement.tint) && set_paint(sprite, placement.paint) &&
           set_properties(sprite, placement.properties) && set_seed(sprite, placement.seed) &&
           set_layout(sprite, placement.layout) && set_skin(sprite, placement.skin) &&
           impl_->with_row(sprite,
                           [&](Row row) { impl_->placements.cores[row].set(Feature::isolated, placement.isolated); });
}

bool World::set_position(SpriteId sprite, Vec2 position) {
    impl_->order.note_move();
    return impl_->with_row(sprite, [&](Row row) { impl_->placements.positions[row] = position; });
}

bool World::set_rotation(SpriteId sprite, float radians) {
    return set_transform(sprite, {position(sprite), radians, scale(sprite)});
}

bool World::set_scale(SpriteId sprite, Vec2 scale) {
    return set_transform(sprite, {position(sprite), rotation(sprite), scale});
}

bool World::set_alpha(SpriteId sprite, float alpha) {
    return impl_->animate(sprite, [&](auto&, auto& values) { values.properties.alpha = alpha; });
}

bool World::set_transform(SpriteId sprite, const Transform& transform) {
    impl_->order.note_move();
    return impl_->with_row(sprite, [&](Row row) { impl_->placements.set_transform(row, transform); });
}

bool World::set_matrix(SpriteId sprite, const Affine& matrix) {
    impl_->order.note_move();
    return impl_->with_row(sprite, [&](Row row) { impl_->placements.set_matrix(row, matrix); });
}

bool World::set_flips(SpriteId sprite, bool flip_x, bool flip_y) {
    return impl_->with_row(sprite, [&](Row row) { impl_->placements.set_flips(row, flip_x, flip_y); });
}

bool World::set_tint(SpriteId sprite, Color tint) {
    return impl_->with_row(sprite, [&](Row row) { impl_->placements.set_tint(row, tint); });
}

bool World::set_paint(SpriteId sprite, const Paint& paint) {
    return impl_->with_row(sprite, [&](Row row) { impl_->placements.set_paint(row, paint); });
}

bool World::set_layout(SpriteId sprite, const Layout& layout) {
    return impl_->with_row(sprite, [&](Row row) {
        impl_->placements.set_layout(row, layout);
        impl_->update_from_clip(row);
    });
}

bool World::set_skin(SpriteId sprite, const Skin& skin) {
    return impl_->with_row(sprite, [&](Row row) { impl_->placements.set_skin(row, skin); });
}

bool World::set_seed(SpriteId sprite, std::uint32_t seed) {
    return impl_->with_row(sprite, [&](Row row) { impl_->placements.seeds.set(row, seed); });
}

bool World::set_visible(SpriteId sprite, bool visible) {
    return impl_->with_row(sprite, [&](Row row) { impl_->placements.cores[row].set(Feature::hidden, !visible); });
}

bool World::set_order(SpriteId sprite, float order) {
    return impl_->with_row(sprite, [&](Row row) { impl_->order.set(row, order); });
}

bool World::set_user_data(SpriteId sprite, std::uint64_t user_data) {
    return impl_->with_row(sprite, [&](Row row) { impl_->user_data.set(row, user_data); });
}

std::size_t World::set_positions(std::span<const SpriteId> sprites, std::span<const Vec2> positions) {
    assert(sprites.size() == positions.size());
    impl_->order.note_move();
    impl_->transform_cache.clear();
    Vec2* const column = impl_->placements.positions.data();
    return impl_->handles.for_each_row(sprites.first(std::min(sprites.size(), positions.size())),
                                       [=](std::size_t i, Row row) { column[row] = positions[i]; });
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

std::optional<Placement> World::placement(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->placements[row]; });
}

Vec2 World::position(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->placements.positions[row]; }).value_or(Vec2{});
}

float World::rotation(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->placements.transform(row).rotation; }).value_or(0);
}

Vec2 World::scale(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->placements.transform(row).scale; }).value_or(Vec2{1, 1});
}

float World::alpha(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->placements.properties.get(Property::alpha, row); })
        .value_or(1);
}

std::optional<Affine> World::matrix(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->placements.matrix(row); });
}

bool World::visible(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return !impl_->placements.has(row, Feature::hidden); }).value_or(false);
}

std::optional<float> World::order(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->order[row]; });
}

std::optional<std::uint64_t> World::user_data(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->user_data[row]; });
}

}  // namespace kineo
