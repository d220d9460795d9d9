#include "kineo/scene/scene_player.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace kineo {
namespace {

/// The bounds of every frame, including filters, so that fitting keeps a glow on the stage.
Rect drawn_bounds(const Asset& asset, ClipRef clip) {
    const ClipId id = asset.find(clip);
    if (id == ClipId::none) return {};
    Rect all;
    DrawList list;
    for (std::uint32_t frame = 0; frame < asset.clip(id).frames.count; ++frame) {
        list.clear();
        list.add({asset, id, frame});
        all = unite(all, list.bounds());
    }
    return all;
}

/// The same for a skeleton, from evenly spaced poses of its current clip.
Rect drawn_bounds(SkeletonPlayer player) {
    constexpr int spans = 32;
    const Flicks duration = player.clip() == ClipId::none ? Flicks{} : player.asset().clip(player.clip()).duration;
    player.play(player.clip(), {.loop = false});
    Rect all;
    DrawList list;
    SkeletonPose pose;
    for (int i = 0; i <= spans; ++i) {
        player.seek(duration * i / spans);
        player.pose(pose);
        list.clear();
        list.add(pose);
        all = unite(all, list.bounds());
    }
    return all;
}

float fit_scale(Role role, const Rect& bounds) {
    if (bounds.empty()) return 1;
    const float across = stage_area.width / bounds.width;
    const float down = stage_area.height / bounds.height;
    return role == Role::background ? std::max(across, down) : std::min(across, down);
}

Vec2 resting_center(Role role, Vec2 half_size) {
    const float standing = stage_area.bottom() - half_size.y;
    switch (role) {
        case Role::left: return {stage_area.x + half_size.x, standing};
        case Role::center: return {stage_area.center().x, standing};
        case Role::right: return {stage_area.right() - half_size.x, standing};
        default: return stage_area.center();
    }
}

LayerOptions layer_for(const Properties& properties, Blend blend, std::uint32_t seed) {
    const ColorTransform fade{.mul = {1, 1, 1, std::clamp(properties.alpha, 0.0F, 1.0F)}};
    return {properties.effects, {fade, blend}, seed};
}

}  // namespace

ScenePlayer::ScenePlayer(Scene scene, std::uint32_t seed)
    : scene_{std::make_shared<const Scene>(std::move(scene))}, seed_{seed} {
    assert(std::ranges::is_sorted(scene_->actions, {}, &Action::at));
    rewind();
    seek(Flicks{});
}

void ScenePlayer::rewind() {
    world_ = {};
    next_action_ = 0;
    actor_states_.assign(scene_->actors.size(), {});
    draw_order_.clear();
}

void ScenePlayer::advance(Duration dt) { seek(clock() + std::clamp(dt.flicks(), Flicks{}, Flicks::max() - clock())); }

void ScenePlayer::seek(Duration time) {
    const Flicks end = std::max(time.flicks(), Flicks{});
    if (end < clock()) rewind();
    const std::vector<Action>& actions = scene_->actions;
    for (; next_action_ < actions.size() && actions[next_action_].at <= end; ++next_action_) {
        world_.advance_to(actions[next_action_].at);
        apply(actions[next_action_]);
    }
    world_.advance_to(end);
}

void ScenePlayer::apply(const Action& action) {
    assert(action.actor < actor_states_.size());
    ActorState& state = actor_states_[action.actor];
    switch (action.kind) {
        case ActionKind::enter: enter(action.actor); [[fallthrough]];
        case ActionKind::set: world_.set_tweener(state.sprite, Tweener{action.properties}); break;
        case ActionKind::animate:
            world_.start_tween(state.sprite, action.tween, {.base = action.properties, .others = Others::keep});
            break;
        case ActionKind::leave:
            state.final_properties = properties_of(action.actor);
            world_.remove(state.sprite);
            std::erase(draw_order_, action.actor);
            break;
    }
}

void ScenePlayer::enter(std::uint32_t actor) {
    const Actor& entering = scene_->actors[actor];
    const SpriteId sprite = world_.add(entering.asset);
    world_.play(sprite, entering.clip);
    if (!entering.attachment_set.empty())
        world_.edit_skeleton(sprite, [&](SkeletonPlayer& player) { player.wear({entering.attachment_set}); });
    const SkeletonPlayer* skeleton = world_.skeleton(sprite);
    const Rect bounds = skeleton != nullptr ? drawn_bounds(*skeleton) : drawn_bounds(entering.asset, entering.clip);
    const float fit = fit_scale(entering.role, bounds);
    actor_states_[actor] = {sprite, bounds.center(),
                            resting_center(entering.role, Vec2{bounds.width, bounds.height} * (fit / 2)), fit};
    if (bounds.empty() || entering.role == Role::stage) return;

    const auto depth = [&](std::uint32_t index) {
        const Actor& other = scene_->actors[index];
        return std::pair{other.role != Role::background, other.z_index};
    };
    draw_order_.insert(std::ranges::upper_bound(draw_order_, depth(actor), {}, depth), actor);
}

Properties ScenePlayer::properties_of(std::size_t actor) const {
    return world_.properties(actor_states_[actor].sprite).value_or(actor_states_[actor].final_properties);
}

std::optional<Properties> ScenePlayer::properties(std::string_view target) const {
    for (std::size_t actor = actor_states_.size(); actor-- > 0;) {
        if (actor_states_[actor].sprite && scene_->actors[actor].target == target) return properties_of(actor);
    }
    return std::nullopt;
}

void ScenePlayer::draw(DrawList& list) const {
    const std::vector<Actor>& actors = scene_->actors;
    const auto stage_actor = std::ranges::find(actors, Role::stage, &Actor::role);
    const Properties stage = stage_actor == actors.end() ? Properties{} : properties_of(stage_actor - actors.begin());
    View stage_view = list.view();
    stage_view.camera = stage_view.camera * pivoted(stage, stage_area.center()).applied_to({});

    const bool needs_layer = stage.effects != Effects{} || stage.alpha < 1;
    if (needs_layer) list.begin_layer(layer_for(stage, Blend::normal, seed_));
    for (const std::uint32_t actor : draw_order_) draw_actor(actor, stage_view, list);
    if (needs_layer) list.end_layer();
}

void ScenePlayer::draw_actor(std::uint32_t actor, const View& stage_view, DrawList& list) const {
    const ActorState& state = actor_states_[actor];
    const Blend blend = scene_->actors[actor].blend;
    const Vec2 pivot = state.center * state.fit;
    Placement placement{.position = state.rest - pivot,
                        .scale = {state.fit, state.fit},
                        .properties = pivoted(properties_of(actor), pivot)};

    // The layer for effects begins under the caller's view, since their lengths do not follow the stage's zoom.
    const PlacedPose shown = world_.placed(state.sprite);
    Properties& properties = placement.properties;
    const bool needs_layer = properties.effects != Effects{};
    if (needs_layer) {
        list.begin_layer(layer_for(properties, blend, seed_ + actor));
        properties.effects = {};
        properties.alpha = 1;
    } else {
        placement.paint.blend = blend;
        placement.isolated = blend != Blend::normal;
    }
    const View outside = list.view();
    list.set_view(stage_view);
    shown.skeleton() != nullptr ? list.add(*shown.skeleton(), placement) : list.add(shown.pose(), placement);
    list.set_view(outside);
    if (needs_layer) list.end_layer();
}

}  // namespace kineo
