#pragma once

#include <array>
#include <cstdint>

#include "kineo/model/color.hpp"
#include "kineo/model/frame.hpp"
#include "kineo/model/geometry.hpp"

// Bones, slots and what slots show. Ids and ranges index the arrays of a `Skeleton`. As everywhere, Y is down and
// angles are radians.
namespace kineo {

enum class BoneId : std::uint32_t { none = 0xFFFF'FFFF };
enum class SlotId : std::uint32_t { none = 0xFFFF'FFFF };
enum class PlaceholderId : std::uint32_t { none = 0xFFFF'FFFF };
enum class AttachmentId : std::uint32_t { none = 0xFFFF'FFFF };
enum class AttachmentSetId : std::uint32_t { none = 0xFFFF'FFFF };
enum class ConstraintId : std::uint32_t { none = 0xFFFF'FFFF };
enum class NestedId : std::uint32_t { none = 0xFFFF'FFFF };

/// A name in a skeleton. `Skeleton::name` gives its text.
struct NameRef {
    Range characters{};
};

/// What a bone takes from its parent's axes.
enum class Inherit : std::uint8_t {
    normal,
    only_translation,
    no_rotation_or_reflection,
    no_scale,
    no_scale_or_reflection,
    /// As `normal`, but the angle of the parent's X axis is first taken from the bone's rotation.
    counter_rotated,
    /// Only the angle of the parent's X axis. Under a mirrored parent the bone is mirrored.
    angle_and_reflection,
    /// Only the angle of the parent's X axis. Under a mirrored parent the bone turns the other way.
    angle,
};

/// A bone's place in its parent. Its X axis points at rotation + shear_x, and its Y axis at a right angle +
/// rotation + shear_y.
struct BoneTransform {
    float x = 0;
    float y = 0;
    float rotation = 0;
    float scale_x = 1;
    float scale_y = 1;
    float shear_x = 0;
    float shear_y = 0;

    friend constexpr bool operator==(const BoneTransform&, const BoneTransform&) = default;
};

struct Bone {
    NameRef name{};
    BoneId parent = BoneId::none;  ///< An earlier bone.
    BoneTransform setup{};
    float length = 0;
    Inherit inherit = Inherit::normal;
    bool inherits_translation = true;  ///< If not, x and y are in the skeleton's space.
    bool needs_set = false;            ///< It is active only if a worn set lists it or one of its descendants.
};

/// Straight colours in 0..1. A texel T is drawn as T·light + (1 − T)·dark + add.
struct SlotColors {
    std::array<float, 4> light{1, 1, 1, 1};
    std::array<float, 3> dark{};
    std::array<float, 4> add{};  ///< In −1..1.

    friend constexpr bool operator==(const SlotColors&, const SlotColors&) = default;
};

/// A place on a bone, and in the draw order, that shows one attachment at a time.
struct Slot {
    NameRef name{};
    BoneId bone{};
    PlaceholderId placeholder = PlaceholderId::none;  ///< What it holds in the setup pose.
    SlotColors colors{};
    Blend blend = Blend::normal;
    bool has_dark = false;  ///< If not, its dark colour is black whatever a clip sets.
};

/// What a clip asks a slot to show, such as "eyes-shut". The sets that are worn decide which attachment that is.
struct Placeholder {
    NameRef name{};
    SlotId slot{};
};

/// One bone's share in a weighted vertex, which lies at the sum of weight × (the bone's world matrix × position).
struct Influence {
    Vec2 position{};
    BoneId bone{};
    float weight = 1;
};

/// The corners of a mesh, a polygon or a path: either plain or weighted.
struct Vertices {
    Range positions{};         ///< In `positions`: plain vertices, in the space of the slot's bone.
    Range influence_counts{};  ///< In `indices`: for each weighted vertex, how many influences it has.
    Range influences{};        ///< In `influences`: those of all weighted vertices, in order.

    [[nodiscard]] constexpr bool weighted() const { return influence_counts.count > 0; }
    [[nodiscard]] constexpr std::uint32_t count() const { return positions.count + influence_counts.count; }
    /// How many numbers a deform has: an x and a y for each plain vertex, or for each influence.
    [[nodiscard]] constexpr std::uint32_t deform_size() const { return 2 * (positions.count + influences.count); }
};

/// The picture on a quad or a mesh, or one frame of its sequence.
struct AttachmentPicture {
    RegionId region{};  ///< Gives the texture.
    /// From a mesh's uvs to pixels of the texture. A quad's uvs are (0, 0), (1, 0), (1, 1) and (0, 1).
    Affine uv_matrix{};
    Quad corners{};        ///< A quad's, in the space of the slot's bone.
    bool missing = false;  ///< There is no picture, so nothing shows.
};

/// Which members of an `Attachment` apply.
enum class AttachmentKind : std::uint8_t { quad, mesh, box, clipping, path, point, nested };

/// What a slot shows. Attachments can share ranges, as a linked mesh does with its parent.
struct Attachment {
    NameRef name{};
    AttachmentKind kind = AttachmentKind::quad;

    // Quads and meshes.
    std::array<float, 4> color{1, 1, 1, 1};  ///< Multiplies the slot's light colour.
    Range pictures{};                        ///< In `pictures`: one, or the frames of a sequence.
    std::uint32_t setup_picture = 0;         ///< Counted from the first of them.

    Vertices vertices{};  ///< Meshes, boxes, clipping polygons and paths.
    /// Where no clip keys this attachment's own deform or sequence, it takes that one's.
    AttachmentId follows = AttachmentId::none;

    // Meshes.
    Range uvs{};        ///< In `positions`: one for each vertex.
    Range triangles{};  ///< In `indices`: three vertices for each.

    // Clipping polygons.
    SlotId end_slot = SlotId::none;  ///< The last slot that is clipped; `none` for all that follow.
    bool convex = false;             ///< The polygon's convex hull clips.
    bool inverse = false;            ///< Only what is outside that hull is drawn.

    // Paths. Their vertices come in threes: a handle, a knot, a handle.
    bool closed = false;
    bool constant_speed = true;
    Range lengths{};  ///< In `numbers`: the distance to the end of each segment, in the setup pose.

    // Points, in the space of the slot's bone.
    Vec2 position{};
    float rotation = 0;

    NestedId nested = NestedId::none;  ///< Nested skeletons.
};

/// Fills a placeholder. `AttachmentId::none` hides what the sets below have there.
struct SetEntry {
    PlaceholderId placeholder{};
    AttachmentId attachment = AttachmentId::none;
};

/// Attachments that are worn together, such as a costume. Editors call this a skin.
struct AttachmentSet {
    NameRef name{};
    Range entries{};      ///< In `set_entries`.
    Range bones{};        ///< In `bone_lists`: bones that it makes active.
    Range constraints{};  ///< In `constraint_lists`: likewise.
};

}  // namespace kineo
