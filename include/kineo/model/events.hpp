#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "kineo/model/asset.hpp"

namespace kineo {

/// What an `Event` reports.
enum class EventKind : std::uint8_t {
    authored,        ///< From the file. Fires as its frame is entered, going forwards only.
    frame_changed,   ///< Another frame shows. Opt-in.
    cycled,          ///< The clip completed a pass and started again. Opt-in.
    finished,        ///< The clip played to its end, whether or not another follows.
    clip_changed,    ///< The clip took over from another, by `play`, `queue` or its `next`.
    tween_finished,  ///< A run of a tween reached its end. It has no clip or frame, and its name is its tag.
};

/// Identifies one run of a tween on one target. Each target numbers its runs from 1.
enum class TweenId : std::uint32_t { none };

/// Frequent kinds of event, which a player or sprite reports only if asked to.
struct OptInEvents {
    bool frame_changed = false;
    bool cycled = false;
};

/// Something that happened during a step.
struct Event {
    EventKind kind = EventKind::authored;
    ClipId clip = ClipId::none;
    std::uint32_t frame = 0;  ///< Within the clip.
    Flicks at{};              ///< The time from the start of the step.
    /// An authored event's name, or else the clip's. Valid until the next step, even if the asset is replaced.
    std::string_view name{};
    std::string_view payload{};
    TweenId tween = TweenId::none;  ///< The run that finished.
    std::uint32_t track = 0;        ///< The track of a `SkeletonPlayer` that played the clip.
};

/// What one step of a player or a `Tweener` fired, in order. Reuse it: once it has grown, stepping allocates nothing.
class Events {
public:
    [[nodiscard]] bool empty() const { return events_.empty(); }
    [[nodiscard]] std::size_t size() const { return events_.size(); }
    [[nodiscard]] const Event& operator[](std::size_t index) const { return events_[index]; }
    [[nodiscard]] auto begin() const { return events_.begin(); }
    [[nodiscard]] auto end() const { return events_.end(); }

private:
    friend class Player;
    friend class SkeletonPlayer;
    friend class Tweener;
    std::vector<Event> events_;
    Asset names_;  ///< Owns the text that the events point to.
};

}  // namespace kineo
