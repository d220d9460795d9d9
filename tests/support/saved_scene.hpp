#pragma once

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

#include "kineo/world/world.hpp"
#include "support/assets.hpp"

// A small world that uses all that can be saved. Kept saves are of this art, so it may gain things but not lose any.
namespace kineo::test {

inline AssetBuilder saved_hero() {
    AssetBuilder hero{.name = "hero"};
    const TextureId sheet = hero.add_texture({"hero.png", {64, 16}});
    const auto frame = [&](float x, std::string_view events) {
        FrameDraft draft = timed(std::chrono::milliseconds{100}, events);
        draft.parts.push_back({hero.add_region(sheet, {x, 0, 16, 16})});
        draft.points.push_back({"hand", Affine::translation({x, 4})});
        draft.shapes.push_back({.name = "Body", .half_size = {8, 8}});
        return draft;
    };
    hero.clips = {{"Idle", true, 1, {}, {frame(0, ""), frame(16, "")}},
                  {"Walk", true, 1, {}, {frame(0, ""), frame(16, "s"), frame(32, ""), frame(48, "s")}},
                  {"Attack", false, 1, {}, {frame(32, ""), frame(48, "h")}}};
    return hero;
}

inline AssetBuilder saved_puppet() {
    AssetBuilder puppet{.name = "puppet"};
    puppet.skeleton.emplace().add("root", Bone{});
    puppet.clips = {{"Rest", true, 1, {}, {timed(1.0)}}, {"Wave", true, 1, {}, {timed(0.5, "w")}}};
    return puppet;
}

inline GraphBuilder saved_brain() {
    return {.name = "brain",
            .parameters = {{"speed"},
                           {.name = "attack", .type = ParameterType::trigger, .expires = std::chrono::seconds{1}}},
            .states = {{"Idle"}, {"Walk"}, {"Attack"}},
            .transitions = {{"Idle", "Walk", When::any_update, {{"speed", Comparison::greater, 0.0}}},
                            {"Walk", "Idle", When::any_update, {{"speed", Comparison::equal, 0.0}}},
                            {"Idle", "Attack", When::any_update, {{"attack"}}},
                            {"Attack", "Idle", When::clip_ended}}};
}

inline Catalog catalog_of(const AssetBuilder& hero = saved_hero(), const GraphBuilder& brain = saved_brain()) {
    return Catalog{}.add("hero", built(hero)).add("puppet", built(saved_puppet())).add("brain", *brain.build());
}

inline World saved_scene(const Catalog& catalog) {
    using namespace std::chrono_literals;
    const Asset hero = *catalog.find_asset("hero");
    const Skin skin = Skin{hero.textures()[0], texture_of("gold", {2, 1}, {white, transparent})}.with(
        Palette{{white, {255, 0, 0, 255}}});
    World world;
    const SpriteId gone = world.add(hero);
    const SpriteId knight = world.add(hero, {.position = {10, 20}, .user_data = 7, .skin = skin, .teams = {2, 4}});
    const SpriteId sword = world.add(hero, {.clip = "Attack", .rotation = 0.5F, .flip_x = true, .order = -1});
    const SpriteId panel = world.add(hero, {.layout = {anchors::center, Vec2{40, 30}, NineSlice{.tile = true}}});
    world.add(Asset{}, {.clip = "Later"});
    const SpriteId puppet = world.add(*catalog.find_asset("puppet"));
    world.remove(gone);
    world.set_y_sort(0, true);
    world.set_animator(knight, Animator{*catalog.find_graph("brain")});
    world.set_parameter(knight, "speed", 1.0);
    world.attach(sword, knight, {.point = "hand", .inherit = {.color = true}});
    world.queue(sword, "Idle");
    world.set_matrix(panel, {1, 0.25F, 0, 1, 50, 60});
    world.set_paint(panel, {.blend = Blend::add});
    world.set_seed(panel, 3);
    world.set_hittable(panel, false);
    world.tween(knight).move_to({110, 20}, 1s).tag("arrived");
    world.tween(panel).to(Property::alpha, 0, 1s).loop();
    world.tween("zoom").to(2, 1s);
    world.advance(150ms);
    world.play(puppet, "Wave", {.fade = 200ms});
    world.fire(knight, "attack");
    world.set_time_scale(knight, 0.5);
    world.freeze(knight, 80ms);
    world.advance(30ms);
    return world;
}

inline std::vector<std::byte> bytes_of(const World& world, const Catalog& catalog) {
    const Result<std::vector<std::byte>> saved = world.save(catalog);
    if (!saved) throw std::logic_error{to_string(saved.diagnostics())};
    return *saved;
}

/// Whether the bytes restore. Throws if a failure changes the world, or if what restores cannot be used.
inline bool try_saved_world(std::span<const std::byte> bytes) {
    static const Catalog catalog = catalog_of();
    World world;
    const SpriteId earlier = world.add({}, {.user_data = 1});
    if (!world.restore(bytes, catalog)) {
        if (world.size() != 1 || world.user_data(earlier) != 1) throw std::logic_error{"a failure changes nothing"};
        return false;
    }
    for (const double dt : {0.0, 0.016, 0.3, 5.0}) {
        World again;
        if (!again.restore(bytes_of(world, catalog), catalog)) throw std::logic_error{"what is saved restores"};
        DrawList list;
        world.draw(list);
        if (world.contacts("Body", "Body").size() > world.size() * world.size())
            throw std::logic_error{"a pair is listed once"};
        world.advance(dt);
    }
    const SpriteId added = world.add({});
    if (std::ranges::count(world.sprites(), added) != 1) throw std::logic_error{"a new id is unused"};
    for (const SpriteId sprite : world.sprites()) world.remove(sprite);
    if (world.size() != 0) throw std::logic_error{"every sprite can be removed"};
    return true;
}

}  // namespace kineo::test
