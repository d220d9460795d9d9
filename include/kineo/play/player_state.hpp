#pragma once

#include <cstdint>
#include <type_traits>

#include "kineo/model/color.hpp"

namespace kineo {

/// All of a player but its asset. Copy it, compare it, hash it or store its bytes; read and change it through a
/// `Player`. Later releases restore what earlier ones saved, on machines of the same byte order. It names its clips by
/// hashes, so it outlasts edits that add, remove or move other clips.
struct PlayerState {
    std::uint16_t version = 2;
    std::uint16_t passes = 0;  ///< To play in all; 0 is for ever.
    std::uint32_t flags = 0;
    std::int64_t clock = 0;              ///< Flicks stepped in all.
    std::int64_t time = 0;               ///< Whole flicks into the pass.
    std::int32_t remainder = 0;          ///< Millionths of a flick beyond `time`.
    std::int32_t speed = 1'000'000;      ///< The player's, in millionths.
    std::int32_t clip_speed = 0;         ///< The clip's, or what stretches it, in millionths.
    std::uint32_t clip = 0xFFFF'FFFF;    ///< A hash, not a `ClipId`.
    std::uint32_t queued = 0xFFFF'FFFF;  ///< Likewise.
    Color color = white;                 ///< What the colour changes of frames have left.
    std::int64_t cycles = 0;

    friend constexpr bool operator==(const PlayerState&, const PlayerState&) = default;
};

static_assert(sizeof(PlayerState) == 56 && std::has_unique_object_representations_v<PlayerState>);

}  // namespace kineo
