// A hero driven by a state graph walks left to a crate and strikes it. His hit box flips with him.
// Usage: character SAMPLES_FOLDER
#include <iostream>

#include <kineo/formats/library.hpp>
#include <kineo/world/graphs.hpp>

int main(int argc, char** argv) {
    kineo::Library library{{.root = argc > 1 ? argv[1] : "samples"}};
    for (const char* file : {"hero.achx", "hero-graph.json"}) {
        const kineo::Result<std::string> loaded = library.load(file);
        std::cerr << to_string(loaded.diagnostics());
        if (!loaded) return 1;
    }

    kineo::World world;
    const kineo::SpriteId hero = world.add(library.asset("hero"), {.flip_x = true});
    kineo::Animator animator{library.graph("hero")};
    const kineo::PlacedShape crate = kineo::PlacedShape::rectangle({-120, -32, 32, 32});

    float x = 0;
    bool crate_stands = true;
    for (int tick = 0; tick < 150; ++tick) {
        // The game says what is happening, and the graph picks the clip.
        const float speed = tick < 50 ? 1 : 0;
        animator.set("speed", speed);
        if (tick == 50) animator.fire("attack");
        if (update_animator(animator, world, hero)) std::cout << "tick " << tick << ": " << animator.state() << '\n';

        x -= speed;
        world.set_position(hero, {x, 0});
        world.advance(1 / 60.0);

        if (crate_stands && world.placed(hero).overlaps(crate, "HitBox")) {
            crate_stands = false;
            std::cout << "tick " << tick << ": the crate breaks\n";
        }
    }
    return !crate_stands && animator.state() == "Idle" ? 0 : 1;
}
