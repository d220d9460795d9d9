#include "kineo/world/world.hpp"

#include <algorithm>

#include "draw/extent.hpp"
#include "draw/sprite_writer.hpp"
#include "play/playback.hpp"
#include "play/state.hpp"
#include "world/drawing/drawer.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Row;

World::World() : impl_{std::make_unique<Impl>()} {}
World::World(const World& other) : impl_{std::make_unique<Impl>(*other.impl_)} {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
    if (this == &other) return *this;
    if (!impl_) impl_ = std::make_unique<Impl>();
    *impl_ = *other.impl_;  // In place, so that a rollback reuses the columns' memory.
    return *this;
}

SpriteId World::add(const Asset& asset, const SpriteOptions& options) {
    PlayerState state = detail::initial_state(asset);
    detail::set_speed(asset, state, options.speed);
    if (!detail::play(asset, state, options.clip.value_or(ClipId{0}), options.play)) {
        if (options.clip) return {};
        detail::apply_overrides(state, options.play);  // For the first clip of the asset that is to come.
    }
    detail::clear(state, detail::Flag::clip_changed);

    const auto row = static_cast<Row>(impl_->handles.rows());
    impl_->clocks.add(impl_->assets.acquire(asset), state);
    detail::Looks& looks = impl_->looks;
    looks.add();
    looks.switches[row] = {.hidden = !options.visible, .flip_x = options.flip_x, .flip_y = options.flip_y};
    looks.set_matrix(row, Transform{options.position, options.rotation, options.scale}.matrix());
    looks.tints[row] = options.tint;
    looks.set_style(looks.layouts, row, options.layout);
    looks.set_style(looks.skins, row, options.skin);
    impl_->order.set(row, options.order);
    impl_->user_data.set(row, options.user_data);
    return impl_->handles.add();
}

bool World::remove(SpriteId sprite) {
    if (!contains(sprite)) return false;
    if (impl_->hierarchy.find(sprite) == nullptr) {
        impl_->remove(sprite);
    } else {
        for (const SpriteId member : impl_->hierarchy.family(sprite)) impl_->remove(member);
    }
    if (impl_->handles.rows() > 2 * size()) impl_->close_up_rows();
    return true;
}

void World::Impl::remove(SpriteId sprite) {
    hierarchy.detach(sprite);
    with_row(sprite, [&](Row row) {
        assets.release(clocks.asset(row));
        clocks.remove(row);
        tweens.remove(row);
        looks.switches[row].hidden = true;
        handles.remove(row);
    });
}

void World::Impl::close_up_rows() {
    std::vector<Row> kept;
    kept.reserve(handles.live());
    for (Row row = 0; row < handles.rows(); ++row) {
        if (handles.is_live(row)) kept.push_back(row);
    }
    handles.keep(kept);
    clocks.keep(kept);
    looks.keep(kept);
    tweens.keep(kept);
    order.keep(kept);
    user_data.keep(kept);
    stance_cache.clear();
}

bool World::contains(SpriteId sprite) const { return impl_->handles.find(sprite).has_value(); }
std::size_t World::size() const { return impl_->handles.live(); }

void World::reserve(std::size_t sprites) {
    impl_->handles.reserve(sprites);
    impl_->clocks.reserve(sprites);
    impl_->looks.reserve(sprites);
}

std::span<const SpriteEvent> World::advance(Duration dt) {
    Impl& impl = *impl_;
    impl.events.begin_step(dt.flicks());
    impl.assets.drop_unused();
    impl.stance_cache.clear();
    impl.clocks.advance(dt.flicks(), impl.events);
    impl.tweens.advance(dt.flicks(), impl.looks, impl.events);
    impl.events.end_step(dt.flicks());
    for (SpriteEvent& event : impl.events.list) {
        const Row row = event.sprite.index;
        event.sprite = impl.handles.id(row);
        event.user_data = impl.user_data[row];
    }
    return impl.events.list;
}

std::span<const SpriteEvent> World::advance_to(Duration time) {
    return advance(detail::clock_gap(clock().count(), time.flicks().count()));
}

std::span<const SpriteEvent> World::events() const { return impl_->events.list; }
bool World::dropped_events() const { return impl_->events.dropped; }
Flicks World::clock() const { return Flicks{detail::clock_after(impl_->clocks.now(), impl_->clock_offset)}; }

void World::set_clock(Duration time) {
    impl_->clock_offset = detail::clock_gap(impl_->clocks.now(), time.flicks().count()).count();
}

void World::draw(DrawList& list, const DrawOptions& options) {
    detail::ListWriter writer{list};
    impl_->assets.for_each([&](const Asset& asset) { writer.keep(asset); });
    const detail::Stances stances = impl_->stances(list.view().y_axis);
    const detail::Looks& looks = impl_->looks;
    const auto draw_any = [&](Row row) {
        const detail::Stance stance = stances.stance(row);
        if (!stance.visible) return;
        Properties properties = looks.switches[row].has_properties ? looks.properties[row] : Properties{};
        properties.alpha = std::min(properties.alpha, 1.0F) * stance.alpha;
        const Color tint = detail::faded(looks.tints[row], stance.tint_alpha);
        detail::write_sprite(writer, stances.pose(row, stance), stance.matrix,
                             {tint, looks.paints[row], &properties, looks.seeds[row]}, looks.layouts[row],
                             looks.skins[row]);
    };
    const detail::RowSequence rows = impl_->order.within(options.from, options.to, impl_->handles.rows());
    // Snapping and rounding move quads by less than the margin.
    const auto area = options.cull_to ? std::optional{detail::grown(*options.cull_to, {2, 2})} : std::nullopt;
    if (area && area->empty()) return;
    impl_->drawer.draw(writer, {rows, impl_->clocks.stops(), looks, list.view(), area}, options.parallel_for,
                       std::cref(draw_any));
}

}  // namespace kineo
