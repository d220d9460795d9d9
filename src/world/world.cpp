#include "kineo/world/world.hpp"

#include "draw/sprite_writer.hpp"
#include "play/rules.hpp"
#include "play/state.hpp"
#include "world/draw_kernel.hpp"
#include "world/world_parts.hpp"

namespace kineo {

using detail::Row;

World::World() : parts_{std::make_unique<Parts>()} {}
World::World(const World& other) : parts_{std::make_unique<Parts>(*other.parts_)} {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
    if (this == &other) return *this;
    if (!parts_) parts_ = std::make_unique<Parts>();
    *parts_ = *other.parts_;  // In place, so that a rollback reuses the columns' memory.
    return *this;
}

SpriteId World::add(const Asset& asset, const SpriteOptions& options) {
    PlayerState state = detail::initial_state(asset);
    detail::set_speed(asset, state, options.speed);
    if (!detail::play(asset, state, options.clip.value_or(ClipId{0}), options.play)) {
        if (options.clip) return {};
        detail::apply_overrides(state, options.play);  // For the first clip of the asset that is to come.
    }
    detail::clear(state, detail::Flag::changed);

    const auto row = static_cast<Row>(parts_->handles.rows());
    parts_->clocks.add(parts_->assets.acquire(asset), state);
    detail::Looks& looks = parts_->looks;
    looks.add();
    looks.switches[row] = {.hidden = !options.visible, .flip_x = options.flip_x, .flip_y = options.flip_y};
    looks.set_matrix(row, Transform{options.position, options.rotation, options.scale}.matrix());
    looks.tints[row] = options.tint;
    looks.set_style(looks.layouts, row, options.layout);
    looks.set_style(looks.skins, row, options.skin);
    parts_->order.set(row, options.order);
    parts_->user_data.set(row, options.user_data);
    return parts_->handles.add();
}

bool World::remove(SpriteId sprite) {
    if (!contains(sprite)) return false;
    if (parts_->hierarchy.find(sprite) == nullptr) {
        parts_->remove(sprite);
    } else {
        for (const SpriteId member : parts_->hierarchy.family(sprite)) parts_->remove(member);
    }
    if (parts_->handles.rows() > 2 * size()) parts_->close_up_rows();
    return true;
}

void World::Parts::remove(SpriteId sprite) {
    hierarchy.detach(sprite);
    with_row(sprite, [&](Row row) {
        assets.release(clocks.asset(row));
        clocks.remove(row);
        tweens.remove(row);
        looks.switches[row].hidden = true;
        handles.remove(row);
    });
}

void World::Parts::close_up_rows() {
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
}

bool World::contains(SpriteId sprite) const { return parts_->handles.find(sprite).has_value(); }
std::size_t World::size() const { return parts_->handles.live(); }

void World::reserve(std::size_t sprites) {
    parts_->handles.reserve(sprites);
    parts_->clocks.reserve(sprites);
    parts_->looks.reserve(sprites);
}

std::span<const SpriteEvent> World::advance(Duration dt) {
    Parts& parts = *parts_;
    parts.events.clear();
    parts.fired.clear();
    parts.fired_by.clear();
    parts.assets.drop_unused();
    parts.clocks.advance(dt.flicks(), parts.fired, parts.fired_by);
    const std::size_t first_of_tweens = parts.fired.size();
    parts.tweens.advance(dt.flicks(), parts.looks, parts.fired, parts.fired_by);
    parts.merge_events(first_of_tweens);
    return parts.events;
}

void World::Parts::merge_events(std::size_t first_of_tweens) {
    const auto place = [&](std::size_t i) { return std::pair{fired_by[i], fired[i].at}; };
    std::size_t of_clips = 0;
    std::size_t of_tweens = first_of_tweens;
    while (events.size() < fired.size()) {
        const bool tween_next =
            of_tweens < fired.size() && (of_clips == first_of_tweens || place(of_tweens) < place(of_clips));
        const std::size_t i = tween_next ? of_tweens++ : of_clips++;
        events.push_back({fired[i], handles.id(fired_by[i]), user_data[fired_by[i]]});
    }
}

std::span<const SpriteEvent> World::advance_to(Duration time) {
    return advance(detail::clock_gap(clock().count(), time.flicks().count()));
}

std::span<const SpriteEvent> World::events() const { return parts_->events; }
Flicks World::clock() const { return Flicks{detail::clock_after(parts_->clocks.now(), parts_->clock_offset)}; }

void World::set_clock(Duration time) {
    parts_->clock_offset = detail::clock_gap(parts_->clocks.now(), time.flicks().count()).count();
}

void World::draw(DrawList& list, OrderRange orders) {
    detail::ListWriter writer{list};
    parts_->assets.for_each([&](const Asset& asset) { writer.keep(asset); });
    ++parts_->memo.round;
    const detail::Stances stances = parts_->stances(list.view().y_axis, &parts_->memo);
    const detail::Looks& looks = parts_->looks;
    const auto draw_any = [&](Row row) {
        const detail::Stance stance = stances.stance(row);
        if (!stance.visible) return;
        const Properties properties = looks.switches[row].has_properties ? looks.properties[row] : Properties{};
        const Color tint = detail::faded(looks.tints[row], stance.alpha);
        detail::write_sprite(writer, stances.pose(row), stance.matrix,
                             {tint, looks.paints[row], &properties, looks.seeds[row]}, looks.layouts[row],
                             looks.skins[row]);
    };
    detail::draw_rows(writer, parts_->order.within(orders, parts_->handles.rows()), parts_->clocks.cursors(), looks,
                      std::cref(draw_any));
}

}  // namespace kineo
