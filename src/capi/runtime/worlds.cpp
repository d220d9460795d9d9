#include <algorithm>
#include <bit>
#include <iterator>

#include "capi/objects.hpp"

namespace kineo::capi {

kineo_status sprite_not_in_world() { return fail(KINEO_BAD_HANDLE, "the sprite is not in the world"); }

namespace {

template <class Value, class Given>
kineo_status set_each(kineo_world world, const kineo_sprite* sprites, const Given* values, std::size_t count,
                      const char* name,
                      std::size_t (World::*setter)(std::span<const SpriteId>, std::span<const Value>)) {
    return guard([&]() -> kineo_status {
        World& owner = object<WorldObject>(world).world;
        const auto ids = viewed_as<SpriteId>(array(sprites, count, "sprites"));
        const std::size_t done = (owner.*setter)(ids, viewed_as<Value>(array(values, count, name)));
        if (done == count) return KINEO_OK;
        const auto stale = std::ranges::find_if(ids, [&](SpriteId id) { return !owner.contains(id); });
        if (stale == ids.end())
            return fail(KINEO_NOT_FOUND, std::to_string(count - done) + " of the clips do not exist");
        return fail(KINEO_BAD_HANDLE, "sprites[" + std::to_string(stale - ids.begin()) + "] is not in the world");
    });
}

}  // namespace
}  // namespace kineo::capi

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_world_create(const kineo_world_options* options, kineo_world* world) {
    return guard([&] {
        kineo_world& result = output(world, "world");
        const kineo_world_options given = read_sized(options, "options");
        create<WorldObject>(result);
        auto& self = object<WorldObject>(result);
        self.y_axis = given.y_up != 0 ? YAxis::up : YAxis::down;
        self.world.set_y_sort(given.y_sort != 0);
    });
}

kineo_status kineo_world_add(kineo_world world, kineo_asset asset, const char* clip, const kineo_placement* placement,
                             kineo_sprite* sprite) {
    return guard([&]() -> kineo_status {
        if (sprite != nullptr) *sprite = 0;
        World& owner = object<WorldObject>(world).world;
        const Placement at = to_placement(placement);
        SpriteOptions options{.position = at.position,
                              .rotation = at.rotation,
                              .scale = at.scale,
                              .flip_x = at.flip_x,
                              .flip_y = at.flip_y,
                              .tint = at.tint};
        if (clip != nullptr) options.clip = clip;
        const SpriteId id = owner.add(object<AssetObject>(asset).asset, options);
        if (!id) return not_found("clip", text_or_empty(clip));
        if (sprite != nullptr) *sprite = from_id(id);
        return KINEO_OK;
    });
}

kineo_status kineo_world_remove(kineo_world world, kineo_sprite sprite) {
    return with_sprite(world, sprite, [](World& owner, SpriteId id) { owner.remove(id); });
}

kineo_status kineo_world_sprites(kineo_world world, const kineo_sprite** sprites, size_t* count) {
    return guard([&] {
        const Lent result{sprites, count, "sprites"};
        auto& self = object<WorldObject>(world);
        self.sprites.clear();
        std::ranges::transform(self.world.sprites(), std::back_inserter(self.sprites), from_id);
        result.set(self.sprites);
    });
}

kineo_status kineo_world_advance(kineo_world world, double dt, const kineo_event** events, size_t* count) {
    if (events == nullptr && count == nullptr) return guard([&] { object<WorldObject>(world).world.advance(dt); });
    return guard([&] {
        const Lent result{events, count, "events"};
        auto& self = object<WorldObject>(world);
        result.set(self.events.assign(self.world.advance(dt)));
    });
}

kineo_status kineo_world_draw(kineo_world world, kineo_list list, const kineo_draw_options* options) {
    return guard([&] {
        World& owner = object<WorldObject>(world).world;
        const kineo_draw_options given = read_sized(options, "options");
        DrawOptions converted;
        if (given.from != 0 || given.to != 0) {
            converted.from = given.from;
            converted.to = given.to;
        }
        if (const auto area = std::bit_cast<Rect>(given.cull_to); area != Rect{}) converted.cull_to = area;
        owner.draw(object<ListObject>(list).edit(), converted);
    });
}

kineo_status kineo_world_copy(kineo_world world, kineo_world source) {
    return guard([&] {
        auto& to = object<WorldObject>(world);
        const auto& from = object<WorldObject>(source);
        to.world = from.world;
        to.y_axis = from.y_axis;
    });
}

kineo_status kineo_world_save(kineo_world world, kineo_library library, const void** bytes, size_t* length) {
    return guard([&] {
        output(bytes, "bytes");
        output(length, "length");
        auto& self = object<WorldObject>(world);
        Result<std::vector<std::byte>> saved = self.world.save(object<LibraryObject>(library));
        if (!saved) return report_not_found(saved.diagnostics());
        self.saved = std::move(*saved);
        *bytes = self.saved.data();
        *length = self.saved.size();
        return report(saved.diagnostics());
    });
}

kineo_status kineo_world_restore(kineo_world world, kineo_library library, const void* bytes, size_t length) {
    return guard([&] {
        World& owner = object<WorldObject>(world).world;
        return report(owner.restore(byte_array(bytes, length), object<LibraryObject>(library)).diagnostics());
    });
}

kineo_status kineo_world_set_positions(kineo_world world, const kineo_sprite* sprites, const kineo_vec2* positions,
                                       size_t count) {
    return set_each(world, sprites, positions, count, "positions", &World::set_positions);
}

kineo_status kineo_world_set_transforms(kineo_world world, const kineo_sprite* sprites,
                                        const kineo_transform* transforms, size_t count) {
    return set_each(world, sprites, transforms, count, "transforms", &World::set_transforms);
}

kineo_status kineo_world_set_matrices(kineo_world world, const kineo_sprite* sprites, const kineo_matrix* matrices,
                                      size_t count) {
    return set_each(world, sprites, matrices, count, "matrices", &World::set_matrices);
}

kineo_status kineo_world_set_tints(kineo_world world, const kineo_sprite* sprites, const kineo_color* tints,
                                   size_t count) {
    return set_each(world, sprites, tints, count, "tints", &World::set_tints);
}

kineo_status kineo_world_set_orders(kineo_world world, const kineo_sprite* sprites, const float* orders, size_t count) {
    return set_each(world, sprites, orders, count, "orders", &World::set_orders);
}

kineo_status kineo_world_play_clips(kineo_world world, const kineo_sprite* sprites, const int32_t* clips,
                                    size_t count) {
    return set_each(world, sprites, clips, count, "clips", &World::play_clips);
}
