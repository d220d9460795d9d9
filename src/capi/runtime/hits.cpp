#include <algorithm>
#include <bit>
#include <iterator>

#include "capi/objects.hpp"

using namespace kineo;
using namespace kineo::capi;

namespace {

PlacedPose::Name shape_name(const char* name) { return name != nullptr ? PlacedPose::Name{name} : std::nullopt; }

PlacedPose placed_sprite(kineo_world world, SpriteId id) {
    const auto& self = object<WorldObject>(world);
    return self.world.placed(id, self.y_axis);
}

}  // namespace

kineo_status kineo_world_contacts(kineo_world world, const char* hitter_shape, const char* target_shape,
                                  const kineo_contact** contacts, size_t* count) {
    return guard([&] {
        const Lent result{contacts, count, "contacts"};
        auto& self = object<WorldObject>(world);
        self.contacts.clear();
        for (const Contact& pair : self.world.contacts(shape_name(hitter_shape), shape_name(target_shape), self.y_axis))
            self.contacts.push_back({from_id(pair.hitter), from_id(pair.target)});
        result.set(self.contacts);
    });
}

kineo_status kineo_world_touching(kineo_world world, const kineo_shape* area, const kineo_sprite** sprites,
                                  size_t* count) {
    return guard([&] {
        const Lent result{sprites, count, "sprites"};
        auto& self = object<WorldObject>(world);
        const kineo_shape& given = required(area, "area");
        PlacedShape shape = PlacedShape::circle(std::bit_cast<Vec2>(given.center), given.radius);
        for (const kineo_vec2 vertex : array(given.vertices, given.vertex_count, "vertices"))
            shape.vertices.push_back({vertex.x, vertex.y});
        self.world.touching(shape, self.found, {.name = shape_name(given.name), .y_axis = self.y_axis});
        self.touching.clear();
        std::ranges::transform(self.found, std::back_inserter(self.touching), from_id);
        result.set(self.touching);
    });
}

kineo_status kineo_world_pick(kineo_world world, float x, float y, const char* shape, kineo_sprite* sprite) {
    return guard([&] {
        kineo_sprite& result = output(sprite, "sprite");
        const auto& self = object<WorldObject>(world);
        result = from_id(self.world.pick(Vec2{x, y}, HitQuery{.name = shape_name(shape), .y_axis = self.y_axis}));
    });
}

kineo_status kineo_sprite_set_teams(kineo_world world, kineo_sprite sprite, uint32_t own, uint32_t targets) {
    return with_sprite(world, sprite, [&](World& owner, SpriteId id) { owner.set_teams(id, {own, targets}); });
}

kineo_status kineo_sprite_shapes(kineo_world world, kineo_sprite sprite, const kineo_shape** shapes, size_t* count) {
    return guard([&]() -> kineo_status {
        const Lent result{shapes, count, "shapes"};
        auto& self = object<WorldObject>(world);
        if (!self.world.contains(to_id(sprite))) return sprite_not_in_world();
        self.placed_shapes = placed_sprite(world, to_id(sprite)).shapes();
        self.shapes.clear();
        for (const PlacedShape& shape : self.placed_shapes) {
            self.shapes.push_back({shape.name.c_str(), viewed_as<kineo_vec2, Vec2>(shape.vertices).data(),
                                   static_cast<std::uint32_t>(shape.vertices.size()),
                                   std::bit_cast<kineo_vec2>(shape.center), shape.radius});
        }
        result.set(self.shapes);
        return KINEO_OK;
    });
}

kineo_status kineo_sprite_point(kineo_world world, kineo_sprite sprite, const char* point, kineo_matrix* matrix) {
    return with_sprite(world, sprite, [&](World&, SpriteId id) -> kineo_status {
        kineo_matrix& result = output(matrix, "matrix");
        const std::optional<Affine> found = placed_sprite(world, id).point(text(point, "point"));
        if (!found) return not_found("point", point);
        result = std::bit_cast<kineo_matrix>(*found);
        return KINEO_OK;
    });
}

kineo_status kineo_sprite_bounds(kineo_world world, kineo_sprite sprite, kineo_rect* bounds) {
    return with_sprite(world, sprite, [&](World&, SpriteId id) {
        required(bounds, "bounds") = std::bit_cast<kineo_rect>(placed_sprite(world, id).bounds());
    });
}
