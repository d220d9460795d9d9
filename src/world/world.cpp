#include "kineo/world/world.hpp"

#include <ranges>

#include "play/playback.hpp"
#include "play/state.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Row;

World::World() : impl_{std::make_unique<Impl>()} {}
World::World(const World& other) : impl_{std::make_unique<Impl>(*other.impl_)} { impl_->replacements.catch_up(*this); }
World::World(World&& other) noexcept { *this = std::move(other); }
World::~World() = default;

World& World::operator=(const World& other) {
    if (this == &other) return *this;
    if (!impl_) impl_ = std::make_unique<Impl>();
    *impl_ = *other.impl_;  // In place, so that a rollback reuses the columns' memory.
    impl_->replacements.catch_up(*this);
    return *this;
}

World& World::operator=(World&& other) noexcept {
    impl_ = std::move(other.impl_);
    if (impl_) impl_->replacements.catch_up(*this);
    return *this;
}

SpriteId World::add(const Asset& asset, const SpriteOptions& options) {
    const bool is_skeleton = detail::AssetData::of(asset).skeleton != nullptr;
    if (is_skeleton && options.play.direction == Direction::ping_pong) return {};
    PlayerState state = detail::initial_state(asset);
    detail::set_speed(asset, state, options.speed);
    if (!detail::play(asset, state, options.clip.value_or(ClipId{0}), options.play)) {
        if (options.clip) return {};
        detail::apply_overrides(state, options.play);  // For the first clip of the asset that is to come.
    }
    detail::clear(state, detail::Flag::clip_changed);

    const auto row = static_cast<Row>(impl_->handles.rows());
    impl_->clocks.add(asset, state);
    impl_->placements.add(options);
    impl_->placements.set_mirrored(row, options.play.mirrored == true);
    impl_->transform_cache.invalidate(row, impl_->hierarchy);
    impl_->update_from_clip(row);
    if (is_skeleton) impl_->update_kind(row);
    impl_->order.set(row, options.order);
    impl_->user_data.set(row, options.user_data);
    impl_->hit_settings.set(row, {options.teams});
    return impl_->handles.add();
}

bool World::remove(SpriteId sprite) {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row) return false;
    impl_->remove_family(*row);
    impl_->compact_if_sparse();
    return true;
}

std::size_t World::remove_sprites(std::span<const SpriteId> sprites) {
    Impl& impl = *impl_;
    const auto prefetch = [&](Row row) {
        impl.handles.prefetch(row);
        impl.clocks.prefetch_timer(row);
        hwy::Prefetch(&impl.placements.cores[row]);
        hwy::Prefetch(&impl.placements.positions[row]);
    };
    const std::size_t before = size();
    // Backwards, so that the next sprites take these slots in this order, and a game's arrays of ids stay in order too.
    impl.handles.for_each_scattered_row(std::views::reverse(sprites), prefetch,
                                        [&](std::size_t /*i*/, Row row) { impl.remove_family(row); });
    impl.compact_if_sparse();
    return before - size();
}

void World::Impl::remove_family(Row head) {
    transform_cache.invalidate(head, hierarchy);
    // Children first, so that each is unlinked from a parent that is still there.
    for (Row row = head; placements.has(head, detail::Feature::children);) {
        const detail::Links links = hierarchy[row];
        if (links.first_child == detail::no_row) remove(row);
        row = links.first_child == detail::no_row ? links.parent : links.first_child;
    }
    remove(head);
}

void World::Impl::remove(Row row) {
    unlink(row);
    clocks.remove(row);
    skeletons.remove(row);
    tweens.remove(row);
    animators.remove(row);
    time_scales.remove(row);
    placements.remove(row);
    handles.remove(row);
}

void World::Impl::compact_if_sparse() {
    // Every step and draw passes over the unused rows, so they are kept to a fifth of all.
    if (4 * handles.rows() <= 5 * handles.live()) return;
    new_rows.resize(handles.rows());
    kept_rows.resize(handles.rows());
    Row count = 0;
    for (Row row = 0; row < handles.rows(); ++row) {
        new_rows[row] = handles.is_live(row) ? count : detail::no_row;
        kept_rows[count] = row;
        count += handles.is_live(row) ? 1 : 0;
    }
    const std::span<const Row> kept = std::span{kept_rows}.first(count);
    handles.keep(kept);
    clocks.keep(kept);
    skeletons.keep(kept, new_rows);
    placements.keep(kept, new_rows);
    tweens.keep(kept);
    animators.keep(kept, new_rows);
    time_scales.keep(kept, new_rows);
    hierarchy.keep(new_rows);
    order.keep(kept, new_rows);
    user_data.keep(kept);
    hit_settings.keep(kept);
    transform_cache.clear();
}

bool World::contains(SpriteId sprite) const { return impl_->handles.find(sprite).has_value(); }
std::size_t World::size() const { return impl_->handles.live(); }

std::vector<SpriteId> World::sprites() const {
    std::vector<SpriteId> ids;
    ids.reserve(size());
    for (Row row = 0; row < impl_->handles.rows(); ++row) {
        if (impl_->handles.is_live(row)) ids.push_back(impl_->handles.id(row));
    }
    return ids;
}

Asset World::asset(SpriteId sprite) const {
    return impl_->read(sprite, [&](Row row) { return impl_->clocks.asset(row); }).value_or(Asset{});
}

void World::reserve(std::size_t sprites) {
    impl_->handles.reserve(sprites);
    impl_->clocks.reserve(sprites);
    impl_->placements.reserve(sprites);
}

std::span<const SpriteEvent> World::advance(Duration dt) {
    Impl& impl = *impl_;
    impl.events.begin_step(dt.flicks());
    impl.transform_cache.clear();
    impl.update_animators(dt.flicks());
    impl.clocks.advance(dt.flicks(), impl.events);
    for (const Row row : impl.clocks.changed()) impl.update_from_clip(row);
    if (dt.flicks() > Flicks{}) impl.skeletons.feel_movement(impl.resolver(impl.transform_cache.y_axis()));
    impl.skeletons.advance(dt.flicks(), impl.clocks, impl.events);
    impl.tweens.advance(dt.flicks(), impl.placements, impl.events);
    impl.end_freezes(dt.flicks());
    impl.events.end_step(dt.flicks());
    for (SpriteEvent& event : impl.events.list) {
        const Row row = event.sprite.index;
        event.sprite = impl.handles.id(row);
        event.user_data = impl.user_data[row];
    }
    impl.numbers.advance(dt.flicks(), impl.events.list);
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
    if (impl_->tweens.take_moved()) impl_->order.note_move();
    impl_->pipeline.draw(list, impl_->resolver(list.view().y_axis), impl_->order, options);
}

void World::set_y_sort(bool on) { impl_->order.set_y_sort(on); }
void World::set_y_sort(float order, bool on) { impl_->order.set_y_sort(order, on); }

}  // namespace kineo
