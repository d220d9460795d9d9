#include "game.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "levels.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;
using kineo::Property;
using kineo::SpriteId;
using kineo::Vec2;

constexpr int full_health = 6;
constexpr float hero_speed = 1.4F;  // Pixels a tick.

// Teams.
constexpr std::uint32_t heroes = 2;
constexpr std::uint32_t monsters = 4;

// Draw orders. All else is at 0, and is sorted by y.
constexpr float floor_order = -10;
constexpr float display_order = 10;

constexpr kineo::Ease speed_up{kineo::Curve::quadratic, kineo::Easing::in};
constexpr kineo::Ease slow_down{kineo::Curve::quadratic, kineo::Easing::out};

/// Where a step from `from` ends, within the walls.
Vec2 step(Vec2 from, Vec2 direction, float distance) {
    const float length = std::sqrt(direction.x * direction.x + direction.y * direction.y);
    const Vec2 to = length > 0 ? from + direction * (distance / length) : from;
    return {std::clamp(to.x, 16.F, room.x - 16), std::clamp(to.y, 64.F, room.y - 8)};
}

Vec2 bar_size(int health) { return {static_cast<float>(health) * 12, 6}; }

}  // namespace

Game::Game(kineo::Library& library, std::string pack) : library_{library}, pack_{std::move(pack)} {
    load_art("common");
    problems.add(library_.find_graph("hero").diagnostics());
    start(0);
}

// Levels.

void Game::start(int number) {
    const Level& level = levels.at(number);
    load_art(level.name);
    unload_art_but(number);

    world = {};
    world.set_number("level", static_cast<float>(number));
    world.set_number("zoom", 1);
    world.tween("zoom").from(2, 0.6s, slow_down);
    world.set_y_sort(0, true);

    add(level.name, {}, {.order = floor_order});
    for (const Vec2 position : level.props) add(level.prop, {}, {.position = position});
    add_health_bar();
    add_hero();
    for (const Monster& monster : level.monsters) add_monster(monster);
    world.tween(all(Role::monster)).from(Property::y, -40, 0.3s, speed_up).from(Property::alpha, 0, 0.2s).stagger(0.1s);
}

/// A pack gives every level at once, which costs little: a sheet is decoded only when it is drawn.
void Game::load_art(std::string_view folder) {
    problems.add(library_.load_folder(pack_.empty() ? folder : pack_).diagnostics);
}

void Game::unload_art_but(int number) {
    for (const Level& level : levels) {
        if (&level != &levels.at(number)) library_.unload_folder(level.name);
    }
}

SpriteId Game::add(std::string_view art, Actor who, kineo::SpriteOptions options) {
    const kineo::Result<kineo::Asset> asset = library_.find_asset(art);
    problems.add(asset.diagnostics());
    options.user_data = std::bit_cast<std::uint64_t>(who);
    return world.add(asset ? *asset : kineo::Asset{}, options);
}

void Game::add_health_bar() {
    const SpriteId frame = add("frame", {}, {.position = {6, 6}, .order = display_order});
    const SpriteId bar = add("bar", {Role::health_bar}, {.position = {9, 9}, .order = display_order});
    world.set_layout(frame, {.size = bar_size(full_health) + Vec2{6, 6}, .nine_slice = kineo::NineSlice{}});
    world.set_layout(bar, {.size = bar_size(full_health), .nine_slice = kineo::NineSlice{}});
}

void Game::add_hero() {
    const SpriteId fox = add("hero", {Role::hero, full_health}, {.position = {192, 130}, .teams = {heroes, monsters}});
    world.set_animator(fox, kineo::Animator{library_.graph("hero")});
    world.attach(add("sword", {}, {.order = 1}), fox, {.point = "hand", .inherit = {.color = true}});
    add_shadow(fox, 1);
}

void Game::add_monster(const Monster& monster) {
    const SpriteId sprite =
        add(monster.art, {Role::monster, monster.health},
            {.speed = monster.speed, .position = monster.position, .skin = monster.skin, .teams = {monsters, heroes}});
    add_shadow(sprite, monster.shadow);
    if (monster.carries.empty()) return;
    const Role role = monster.carries == "heart" ? Role::heart : Role::prize;
    world.attach(add(monster.carries, {role}, {.order = 1, .teams = {.targets = 0}}), sprite, {.point = "top"});
}

void Game::add_shadow(SpriteId owner, float scale) {
    world.attach(add("shadow", {}, {.scale = {scale, scale}, .order = -1}), owner, {.inherit = {.tweens = false}});
}

// Rules.

void Game::tick(const Input& input) {
    steer(input);

    std::optional<int> next_level;
    for (const kineo::SpriteEvent& event : world.advance(tick_time)) {
        if (event.name == "won") next_level = (level() + 1) % level_count;
        if (event.name == "lost") next_level = level();
        react(event);
    }
    for (const kineo::Contact contact : world.contacts("HitBox", "Body")) hit(contact);
    for (const kineo::Contact contact : world.contacts("Pickup", "Body")) collect(contact.hitter);
    if (next_level) start(*next_level);
}

void Game::steer(const Input& input) {
    const SpriteId fox = hero();
    if (actor(fox).health == 0) return;
    world.face(fox, "dir", input.move);
    world.set_parameter(fox, "moving", input.move != Vec2{});
    if (input.attack) world.fire(fox, "attack");
    if (world.animator(fox)->state() == "Walk")
        world.set_position(fox, step(world.position(fox), input.move, hero_speed));

    if (const SpriteId picked = input.click ? world.pick(*input.click, {.teams = monsters}) : SpriteId{}) {
        world.set_time_scale(picked, 0.25);
        world.set_tint(picked, {110, 190, 255});
        world.tween(picked).tint_to(kineo::white, 0.8s, speed_up).tag("thawed");
    }
}

