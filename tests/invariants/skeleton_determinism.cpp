// Skeletons must give the same events and poses, bit for bit, with every compiler, on every machine and on every vector
// target. If a change of yours alters these hashes, it alters what games have recorded.
#include <hwy/targets.h>

#include <iostream>

#include "../support/random_skeleton.hpp"
#include "hash.hpp"
#include "kineo/skeleton/skeleton_player.hpp"

namespace {

using namespace kineo;

constexpr std::uint64_t playback_hash = 0x06ed'3b4d'4b4b'ec44;
constexpr std::uint64_t pose_hash = 0x2a36'8432'7f64'4c57;

class Script {
public:
    test::Hash playback;
    test::Hash poses;

    Script() {
        for (std::uint32_t seed = 0; seed < 24; ++seed) {
            SkeletonPlayer player{test::RandomSkeleton{seed}.build()};
            for (int tick = 0; tick < 40; ++tick) {
                if (tick % 4 == 0) control(player);
                step(player);
            }
        }
    }

private:
    std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(random_() % count); }

    void control(SkeletonPlayer& player) {
        const ClipId clip{below(3)};
        const std::uint32_t track = below(2);
        const Flicks time{below(300'000'000)};
        switch (below(8)) {
            case 0: player.queue(clip, {.track = track, .fade = time}); break;
            case 1: player.seek(time, track); break;
            case 2: player.set_speed(below(3'000'000) / 1e6 - 0.6); break;
            case 3: player.set_weight(track, static_cast<float>(below(100)) / 99); break;
            case 4: player.set_mode(1, LayerMode::add); break;
            case 5: player.move_physics({3, -7}); break;
            default: player.play(clip, {.track = track, .fade = time});
        }
    }

    void step(SkeletonPlayer& player) {
        const auto edit = [](SkeletonPose& pose) { aim_bone(pose, BoneId{3}, {50, -20}, 0.5F); };
        player.advance(Flicks{below(30'000'000)}, fired_, edit);
        for (const Event& event : fired_) playback.add_event(event);
        playback.add(player.clip(), player.time().count(), player.clip(1), player.time(1).count());

        player.pose(pose_, edit);
        for (const Affine& m : pose_.world) {
            for (const Vec2 column : {Vec2{m.a, m.b}, Vec2{m.c, m.d}, Vec2{m.tx, m.ty}}) poses.add_point(column);
        }
        for (const SlotId slot : pose_.shown().draw_order) {
            for (const Vec2 vertex : pose_.vertices(slot)) poses.add_point(vertex);
        }
    }

    std::mt19937 random_{2026};
    Events fired_;
    SkeletonPose pose_;
};

}  // namespace

int main() {
    bool same = true;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const Script run;
        std::cout << hwy::TargetName(target) << ": playback " << std::hex << run.playback.value << ", poses "
                  << run.poses.value << '\n';
        same = same && run.playback.value == playback_hash && run.poses.value == pose_hash;
    }
    return same ? 0 : 1;
}
