// A world's skeleton against a lone SkeletonPlayer, under random calls and any cutting of time.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <tuple>

#include "support/random_skeleton.hpp"
#include "world/knight.hpp"

namespace kineo::test {
namespace {

using FiredAt = std::tuple<EventKind, ClipId, std::string, std::uint32_t, Flicks>;

class SkeletonTwins {
public:
    SkeletonTwins(const Asset& asset, std::uint32_t seed) : asset_{asset}, random_{seed}, lone_{asset} {
        for (SpriteId& other : others_) other = world_.add(asset);
        id_ = world_.add(asset);
    }

    void run() {
        for (int i = 0; i < 25; ++i) {
            control();
            step();
        }
    }

private:
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }
    Flicks up_to(Flicks most) { return Flicks{below(static_cast<std::size_t>(most.count()) + 1)}; }
    void edit(const auto& change) {
        world_.edit_skeleton(id_, change);
        change(lone_);
    }

    void control() {
        const ClipId clip{below(asset_.clips().size())};
        const Flicks time = below(3) == 0 ? Flicks{} : up_to(400ms);
        const bool flag = below(2) == 0;
        const auto repeat = static_cast<std::uint16_t>(below(3));
        const double speed = below(9) / 2.0 - 1;
        const std::string_view bone = asset_.skeleton()->name(BoneId{1});
        switch (below(14)) {
            case 0:
                world_.play(id_, clip, {.restart = flag, .repeat = repeat, .mirrored = flag, .fade = time});
                lone_.play(clip, {.fade = time, .restart = flag, .repeat = repeat, .mirrored = flag});
                break;
            case 1:
                world_.play(id_, clip, {.keep_phase = flag, .direction = Direction::backward});
                lone_.play(clip, {.keep_phase = flag, .backward = true});
                break;
            case 2: world_.queue(id_, clip, time), lone_.queue(clip, {.fade = time}); break;
            case 3: world_.pause(id_), lone_.pause(); break;
            case 4: world_.resume(id_), lone_.resume(); break;
            case 5: world_.stop(id_), lone_.stop(); break;
            case 6: world_.seek(id_, 4 * time), lone_.seek(4 * time); break;
            case 7: world_.set_speed(id_, speed), lone_.set_speed(speed); break;
            case 8: world_.opt_in(id_, {.cycled = flag}), lone_.opt_in({.cycled = flag}); break;
            case 9: edit([&](SkeletonPlayer& player) { player.play(clip, {.track = 1, .fade = time}); }); break;
            case 10: edit([&](SkeletonPlayer& player) { player.queue(clip, {.after_queued = true}); }); break;
            case 11: edit([&](SkeletonPlayer& player) { player.set_bone_aim(bone, {5, flag ? 9.0F : -9.0F}); }); break;
            case 12:
                world_.freeze(id_, frozen_ = time);
                world_.set_time_scale(id_, scale_ = flag ? 1 : 0.5);
                break;
            default: world_.remove(others_.at(repeat)); others_.at(repeat) = world_.add(asset_);
        }
    }

    void step() {
        const Flicks whole = up_to(500ms) + Flicks{1};
        const std::vector<FiredAt> expected = step_lone(whole);
        std::vector<FiredAt> fired;
        for (Flicks done{}; done < whole;) {
            if (below(4) == 0) roll_back_a_detour();
            const Flicks part = below(3) == 0 ? whole - done : up_to(whole - done);
            for (const SpriteEvent& event : world_.advance(part)) {
                if (event.sprite == id_)
                    fired.emplace_back(event.kind, event.clip, event.name, event.track, done + event.at);
            }
            done += part;
        }
        RC_ASSERT(fired == expected);

        // A lone player's clock knows nothing of freezes.
        SkeletonState state = world_.skeleton(id_)->state();
        state.clock = lone_.state().clock;
        RC_ASSERT(state == lone_.state());
        RC_ASSERT(bones_of(world_, id_) == world_of(lone_));
    }

    std::vector<FiredAt> step_lone(Flicks whole) {
        const Flicks wait = std::min(frozen_, whole);
        frozen_ -= wait;
        if (wait == whole) return {};
        const double speed = lone_.speed();
        Events events;
        lone_.set_speed(speed * scale_);
        lone_.advance(whole - wait, events);
        lone_.set_speed(speed);
        std::vector<FiredAt> fired;
        for (const Event& event : events)
            fired.emplace_back(event.kind, event.clip, event.name, event.track, wait + event.at);
        return fired;
    }

    void roll_back_a_detour() {
        const World snapshot = world_;
        world_.play(id_, ClipId{2}, {.restart = true});
        world_.set_position(id_, {40, 40});
        world_.advance(30ms);
        RC_ASSERT(!bones_of(world_, id_).empty());
        world_ = snapshot;
    }

    Asset asset_;
    std::mt19937 random_;
    SkeletonPlayer lone_;
    World world_;
    std::array<SpriteId, 3> others_{};
    SpriteId id_;
    Flicks frozen_{};
    double scale_ = 1;
};

TEST(WorldSkeletonAgreement, ItEqualsALonePlayerHoweverTimeIsCut) {
    const std::array assets{knight(), stiff_knight(), stiff_knight(), RandomSkeleton{3}.build()};
    EXPECT_TRUE(rc::check([&] {
        const auto seed = *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>());
        SkeletonTwins{assets.at(seed % assets.size()), seed}.run();
    }));
}

}  // namespace
}  // namespace kineo::test
