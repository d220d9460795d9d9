#include "world/world_impl.hpp"

namespace kineo {
namespace {

void list_ids(const detail::Handles& handles, std::span<const detail::Row> rows, std::vector<SpriteId>& ids) {
    ids.clear();
    for (const detail::Row row : rows) ids.push_back(handles.id(row));
}

}  // namespace

using detail::Outline;
using detail::Row;

detail::HitScene World::Impl::hit_scene(YAxis y_axis) { return {handles, resolver(y_axis), hit_settings}; }

std::span<const Row> World::Impl::pick(Vec2 point, const HitQuery& query) {
    const detail::HitScene scene = hit_scene(query.y_axis);
    pipeline.resolve(scene.resolver);
    return hit_tests.pick(scene, order, point, query);
}

std::span<const Contact> World::contacts(PlacedPose::Name hitter, PlacedPose::Name target, YAxis y_axis) const {
    return impl_->hit_tests.contacts(impl_->hit_scene(y_axis), hitter, target);
}

void World::touching(const PlacedShape& shape, std::vector<SpriteId>& found, const HitQuery& query) const {
    const Outline outline = Outline::of(shape);
    list_ids(impl_->handles, impl_->hit_tests.touching(impl_->hit_scene(query.y_axis), outline, query), found);
}

void World::touching(const Rect& rect, std::vector<SpriteId>& found, const HitQuery& query) const {
    const Quad corners = Affine{} * rect;
    const Outline outline{.vertices = corners};
    list_ids(impl_->handles, impl_->hit_tests.touching(impl_->hit_scene(query.y_axis), outline, query), found);
}

void World::pick(Vec2 point, std::vector<SpriteId>& found, const HitQuery& query) const {
    list_ids(impl_->handles, impl_->pick(point, query), found);
}

SpriteId World::pick(Vec2 point, const HitQuery& query) const {
    const std::span<const Row> rows = impl_->pick(point, query);
    return rows.empty() ? SpriteId{} : impl_->handles.id(rows.front());
}

std::vector<SpriteId> World::overlapping(const PlacedShape& shape, PlacedPose::Name name, YAxis y_axis) const {
    std::vector<SpriteId> found;
    list_ids(impl_->handles, impl_->hit_tests.overlapping(impl_->hit_scene(y_axis), Outline::of(shape), name), found);
    return found;
}

// These setters do not go through `with_row`, which would make the next hit test gather every shape again.

bool World::set_teams(SpriteId sprite, Teams teams) {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (row) impl_->hit_settings.set(*row, {teams, impl_->hit_settings[*row].hittable});
    return row.has_value();
}

bool World::set_hittable(SpriteId sprite, bool hittable) {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (row) impl_->hit_settings.set(*row, {impl_->hit_settings[*row].teams, hittable});
    return row.has_value();
}

std::optional<Teams> World::teams(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->hit_settings[row].teams; });
}

bool World::hittable(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->hit_settings[row].hittable; }).value_or(false);
}

}  // namespace kineo
