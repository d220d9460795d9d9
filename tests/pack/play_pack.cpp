// Plays everything in a pack, and links kineo::runtime alone. docs/reference/pack-format.md gives its size.
#include <cstdio>

#include "kineo/draw/draw_list.hpp"
#include "kineo/pack/pack.hpp"
#include "kineo/world/world.hpp"

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const kineo::Result<kineo::Pack> pack = kineo::open_pack(argv[1]);
    std::fputs(to_string(pack.diagnostics()).c_str(), stderr);
    if (!pack) return 1;

    kineo::World world;
    for (const auto& [id, entry] : pack->assets) {
        const kineo::SpriteId sprite = world.add(entry.content, {.clip = kineo::ClipId{0}});
        if (const kineo::Graph graph = pack->graph_for(id)) world.set_animator(sprite, kineo::Animator{graph});
        for (const auto& [name, tween] : pack->tweens) world.start_tween(sprite, tween.content);
    }
    kineo::DrawList list;
    std::size_t vertices = 0;
    std::size_t events = 0;
    for (int tick = 0; tick < 60; ++tick) {
        world.advance(1.0 / 60);
        list.clear();
        world.draw(list);
        vertices += list.vertices().size();
        events += world.events().size();
    }
    std::printf("%zu assets gave %zu vertices and %zu events in a second.\n", pack->assets.size(), vertices, events);
    return vertices > 0 && events > 0 ? 0 : 1;
}
