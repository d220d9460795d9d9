// Rollback, as a network game needs it: an input arrives late, so the game goes back and plays those ticks again.
// Usage: rollback SAMPLES_FOLDER
#include <iostream>
#include <vector>

#include <kineo/formats/library.hpp>
#include <kineo/world/graphs.hpp>

namespace {

/// All of it is values, so a copy is a snapshot.
struct Game {
    kineo::World world;
    kineo::SpriteId hero;
    kineo::Animator animator;
    int hits = 0;

    void tick(bool attack_pressed) {
        if (attack_pressed) animator.fire("attack");
        update_animator(animator, world, hero);
        for (const kineo::SpriteEvent& event : world.advance(1 / 60.0)) {
            if (event.kind == kineo::EventKind::authored && event.name == "hit") ++hits;
        }
    }

    [[nodiscard]] kineo::PlayerState playback() const { return world.player(hero).value_or(kineo::Player{}).state(); }

    [[nodiscard]] bool agrees_with(const Game& other) const {
        return playback() == other.playback() && animator.save() == other.animator.save() && hits == other.hits;
    }
};

}  // namespace

int main(int argc, char** argv) {
    kineo::Library library{{.root = argc > 1 ? argv[1] : "samples"}};
    for (const char* file : {"hero.achx", "hero-graph.json"}) {
        const kineo::Result<std::string> loaded = library.load(file);
        std::cerr << to_string(loaded.diagnostics());
        if (!loaded) return 1;
    }

    Game local{kineo::World{}, {}, kineo::Animator{library.graph("hero")}};
    local.hero = local.world.add(library.asset("hero"));
    Game remote = local;

    // The remote player attacks. Until we hear of it, we guess that nothing was pressed.
    constexpr int pressed_at = 10;
    constexpr int heard_at = 40;
    std::vector<Game> history;
    for (int tick = 0; tick < heard_at; ++tick) {
        history.push_back(local);
        local.tick(false);
        remote.tick(tick == pressed_at);
    }
    const bool guessed_wrong = !local.agrees_with(remote);
    std::cout << "guessed: " << local.animator.state() << ", hits: " << local.hits << '\n';

    local = history[pressed_at];
    for (int tick = pressed_at; tick < heard_at; ++tick) local.tick(tick == pressed_at);
    std::cout << "replayed: " << local.animator.state() << ", hits: " << local.hits << '\n';

    return guessed_wrong && local.agrees_with(remote) ? 0 : 1;
}
