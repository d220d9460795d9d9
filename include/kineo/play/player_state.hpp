#pragma once

#include <cstdint>
#include <type_traits>

#include "kineo/model/color.hpp"

namespace kineo {

/// A player's whole state except its asset. Copy it, compare it, hash it or store its bytes; read and change it through
/// a `Player`. Later releases restore what earlier ones saved, on machines of the same byte order. It identifies clips
/// by hashes, so it survives edits that add, remove or move other clips.
struct PlayerState {
    std::uint16_t version = 2;
    std::uint16_t passes = 0;  ///< Passes to play in all; 0 loops for ever.
    std::uint32_t flags = 0;
    std::int64_t clock = 0;              ///< The sum of all steps, in flicks.
    std::int64_t time = 0;               ///< Whole flicks into the pass.
    std::int32_t remainder = 0;          ///< Millionths of a flick beyond `time`.
    std::int32_t speed = 1'000'000;      ///< The player's, in millionths.
    std::int32_t clip_speed = 0;         ///< The clip's own speed or its override, in millionths.
    std::uint32_t clip = 0xFFFF'FFFF;    ///< A hash, not a `ClipId`.
    std::uint32_t queued = 0xFFFF'FFFF;  ///< A hash, not a `ClipId`.
    Color color = white;                 ///< The colour that frames' colour changes have set.
    std::int64_t cycles = 0;

    friend constexpr bool operator==(const PlayerState&, const PlayerState&) = default;
};

static_assert(sizeof(PlayerState) == 56 && std::has_unique_object_representations_v<PlayerState>);

}  // namespace kineo
