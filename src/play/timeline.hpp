#pragma once

#include <cstdint>
#include <span>

#include "model/asset_data.hpp"
#include "model/position.hpp"
#include "play/state.hpp"

namespace kineo::detail {

/// One pass of a player's clip, as slots that each show a frame. A slot is simply a frame, except in a ping-pong:
/// there A B C has the slots A B C B, and the last pass has a closing A as well.
class Timeline {
public:
    /// `state` has a current clip.
    Timeline(const AssetData& asset, const PlayerState& state) {
        const Clip& clip = asset.clips[state.clip];
        frames_ = slice(asset.frames, clip.frames);
        cycle_length_ = clip.duration.count();
        ping_pong_ = has(state, Flag::ping_pong) && frames_.size() > 1 && cycle_length_ > 0;
        if (ping_pong_) cycle_length_ += (frames_.back().start - frames_[1].start).count();

        if (state.passes > 0) {
            wraps_left_ = std::max<std::int64_t>(std::int64_t{state.passes} - 1 - state.cycles, 0);
        } else if (queued_clip(state) != ClipId::none) {
            wraps_left_ = 0;
        }
        if (cycle_length_ == 0 && wraps_left_ != never) wraps_left_ = 0;
    }

    /// How many more times the clip wraps before its last pass; `never` for a loop.
    [[nodiscard]] std::int64_t wraps_left() const { return wraps_left_; }
    [[nodiscard]] bool on_last_pass() const { return wraps_left_ == 0; }
    /// The timeline of the pass that is `wraps` ahead.
    [[nodiscard]] Timeline after_wraps(std::int64_t wraps) const {
        Timeline later = *this;
        if (wraps_left_ != never) later.wraps_left_ -= wraps;
        return later;
    }

    /// The length of every pass but the last.
    [[nodiscard]] std::int64_t cycle_length() const { return cycle_length_; }
    [[nodiscard]] std::int64_t length() const {
        return cycle_length_ + (has_closing_frame() ? frames_[0].duration.count() : 0);
    }

    [[nodiscard]] std::span<const Frame> frames() const { return frames_; }
    [[nodiscard]] std::int64_t slots() const {
        return ping_pong_ ? 2 * count() - (has_closing_frame() ? 1 : 2) : count();
    }

    [[nodiscard]] std::uint32_t frame_in(std::int64_t slot) const {
        return static_cast<std::uint32_t>(slot < count() ? slot : 2 * count() - 2 - slot);
    }
    [[nodiscard]] std::int64_t start(std::int64_t slot) const {
        const Frame& frame = frames_[frame_in(slot)];
        return (slot < count() ? frame.start : frames_.back().end() + frames_.back().start - frame.end()).count();
    }
    [[nodiscard]] std::int64_t end(std::int64_t slot) const {
        return start(slot) + frames_[frame_in(slot)].duration.count();
    }

    /// The last slot that starts at or before `time`; -1 if there are no frames.
    [[nodiscard]] std::int64_t slot_at(std::int64_t time) const {
        std::int64_t low = -1;
        for (std::int64_t high = slots(); high - low > 1;) {
            const std::int64_t middle = low + (high - low) / 2;
            (start(middle) <= time ? low : high) = middle;
        }
        return low;
    }

    /// The frame that `state` shows.
    [[nodiscard]] std::uint32_t frame_of(const PlayerState& state) const {
        if (cycle_length_ == 0 || (state.time == 0 && has(state, Flag::finished | Flag::stopped))) return 0;
        return frame_in(slot_at(state.time));
    }

private:
    [[nodiscard]] std::int64_t count() const { return static_cast<std::int64_t>(frames_.size()); }
    [[nodiscard]] bool has_closing_frame() const { return ping_pong_ && on_last_pass(); }

    std::span<const Frame> frames_;
    std::int64_t cycle_length_ = 0;
    std::int64_t wraps_left_ = never;
    bool ping_pong_ = false;
};

}  // namespace kineo::detail
