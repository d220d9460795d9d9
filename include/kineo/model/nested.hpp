#pragma once

#include <cstdint>

#include "kineo/model/asset.hpp"
#include "kineo/model/bones.hpp"

// Skeletons within a skeleton. Ids and ranges index the arrays of a `Skeleton`.
namespace kineo {

/// Some of a skeleton's bones and slots that play clips of their own, on their own clock, such as a flame on a jet.
/// They are solved by themselves, and then placed, tinted and drawn by the slot that shows them.
///
/// The outermost skeleton's bones and slots come first in their arrays, then those of each nested one in turn.
struct NestedSkeleton {
    NameRef name{};
    NestedId parent = NestedId::none;  ///< An earlier one, or `none` for the outermost skeleton.
    SlotId host{};                     ///< One of the parent's slots.
    Affine matrix{};                   ///< From its own space to that of the host's bone.
    Range bones{};
    Range slots{};
    Range clips{};                     ///< In `nested_clips`.
    ClipId first_clip = ClipId::none;  ///< Starts whenever the host comes to show it.
};

/// A clip of the asset that animates a nested skeleton.
struct NestedClip {
    ClipId clip{};
    ClipId follows = ClipId::none;  ///< When its parent starts that clip, this one starts too, unless it is current.
};

}  // namespace kineo
