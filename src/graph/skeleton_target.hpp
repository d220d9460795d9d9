#pragma once

#include "graph/flipbook_target.hpp"
#include "skeleton/skeleton_playback.hpp"

namespace kineo::detail {

/// Lets an animator drive track 0 of a skeleton. The rules are a flipbook's, and fades are added.
class SkeletonTarget final : public AnimatorTarget {
public:
    /// Triggers expire by `clock`. It and the player run at `time_scale` against wall time, in millionths.
    SkeletonTarget(SkeletonPlayer& player, std::int64_t clock, std::int32_t time_scale = unit_speed)
        : player_{player},
          clock_{clock},
          time_scale_{time_scale},
          track_{SkeletonPlayback::first_track(player)},
          flipbook_{player.asset(), track_, time_scale} {}
    SkeletonTarget(const SkeletonTarget&) = delete;
    SkeletonTarget& operator=(const SkeletonTarget&) = delete;

    /// Whether the animator has done anything to the player.
    [[nodiscard]] bool changed() const { return changed_; }

    [[nodiscard]] bool has_asset() const override { return flipbook_.has_asset(); }
    [[nodiscard]] bool has_clip(std::string_view name) const override { return flipbook_.has_clip(name); }
    [[nodiscard]] std::optional<std::string_view> clip() const override { return flipbook_.clip(); }
    [[nodiscard]] std::int64_t cycles() const override { return flipbook_.cycles(); }
    [[nodiscard]] std::int64_t clock() const override { return clock_; }
    [[nodiscard]] bool mirrored() const override { return flipbook_.mirrored(); }
    [[nodiscard]] bool has_ended(const GraphState& state) const override { return flipbook_.has_ended(state); }
    [[nodiscard]] Flicks time_to_end(bool loops_end) const override;
    [[nodiscard]] Flicks wall_time(Flicks clock_time) const override { return flipbook_.wall_time(clock_time); }

    void play(const GraphState& state, const ClipChange& change) override;
    void swap_clip(const GraphState& state, std::string_view name) override;
    void set_mirrored(bool on) override;

private:
    /// Gives the player what `flipbook_` has done to `track_`.
    void store();

    SkeletonPlayer& player_;
    std::int64_t clock_;
    std::int32_t time_scale_;
    PlayerState track_;
    FlipbookTarget flipbook_;
    bool changed_ = false;
};

}  // namespace kineo::detail
