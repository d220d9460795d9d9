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

/// A clip's position in its asset.
enum class ClipId : std::uint32_t { none = 0xFFFF'FFFF };

struct Clip {
    std::string name{};
    bool loop = true;
    double speed = 1;            ///< To the nearest millionth. The player's own speed multiplies it.
    ClipId next = ClipId::none;  ///< Starts when this clip ends, unless it loops.
    Flicks duration{};           ///< Of one pass, before speed.
    Range frames{};
    /// What a `Layout` refers to: a sheet's untrimmed frame, a rig's anchor box, or else the first frame that shows.
    Rect box{};
};

/// What fixes a rig's origin. Every clip has the box's corner at (0, 0), so changing clips never moves the body.
struct RigAnchor {
    std::string clip{};  ///< The clip whose first frame gave the box. It may since have been replaced.
    Rect box{};          ///< Its corner is in the export's own space. Its size is the rig's hit box.

    friend bool operator==(const RigAnchor&, const RigAnchor&) = default;
};

/// A picture of an atlas, under the name that it has there.
struct NamedRegion {
    std::string name{};
    RegionId region{};
    Affine matrix{};                 ///< From the region's own pixels to the upright picture, placed about its origin.
    Flicks duration{};               ///< Of the frame that it is in the file; 0 if the file has no timing.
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
    /// No asset yet: false, and with no clips.
    Asset() = default;

    explicit operator bool() const { return data_ != nullptr; }
    /// Whether both are handles to the same asset.
    friend bool operator==(const Asset&, const Asset&) = default;

    [[nodiscard]] std::string_view name() const;
    /// What it was read from, for people: "FlatRedBall chains (XML)". Empty if built in code.
    [[nodiscard]] std::string_view format() const;
    /// Only a rig has one.
    [[nodiscard]] const std::optional<RigAnchor>& anchor() const;
    /// Further clips that the source can give: see `LoadOptions::symbols`.
    [[nodiscard]] std::span<const std::string> symbols() const;
    /// The memory of its data, without the allocator's own bookkeeping or the tables that drawing it adds.
    [[nodiscard]] std::size_t memory_bytes() const;

    [[nodiscard]] std::span<const Clip> clips() const;
    /// The first clip of that name, or that id if it exists; else `ClipId::none`.
    [[nodiscard]] ClipId find(ClipRef clip) const;
    [[nodiscard]] const Clip& clip(ClipId id) const;
    [[nodiscard]] std::span<const Frame> frames(const Clip& clip) const;

    [[nodiscard]] std::span<const Part> parts(const Frame& frame) const;
    [[nodiscard]] std::span<const FrameEvent> events(const Frame& frame) const;
    [[nodiscard]] std::span<const Shape> shapes(const Frame& frame) const;
    [[nodiscard]] std::span<const Point> points(const Frame& frame) const;

    /// Null if nothing of the frame glides.
    [[nodiscard]] const Motion* motion(const Frame& frame) const;
    [[nodiscard]] ColorChange color_change(const Frame& frame) const;
    [[nodiscard]] std::optional<Borders> borders(const Frame& frame) const;

    /// Of the parts, without motion or the reach of filters.
    [[nodiscard]] Rect bounds(const Frame& frame) const;
    /// Of all its frames, with their motion.
    [[nodiscard]] Rect bounds(const Clip& clip) const;

    [[nodiscard]] Drawing drawing(const Frame& frame) const;
    [[nodiscard]] std::span<const Part> parts(Drawing drawing) const;
    [[nodiscard]] std::span<const Group> groups(Drawing drawing) const;
    [[nodiscard]] std::span<const Filter> filters(const Group& group) const;

    [[nodiscard]] std::span<const Texture> textures() const;
    [[nodiscard]] const Texture& texture(TextureId id) const;
    [[nodiscard]] const Region& region(RegionId id) const;
    [[nodiscard]] std::span<const NamedRegion> named_regions() const;
    /// The first of that name, or null. It is a linear search, so keep the result.
    [[nodiscard]] const NamedRegion* find_region(std::string_view name) const;
    [[nodiscard]] const Paint& paint(PaintId id) const;
    /// Where the corners of the part's region land in the clip's space.
    [[nodiscard]] Quad quad(const Part& part) const;

private:
    friend struct detail::AssetData;
    std::shared_ptr<const detail::AssetData> data_;
};

}  // namespace kineo
