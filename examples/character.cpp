// A hero driven by a state graph walks left to a crate and strikes it. His hit box flips with him.
// Usage: character SAMPLES_FOLDER
#include <iostream>

#include <kineo/kineo.hpp>

int main(int argc, char** argv) {
    kineo::Library library{{.root = argc > 1 ? argv[1] : "samples"}};
    for (const char* file : {"hero.achx", "hero-graph.json"}) {
        const kineo::Result<std::string> loaded = library.load(file);
        std::cerr << to_string(loaded.diagnostics());
        if (!loaded) return 1;
    }

    kineo::World world;
    const kineo::SpriteId hero = world.add(library.asset("hero"), {.flip_x = true});
    world.set_animator(hero, kineo::Animator{library.graph("hero")});
    const kineo::PlacedShape crate = kineo::PlacedShape::rectangle({-120, -32, 32, 32});

    float x = 0;
    bool crate_broken = false;
    for (int tick = 0; tick < 150; ++tick) {
        // The game sets the parameters, and the graph chooses the clip.
        const float speed = tick < 50 ? 1 : 0;
        world.set_parameter(hero, "speed", speed);
        if (tick == 50) world.fire(hero, "attack");

        x -= speed;
        world.set_position(hero, {x, 0});
        for (const kineo::SpriteEvent& event : world.advance(1 / 60.0)) {
            if (event.kind == kineo::EventKind::clip_changed)
                std::cout << "tick " << tick << ": " << event.name << '\n';
        }

        if (!crate_broken && world.placed(hero).overlaps(crate, "HitBox")) {
            crate_broken = true;
            std::cout << "tick " << tick << ": the crate breaks\n";
        }
    }
    return crate_broken && world.animator(hero)->state() == "Idle" ? 0 : 1;
}
