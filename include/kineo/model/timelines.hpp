#pragma once

#include <cstdint>

#include "kineo/model/bones.hpp"
#include "kineo/model/time.hpp"

// The keys with which a clip animates a skeleton. Ids and ranges index the arrays of a `Skeleton`.
namespace kineo {

/// What a timeline sets. Those marked † always hold from one key to the next.
enum class Channel : std::uint8_t {
    // On a bone. A value is added to the setup value; a scale multiplies it.
    x,
    y,
    rotation,
    scale_x,
    scale_y,
    shear_x,
    shear_y,
    inherit,  ///< † The key's item is an `Inherit`.

    // On a slot. From here on, a value replaces the setup value.
    red,
    green,
    blue,
    alpha,
    dark_red,
    dark_green,
    dark_blue,
    add_red,
    add_green,
    add_blue,
    add_alpha,
    placeholder,  ///< † The key's item is a `PlaceholderId` of that slot, or `none`.

    // On a constraint: the members of `ConstraintValues`.
    mix,
    softness,
    mix_rotation,
    mix_x,
    mix_y,
    mix_scale_x,
    mix_scale_y,
    mix_shear_y,
    position,
    spacing,
    inertia,
    strength,
    damping,
    mass,
    wind,
    gravity,
    time,
    bend_positive,  ///< † The key's item is 0 or 1.
    compress,       ///< † Likewise.
    stretch,        ///< † Likewise.
    physics_reset,  ///< Passing a key puts the springs at rest.

    // On an attachment.
    /// The key's item is an index in `deforms`. The value is unused: it counts as 0 at this key and 1 at the next.
    deform,
    sequence,  ///< † The key's item is an index in `sequences`.

    /// † The key's item is an index in `orders`. It has no target.
    draw_order,
    /// † Likewise, but the target is an index in `folders`. Those slots are reordered among the places that they hold.
    folder_order,

    /// On a nested skeleton whose parent the clip animates. Passing a key starts the one of its `clips` that the key's
    /// item counts.
    nested_clip,
};

/// How a value moves from one key to the next.
enum class Interpolation : std::uint8_t {
    linear,
    hold,
    /// Along ten chords of a cubic Bézier. The key has its two handles as `points`: x is a fraction of the time to the
    /// next key, and y is a value.
    bezier,
    /// Along straight lines from (0, 0) through the key's `points` to (1, 1): x is a fraction of the time to the next
    /// key, and y a fraction of the change in value.
    polyline,
};

struct alignas(8) TimelineKey {
    Flicks time{};
    float value = 0;
    std::uint32_t item = 0;  ///< In place of `value`, for the channels that say so.
    Interpolation to_next = Interpolation::linear;
    Range points{};  ///< In `positions`.
};

/// One channel of one target against time. It sets nothing before its first key, and holds after its last. Keys that
/// share a time make a jump, to the last of them.
struct SkeletonTimeline {
    Channel channel = Channel::x;
    std::uint32_t target = 0;  ///< The index of the bone, slot, constraint, attachment, folder or nested skeleton.
    Range keys{};              ///< In `keys`, in time order.
    bool wraps = false;        ///< Before its last key, a rotation's value is brought within half a turn of 0.
    bool closes_loop = false;  ///< Its last key leads into the next pass, and is left out if none follows.
};

/// Offsets for an attachment's vertices: see `Vertices::deform_size`. Those that it leaves out are 0.
struct Deform {
    std::uint32_t first = 0;  ///< The place of its first number.
    Range numbers{};          ///< In `numbers`.
};

enum class SequenceMode : std::uint8_t { hold, once, loop, ping_pong, once_reverse, loop_reverse, ping_pong_reverse };

/// How an attachment's pictures play from a key on.
struct Sequence {
    SequenceMode mode = SequenceMode::hold;
    std::uint32_t first = 0;  ///< The picture that it starts at.
    float delay = 0;          ///< Seconds for each picture; 0 holds.
};

/// Moves a slot from its place in the setup order. Within a folder, both count among the folder's slots.
struct SlotMove {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
};

/// A draw order. The slots that do not move fill the free places, in setup order.
struct DrawOrder {
    Range moves{};  ///< In `slot_moves`.
};

/// Slots that a clip reorders among themselves.
struct SlotFolder {
    Range slots{};  ///< In `slot_lists`.
};

}  // namespace kineo
