#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "kineo/skeleton/blend.hpp"
#include "kineo/skeleton/physics_state.hpp"

namespace kineo {

/// Which of a root bone's movements the game takes over.
enum class RootAxes : std::uint8_t { both, x, y };

namespace detail {

/// How a clip is to be played. Times are flicks, and speeds are millionths.
struct ClipRequest {
    ClipId clip = ClipId::none;  ///< `none` lets the tracks below show.
    std::uint16_t passes = 0;    ///< Passes to play in all; 0 loops for ever.
    bool passes_overridden = false;
    bool backward = false;
    std::int64_t fade = 0;  ///< 0 once the fade is over.

    friend constexpr bool operator==(const ClipRequest&, const ClipRequest&) = default;
};

/// A clip on a track, current or fading out.
struct ClipPlayback : ClipRequest {
    std::int64_t time = 0;
    std::int64_t cycles = 0;
    std::int64_t fade_time = 0;
    std::int32_t remainder = 0;  ///< Millionths of a flick beyond `time`.
    std::int32_t fade_remainder = 0;
    bool unstarted = false;  ///< It is at its start, and no step has fired the events there.
    bool changed = false;    ///< The next step must fire `clip_changed`.
    bool finished = false;

    friend constexpr bool operator==(const ClipPlayback&, const ClipPlayback&) = default;
};

/// What a nested skeleton plays. One that its host does not show has the default value.
struct NestedPlayback : ClipPlayback {
    bool shown = false;

    friend constexpr bool operator==(const NestedPlayback&, const NestedPlayback&) = default;
};

/// What lies beyond the counts has its default value.
struct TrackState {
    float weight = 1;
    std::int32_t speed = 1'000'000;
    LayerMode mode = LayerMode::replace;
    std::uint8_t clip_count = 1;
    std::uint8_t queue_count = 0;
    std::array<ClipPlayback, 4> clips{};  ///< The current one, and then each that the one before is fading from.
    std::array<ClipRequest, 8> queue{};

    friend constexpr bool operator==(const TrackState&, const TrackState&) = default;
};

struct SlotOverride {
    SlotId slot{};
    PlaceholderId placeholder = PlaceholderId::none;

    friend constexpr bool operator==(SlotOverride, SlotOverride) = default;
};

struct RootMotion {
    BoneId bone = BoneId::none;
    RootAxes axes = RootAxes::both;
    /// Not yet taken, in 65,536ths of a pixel. Whole numbers sum the same however time is cut. They wrap.
    std::array<std::uint64_t, 2> travel{};

    friend constexpr bool operator==(const RootMotion&, const RootMotion&) = default;
};

/// Runs at the player's speed, whichever way, if the skeleton has physics.
struct PhysicsClock {
    std::int64_t time = 0;
    std::int64_t next_step = 0;
    std::int32_t remainder = 0;

    friend constexpr bool operator==(const PhysicsClock&, const PhysicsClock&) = default;
};

}  // namespace detail

/// A `SkeletonPlayer`'s whole state except its asset. Copy it and compare it; read and change it through a player. It
/// holds ids, so it suits only the asset that it came from: `SkeletonPlayer::save` holds names.
struct SkeletonState {
    std::vector<detail::TrackState> tracks{};
    std::vector<AttachmentSetId> sets{};
    std::vector<detail::SlotOverride> overrides{};  ///< By slot.
    std::vector<detail::NestedPlayback> nested{};   ///< For each nested skeleton; empty until they begin.
    detail::RootMotion root{};
    PhysicsState physics{};
    detail::PhysicsClock physics_clock{};
    std::int32_t speed = 1'000'000;
    bool paused = false;
    bool stopped = false;  ///< Implies `paused`.
    bool reports_cycles = false;

    friend bool operator==(const SkeletonState&, const SkeletonState&) = default;
};

}  // namespace kineo
