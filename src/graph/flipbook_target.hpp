#pragma once

#include "graph/animator_target.hpp"
#include "play/state.hpp"

namespace kineo::detail {

/// Lets an animator drive a live playback state (see play/state.hpp).
class FlipbookTarget final : public AnimatorTarget {
public:
    /// `time_scale` is how fast the state and its clock run against wall time, in millionths.
    FlipbookTarget(const Asset& asset, PlayerState& playback, std::int32_t time_scale = unit_speed)
        : asset_{asset}, playback_{playback}, time_scale_{time_scale} {}

    [[nodiscard]] bool has_asset() const override { return static_cast<bool>(asset_); }
    [[nodiscard]] bool has_clip(std::string_view name) const override { return asset_.find(name) != ClipId::none; }
    [[nodiscard]] std::optional<std::string_view> clip() const override;
    [[nodiscard]] std::int64_t cycles() const override { return playback_.cycles; }
    [[nodiscard]] std::int64_t clock() const override { return playback_.clock; }
    [[nodiscard]] bool mirrored() const override { return has(playback_, Flag::mirrored); }
    [[nodiscard]] bool has_ended(const GraphState& state) const override;
    [[nodiscard]] Flicks time_to_end(bool loops_end) const override;
    [[nodiscard]] Flicks wall_time(Flicks clock_time) const override;

    void play(const GraphState& state, const ClipChange& change) override;
    void swap_clip(const GraphState& state, std::string_view name) override;
    void set_mirrored(bool on) override { set(playback_, Flag::mirrored, on); }

private:
    void set_speed(const GraphState& state, const Clip& played);

    const Asset& asset_;
    PlayerState& playback_;
    std::int32_t time_scale_;
};

}  // namespace kineo::detail
