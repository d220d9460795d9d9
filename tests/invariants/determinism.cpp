// A long scripted run must give the same hashes with every compiler, on every machine and on every vector target.
// If a change of yours alters them, it alters what games have recorded.
#include <hwy/targets.h>

#include <bit>
#include <iostream>
#include <random>

#include "hash.hpp"
#include "kineo/model/asset_builder.hpp"
#include "kineo/world/graphs.hpp"

namespace {

using namespace kineo;

constexpr std::uint64_t playback_hash = 0x5d2e'4848'f65f'fa50;
constexpr std::uint64_t vertex_hash = 0x026a'3aca'd367'3d20;

using test::Hash;

void add_player(Hash& hash, const Player& player) {
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 7>>(player.state())) hash.add(word);
    hash.add(player.frame());
}

/// The standard fixes the engine's numbers but not a distribution's, nor the order in which arguments are worked out:
/// so no call here has two draws among its arguments.
class Script {
public:
    Hash playback;
    Hash vertices;
    std::size_t events = 0;

    Script() {
        for (int i = 0; i < 300; ++i) sprites_.push_back(add_sprite());
        for (int tick = 0; tick < 3000; ++tick) {
            for (int i = 0; i < 6; ++i) control(world_, sprites_[below(sprites_.size())]);
            if (tick % 7 == 0) control(player_);
            if (tick % 11 == 0) replace_a_sprite();
            run_graphs();
            const std::array steps{Flicks{11'760'000}, Flicks{4'900'000}, Flicks{below(30'000'000)}, Flicks{}};
            step(tick % 500 == 499 ? std::chrono::seconds{40} : steps.at(below(steps.size())));
            if (tick % 100 == 0) record();
        }
    }

private:
    static constexpr std::uint32_t clips = 12;
    static constexpr std::size_t graph_driven = 20;

    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }
    float any_float() { return static_cast<float>(below(2000)) / 77 - 13; }
    Affine any_matrix() { return {any_float(), any_float(), any_float(), any_float(), any_float(), any_float()}; }
    double any_speed() { return below(3) == 0 ? 1 : below(3'000'000) / 1e6 - 0.6; }

    Asset make_asset(std::uint32_t shortest_ms) {
        AssetBuilder builder;
        const TextureId sheet = builder.add_texture({"sheet.png", {300, 70}});
        for (std::uint32_t clip = 0; clip < clips; ++clip) {
            ClipDraft draft{std::to_string(clip), clip % 3 != 0, clip % 4 == 0 ? 1.37 : 1};
            if (clip % 6 == 0) draft.next = std::to_string(clip + 1);
            draft.frames.resize(1 + below(8));
            for (FrameDraft& frame : draft.frames) {
                frame.duration = std::chrono::milliseconds{below(9) == 0 ? 0 : shortest_ms + below(120)};
                frame.parts.push_back({builder.add_region(sheet, {any_float() + 13, 3, 31, 17}), any_matrix()});
                if (below(4) == 0) frame.events.push_back({"event " + std::to_string(below(5))});
            }
            builder.clips.push_back(std::move(draft));
        }
        return *builder.build();
    }

    static Graph make_graph() {
        return *GraphBuilder{.parameters = {{"speed"}, {"hit", ParameterType::trigger}},
                             .states = {{"idle", "1"}, {"run", "2", true, 1.5}, {"hurt", "3"}},
                             .transitions = {{"idle", "run", When::any_update, {{"speed", Comparison::greater, 0.7}}},
                                             {"run", "idle", When::clip_ended, {{"speed", Comparison::less, 0.1}}},
                                             {any_state, "hurt", When::any_update, {{"hit"}}, 1},
                                             {"hurt", "idle", When::clip_ended}}}
                    .build();
    }

    SpriteId add_sprite() {
        const SpriteId sprite = world_.add(assets_[0], {.clip = ClipId{below(clips)}, .speed = any_speed()});
        world_.set_matrix(sprite, any_matrix());
        return sprite;
    }

    void replace_a_sprite() {
        SpriteId& sprite = sprites_[below(sprites_.size())];
        world_.remove(sprite);
        sprite = add_sprite();
        // Its finish is in the hash. It moves nothing, since eased values may differ in their last bits.
        world_.start_tween(sprite, wait_, {.repeat = 3, .speed = any_speed()});
    }

    template <class Target, class... Id>
    void control(Target& target, Id... id) {
        const ClipId clip{below(clips)};
        const Flicks time{below(900'000'000)};
        switch (below(14)) {
            case 0: target.queue(id..., clip); break;
            case 1: target.pause(id...); break;
            case 2: target.resume(id...); break;
            case 3: target.stop(id...); break;
            case 4: target.seek(id..., time); break;
            case 5: target.set_speed(id..., any_speed()); break;
            case 6: target.stretch_to(id..., time); break;
            case 7: target.opt_in(id..., {below(4) == 0, below(4) == 0}); break;
            case 8: target.rebind(id..., assets_.at(below(2))); break;
            case 9: target.play(id..., clip, {.keep_phase = true}); break;
            case 10: target.play(id..., clip, {.repeat = 2, .direction = static_cast<Direction>(below(3))}); break;
            default: target.play(id..., clip);
        }
    }

    void run_graphs() {
        for (std::size_t i = 0; i < graph_driven; ++i) {
            if (below(20) == 0) animators_[i].set("speed", below(100) / 100.0);
            if (below(200) == 0) animators_[i].fire("hit");
            if (update_animator(animators_[i], world_, sprites_[i])) playback.add_text(animators_[i].state());
        }
    }

    void step(Flicks dt) {
        for (const SpriteEvent& event : world_.advance(dt)) {
            playback.add(event.sprite.index, event.sprite.generation);
            playback.add_event(event);
        }
        player_.advance(dt, fired_);
        for (const Event& event : fired_) playback.add_event(event);
        add_player(playback, player_);
        events += world_.events().size() + fired_.size();
    }

    void record() {
        for (const SpriteId sprite : sprites_) {
            add_player(playback, world_.player(sprite).value_or(Player{}));
            playback.add(world_.frame(sprite).value_or(0));
        }
        DrawList list{{any_matrix(), static_cast<YAxis>(below(2)), below(2) == 0}};
        world_.draw(list);
        for (const Vertex& vertex : list.vertices()) {
            vertices.add_point(vertex.position);
            vertices.add_point(vertex.uv);
        }
    }

    std::mt19937 random_{2026};
    std::array<Asset, 2> assets_{make_asset(16), make_asset(40)};
    Tween wait_ = *TweenBuilder{{{std::chrono::milliseconds{333}}}}.build();
    World world_;
    std::vector<SpriteId> sprites_;
    std::vector<Animator> animators_{graph_driven, Animator{make_graph()}};
    Player player_{assets_[0]};
    Events fired_;
};

}  // namespace

int main() {
    bool same = true;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const Script run;
        std::cout << hwy::TargetName(target) << ": " << std::dec << run.events << " events, playback " << std::hex
                  << run.playback.value << ", vertices " << run.vertices.value << '\n';
        same = same && run.playback.value == playback_hash && run.vertices.value == vertex_hash;
    }
    return same ? 0 : 1;
}
