#include <algorithm>
#include <variant>

#include "graph/animator_playback.hpp"
#include "graph/flipbook_target.hpp"
#include "graph/skeleton_target.hpp"
#include "kineo/world/graphs.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::AnimatorPlayback;
using detail::Row;

bool World::Impl::update_animator(Row row, Animator& animator, Flicks* idle_time) {
    if (idle_time != nullptr) *idle_time = Flicks::max();
    if (time_scales[row].graph_waits) return false;
    const std::int32_t scale = time_scales[row].clock.scale;
    // What the game asks for along with a freeze, such as a flinch, shows during it.
    if (scale == 0) time_scales.set_graph_waits(row, true);
    const auto update = [&](detail::AnimatorTarget& target) {
        const bool entered = AnimatorPlayback::update(animator, target);
        if (idle_time != nullptr && scale != 0) *idle_time = AnimatorPlayback::idle_time(animator, target);
        return entered;
    };

    // Triggers expire by the sprite's own clock.
    const std::int64_t clock = time_scales.clock(row, clocks.now());
    if (is_skeleton(row)) {
        detail::SkeletonTarget target{skeletons.player(row), clock, scale};
        const bool entered = update(target);
        if (target.changed()) note_skeleton_change(row);
        return entered;
    }
    PlayerState playback = clocks.state(row);
    playback.clock = clock;
    const PlayerState before = playback;
    detail::FlipbookTarget target{clocks.asset(row), playback, scale};
    const bool entered = update(target);
    if (playback != before) set_clock_state(row, playback);
    return entered;
}

void World::Impl::update_animators(Flicks dt) {
    animators.update(std::max(dt, Flicks{}), [&](Row row, Animator& animator) {
        Flicks idle_time{};
        update_animator(row, animator, &idle_time);
        return idle_time;
    });
}

bool update_animator(Animator& animator, World& world, SpriteId sprite) {
    const std::optional<Row> row = world.impl_->handles.find(sprite);
    return row && world.impl_->update_animator(*row, animator);
}

bool World::set_animator(SpriteId sprite, Animator animator) {
    return impl_->with_row(sprite, [&](Row row) {
        animator.graph() ? impl_->animators.set(row, std::move(animator)) : impl_->animators.remove(row);
        impl_->time_scales.set_graph_waits(row, false);
    });
}

const Animator* World::animator(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    return row ? impl_->animators.find(*row) : nullptr;
}

bool World::set_parameter(SpriteId sprite, std::string_view parameter, const ParameterValue& value) {
    // Games set parameters at every tick, mostly to what they are already.
    const Animator* current = animator(sprite);
    const ParameterValue* held = current != nullptr ? current->get(parameter) : nullptr;
    if (held == nullptr) return false;
    if (*held == value && !AnimatorPlayback::has_deadline(*current)) return true;
    return impl_->with_animator(sprite, [&](Animator& changed) {
        return std::visit([&](const auto& typed) { return changed.set(parameter, typed); }, value);
    });
}

bool World::face(SpriteId sprite, std::string_view parameter, Vec2 direction) {
    const std::optional<Row> row = impl_->handles.find(sprite);
    Animator* turning = row ? impl_->animators.find(*row) : nullptr;
    if (!row || turning == nullptr) return false;
    const AnimatorPlayback::Faced faced = AnimatorPlayback::face(*turning, parameter, direction);
    if (faced == AnimatorPlayback::Faced::turned) impl_->animators.wake(*row);
    return faced != AnimatorPlayback::Faced::refused;
}

bool World::fire(SpriteId sprite, std::string_view trigger) {
    return impl_->with_animator(sprite, [&](Animator& changed) { return changed.fire(trigger); });
}

bool World::request(SpriteId sprite, std::string_view state) {
    return impl_->with_animator(sprite, [&](Animator& changed) { return changed.request(state); });
}

std::size_t World::rebind(const Graph& from, const Graph& to) {
    const Graph old = from;  // NOLINT(performance-unnecessary-copy-initialization): it may be an animator's own.
    std::size_t lost = 0;
    impl_->animators.for_each([&](Row row, Animator& changed) {
        if (changed.graph() != old) return;
        if (!changed.rebind(to)) ++lost;
        impl_->animators.wake(row);
    });
    return lost;
}

}  // namespace kineo
