#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kineo/model/color.hpp"
#include "kineo/model/filter.hpp"
#include "kineo/model/frame.hpp"
#include "kineo/model/motion.hpp"

namespace kineo {

namespace detail {
struct AssetData;
}
struct Skeleton;

/// A clip's index in its asset.
enum class ClipId : std::uint32_t { none = 0xFFFF'FFFF };

/// A named sequence of frames.
struct Clip {
    std::string name{};
    bool loop = true;
    double speed = 1;            ///< To the nearest millionth. The player's own speed multiplies it.
    ClipId next = ClipId::none;  ///< Starts when this clip ends, unless it loops.
    Flicks duration{};           ///< The length of one pass, before speed is applied.
    Range frames{};
    /// The box that a `Layout` refers to: a sheet's untrimmed frame, a rig's anchor box, or else the bounds of the
    /// first frame that is not empty.
    Rect box{};
    Range timelines{};  ///< In `Skeleton::timelines`. The frames of such a clip hold only its length and its events.
    std::uint16_t repeat = 1;  ///< How many passes it makes, unless it loops.
    Flicks fade{};             ///< The cross-fade with which a `SkeletonPlayer` starts it, unless given another.
};

/// The box that fixes a rig's origin. Its corner is at (0, 0) in every clip, so changing clips never moves the body.
struct RigAnchor {
    std::string clip{};  ///< The clip whose first frame gave the box. It may since have been replaced.
    Rect box{};          ///< Its corner is in the export's own space. Its size is the rig's hit box.

    friend bool operator==(const RigAnchor&, const RigAnchor&) = default;
};

/// A picture in an atlas, with the name that the atlas gives it.
struct NamedRegion {
    std::string name{};
    RegionId region{};
    Affine matrix{};                 ///< From the region's own pixels to the upright picture, placed about its origin.
    Flicks duration{};               ///< Its frame time in the file; 0 if the file has no timing.
    bool is_name_generated = false;  ///< The name only counts frames, like `hero 3` for a cell of a grid.

    friend bool operator==(const NamedRegion&, const NamedRegion&) = default;
};

/// A clip named by either its name or its id. It keeps no copy of the name, so use it for arguments only.
class ClipRef {
public:
    constexpr ClipRef(ClipId id) : id_{id} {}
    constexpr ClipRef(std::string_view name) : name_{name} {}
    constexpr ClipRef(const char* name) : name_{name} {}
    ClipRef(const std::string& name) : name_{name} {}
    /// A plain 0 would otherwise pass for a null name. Write `ClipId{0}`.
    ClipRef(int) = delete;
    ClipRef(std::nullptr_t) = delete;

    [[nodiscard]] constexpr std::optional<std::string_view> name() const { return name_; }
    [[nodiscard]] constexpr ClipId id() const { return id_; }

private:
    std::optional<std::string_view> name_;
    ClipId id_ = ClipId::none;
};

/// Everything that one animation file holds. Immutable and shared: cheap to copy, and safe to use from any thread.
/// References and spans that it returns are valid while any copy lives. `AssetBuilder` and `load` make one.
class Asset {
public:
    /// An empty handle: it is false, and has no clips.
    Asset() = default;

    explicit operator bool() const { return data_ != nullptr; }
    /// Whether both are handles to the same asset.
    friend bool operator==(const Asset&, const Asset&) = default;

    [[nodiscard]] std::string_view name() const;
    /// The name of the format that it was read from, such as "FlatRedBall chains (XML)". Empty if built in code.
    [[nodiscard]] std::string_view format() const;
    /// The rig's anchor box; nothing if the asset is not a rig.
    [[nodiscard]] const std::optional<RigAnchor>& anchor() const;
    /// The names of further clips that the source file can give: see `LoadOptions::symbols`.
    [[nodiscard]] std::span<const std::string> symbols() const;
    /// Its bones, slots and attachments; null if it has none. A `SkeletonPlayer` plays them.
    [[nodiscard]] const Skeleton* skeleton() const;
    /// The memory that the asset holds, without the allocator's overhead or the tables that playing and drawing add.
    [[nodiscard]] std::size_t memory_bytes() const;

    /// All clips, indexed by `ClipId`.
    [[nodiscard]] std::span<const Clip> clips() const;
    /// The id of the first clip with that name, or the given id if it exists; else `ClipId::none`.
    [[nodiscard]] ClipId find(ClipRef clip) const;
    /// The clip with this id, which must exist.
    [[nodiscard]] const Clip& clip(ClipId id) const;
    /// The clip's frames, in playing order.
    [[nodiscard]] std::span<const Frame> frames(const Clip& clip) const;

    /// The frame's textured quads, back to front.
    [[nodiscard]] std::span<const Part> parts(const Frame& frame) const;
    /// The events that fire when the frame is entered.
    [[nodiscard]] std::span<const FrameEvent> events(const Frame& frame) const;
    /// The frame's hit boxes and other shapes.
    [[nodiscard]] std::span<const Shape> shapes(const Frame& frame) const;
    /// The frame's attachment points.
    [[nodiscard]] std::span<const Point> points(const Frame& frame) const;

    /// The curves that play while the frame shows; null if it has none.
    [[nodiscard]] const Motion* motion(const Frame& frame) const;
    /// What the frame does to the sprite's colour.
    [[nodiscard]] ColorChange color_change(const Frame& frame) const;
    /// The frame's nine-slice borders, if it has any.
    [[nodiscard]] std::optional<Borders> borders(const Frame& frame) const;

    /// The bounds of the frame's parts, not counting motion or filters. A pack's trimming does not change them.
    [[nodiscard]] Rect bounds(const Frame& frame) const;
    /// The bounds of all the clip's frames, with their motion.
    [[nodiscard]] Rect bounds(const Clip& clip) const;

    /// The frame's parts together with their groups, for drawing masks and filters.
    [[nodiscard]] Drawing drawing(const Frame& frame) const;
    [[nodiscard]] std::span<const Part> parts(Drawing drawing) const;
    [[nodiscard]] std::span<const Group> groups(Drawing drawing) const;
    [[nodiscard]] std::span<const Filter> filters(const Group& group) const;

    /// All textures, indexed by `TextureId`.
    [[nodiscard]] std::span<const Texture> textures() const;
    [[nodiscard]] const Texture& texture(TextureId id) const;
    [[nodiscard]] const Region& region(RegionId id) const;
    /// What the region was before it was packed; null unless its texture has a `source`.
    [[nodiscard]] const RegionSource* region_source(RegionId id) const;
    [[nodiscard]] std::span<const NamedRegion> named_regions() const;
    /// The first region with that name, or null. This is a linear search, so keep the result.
    [[nodiscard]] const NamedRegion* find_region(std::string_view name) const;
    [[nodiscard]] const Paint& paint(PaintId id) const;
    /// Where the corners of the part's region land in the clip's space.
    [[nodiscard]] Quad quad(const Part& part) const;

private:
    friend struct detail::AssetData;
    std::shared_ptr<const detail::AssetData> data_;
};

}  // namespace kineo