/// The events are those of the sidecars, and the tags of tweens.
void Game::react(const kineo::SpriteEvent& event) {
    const SpriteId sprite = event.sprite;
    if (event.name == "jump") {
        const Vec2 from = world.position(sprite);
        world.tween(sprite).move_to(step(from, world.position(hero()) - from, 34), 0.4s);
        world.tween(sprite).to(Property::y, -12, 0.2s, slow_down).then().to(Property::y, 0, 0.2s, speed_up);
    }
    if (event.name == "quake") world.tween("quake").shake(3, 0.3s);
    if (event.name == "thawed") world.set_time_scale(sprite, 1);
    if (event.name == "recovered") world.set_hittable(sprite, true);
    if (event.name == "landed") world.set_teams(sprite, {.targets = heroes});
    if (event.name == "gone") world.remove(sprite);
}

void Game::hit(kineo::Contact contact) {
    const auto [hitter, target] = contact;
    if (!world.hittable(target)) return;  // Another hit it in this tick.
    world.set_hittable(target, false);
    set_health(target, actor(target).health - 1);

    world.freeze(hitter, 80ms);
    world.freeze(target, 80ms);
    const Vec2 from = world.position(target);
    world.tween(target).move_to(step(from, from - world.position(hitter), 20), 0.2s, slow_down);
    world.tween(target).flash(kineo::white, 0.15s).shake(2, 0.2s).punch(Property::scale_x, 0.35, 0.3s);

    if (target == hero()) world.fire(target, "hurt");
    if (actor(target).health == 0) {
        kill(target);
    } else if (target == hero()) {
        world.tween(target).to(Property::alpha, 0.3, 0.1s).yoyo().repeat(5).tag("recovered");
    } else {
        world.tween(target).delay(0.25s).tag("recovered");
    }
}

void Game::kill(SpriteId sprite) {
    world.set_teams(sprite, {.own = 0, .targets = 0});
    const std::string_view tag = sprite == hero() ? "lost" : "gone";
    world.tween(sprite).delay(0.15s).to(Property::scale_y, 0.1, 0.25s).to(Property::alpha, 0, 0.3s).tag(tag);
    if (sprite == hero()) return;
    world.pause(sprite);  // Its clip only, so that it jumps no more.
    drop_items(sprite);
}

void Game::drop_items(SpriteId monster) {
    for (const SpriteId child : world.children(monster)) {
        if (actor(child).role == Role::scenery) continue;
        world.detach(child);
        world.set_order(child, 0);
        world.tween(child)
            .move_to(world.position(monster), 0.6s)
            .to(Property::y, -18, 0.2s, slow_down)
            .to(Property::y, 0, 0.5s, {kineo::Curve::penner_bounce, kineo::Easing::out})
            .tag("landed");
    }
}

void Game::collect(SpriteId item) {
    world.set_teams(item, {.targets = 0});
    world.tween(item).by(Property::y, -36, 0.3s, slow_down).then().to(Property::alpha, 0, 0.3s).tag("gone");
    if (actor(item).role == Role::heart) {
        set_health(hero(), std::min(actor(hero()).health + 2, full_health));
    } else {
        world.tween("zoom").to(2, 0.6s, kineo::ease_in_out).tag("won");
    }
}

void Game::set_health(SpriteId sprite, int health) {
    world.set_user_data(sprite, std::bit_cast<std::uint64_t>(Actor{actor(sprite).role, health}));
    if (sprite == hero())
        world.tween(all(Role::health_bar)).resize_to(bar_size(health), 0.3s, slow_down).flash(kineo::white, 0.3s);
}

Actor Game::actor(SpriteId sprite) const { return std::bit_cast<Actor>(world.user_data(sprite).value_or(0)); }

std::vector<SpriteId> Game::all(Role role) const {
    std::vector<SpriteId> sprites = world.sprites();
    std::erase_if(sprites, [&](SpriteId sprite) { return actor(sprite).role != role; });
    return sprites;
}

// Drawing.

kineo::View Game::view(kineo::Size screen) const {
    const Vec2 size = room * (1 / world.number("zoom").value_or(1));
    const Vec2 corner = world.position(hero()) - size * 0.5F;
    const float quake = world.number("quake").value_or(0);
    return kineo::View::showing({std::clamp(corner.x, 0.F, room.x - size.x),
                                 std::clamp(corner.y, 0.F, room.y - size.y) + quake, size.x, size.y},
                                screen);
}

void Game::draw(kineo::DrawList& list, kineo::Size screen) {
    list.clear();
    list.set_view(view(screen));
    world.draw(list, {.to = display_order});
    list.set_view(kineo::View::showing({0, 0, room.x, room.y}, screen));
    world.draw(list, {.from = display_order});
}

// Saving: the world, and then one byte that says whose art to load before restoring it.

kineo::Result<std::vector<std::byte>> Game::save() const {
    kineo::Result<std::vector<std::byte>> saved = world.save(library_);
    if (saved) saved->push_back(static_cast<std::byte>(level()));
    return saved;
}

kineo::Result<void> Game::load(std::span<const std::byte> saved) {
    if (!saved.empty()) {
        load_art(levels.at(std::to_integer<int>(saved.back()) % level_count).name);
        saved = saved.first(saved.size() - 1);
    }
    kineo::Result<void> restored = world.restore(saved, library_);
    unload_art_but(level());
    return restored;
}

}  // namespace arena
