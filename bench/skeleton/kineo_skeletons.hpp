#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "character.hpp"
#include "kineo/model/parallel.hpp"
#include "kineo/skeleton/skeleton_player.hpp"

namespace kineo::bench {

/// Characters that play one clip. Each job has a share of them, and one pose that serves them in turn.
class KineoSkeletons {
public:
    KineoSkeletons(const Asset& asset, std::size_t count, ClipId clip = ClipId{0}, std::size_t jobs = 1)
        : poses_(jobs), room_{room_for_vertices(*asset.skeleton())}, vertices_(count * room_) {
        for (const float phase : random_phases(count)) {
            SkeletonPlayer& player = players_.emplace_back(asset);
            player.play(clip, {.loop = true});
            player.seek(phase * to_seconds(asset.clip(clip).duration));
        }
    }

    std::span<const Vec2> tick(const ParallelFor& parallel_for = {}) {
        if (parallel_for) {
            parallel_for(poses_.size(), [this](std::size_t job) { run(job); });
        } else {
            for (std::size_t job = 0; job < poses_.size(); ++job) run(job);
        }
        return vertices_;
    }

    [[nodiscard]] const SkeletonPlayer& first_player() const { return players_.front(); }

private:
    /// For the largest attachment of each slot.
    static std::size_t room_for_vertices(const Skeleton& skeleton) {
        std::vector<std::uint32_t> most(skeleton.slots.size());
        for (const SetEntry& entry : skeleton.set_entries) {
            if (entry.attachment == AttachmentId::none) continue;
            std::uint32_t& room = most[static_cast<std::size_t>(skeleton[entry.placeholder].slot)];
            room = std::max({room, 4U, skeleton[entry.attachment].vertices.count()});
        }
        return std::accumulate(most.begin(), most.end(), std::size_t{0});
    }

    void run(std::size_t job) {
        SkeletonPose& pose = poses_[job];
        const std::size_t first = players_.size() * job / poses_.size();
        const std::size_t end = players_.size() * (job + 1) / poses_.size();
        for (std::size_t i = first; i < end; ++i) players_[i].advance(Flicks{std::chrono::seconds{1}} / 60);
        for (std::size_t i = first; i < end; ++i) {
            players_[i].pose(pose);
            std::span<Vec2> out = std::span{vertices_}.subspan(i * room_, room_);
            for (const SlotId slot : pose.shown().draw_order) out = out.subspan(pose.write_vertices(slot, out));
        }
    }

    std::vector<SkeletonPlayer> players_;
    std::vector<SkeletonPose> poses_;
    std::size_t room_;
    std::vector<Vec2> vertices_;
};

}  // namespace kineo::bench
