#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kineo/model/asset.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"
#include "kineo/model/skeleton.hpp"

// The editable form of an asset. A draft's members mean what they do on the type of the same name without "Draft".
namespace kineo {

/// The editable form of a `Part`.
struct PartDraft {
    RegionId region{};
    Affine matrix{};
    Paint paint{};
};

/// The editable form of a `Group`.
struct GroupDraft {
    Range parts{};
    std::vector<PartDraft> mask_parts{};  ///< A group with a mask has no filters or paint; nest two for both.
    std::vector<GroupDraft> mask_groups{};
    std::vector<Filter> filters{};
    Paint paint{};
};

/// The editable form of a `Frame`, with everything that it holds.
struct FrameDraft {
    Flicks duration{};
    std::vector<PartDraft> parts{};
    std::vector<GroupDraft> groups{};  ///< Sorted by first part; a group comes before those inside it.
    std::vector<FrameEvent> events{};
    std::vector<Shape> shapes{};
    std::vector<Point> points{};
    std::shared_ptr<const Motion> motion{};
    ColorChange color_change{};
    std::optional<Borders> borders{};
};

/// The editable form of a `Clip`.
struct ClipDraft {
    std::string name{};
    bool loop = true;
    double speed = 1;
    std::optional<std::string> next{};  ///< The name of the clip that follows.
    std::vector<FrameDraft> frames{};
    Place place{};  ///< Where it was read, for diagnostics.
    std::optional<Rect> box{};
    Range timelines{};
    std::uint16_t repeat = 1;  ///< 0 counts as 1.
    Flicks fade{};             ///< Kept between 0 and 30 days.
};

/// An event at a time in a clip.
struct TimedEvent {
    Flicks time{};
    FrameEvent event{};
};

/// The frames of a skeleton's clip: they show nothing, last `duration` in all, and fire the events. Events of one time
/// keep their order, and those outside the clip are dropped.
[[nodiscard]] std::vector<FrameDraft> event_frames(Duration duration, std::vector<TimedEvent> events = {});

/// Plain data to fill in or edit, and the one way to turn it into an `Asset`.
struct AssetBuilder {
    std::string name{};
    std::string format{};
    std::vector<Texture> textures{};
    std::vector<Region> regions{};
    std::vector<NamedRegion> named_regions{};
    std::vector<ClipDraft> clips{};
    std::optional<RigAnchor> anchor{};  ///< Records how the clips were moved; setting it moves nothing.
    std::vector<std::string> symbols{};
    Place place{};  ///< Where it was read, for diagnostics.
    std::optional<SkeletonBuilder> skeleton{};
    /// For the first regions, or for none. An entry counts only if its region's texture has a `source`.
    std::vector<RegionSource> region_sources{};

    /// A copy of `asset` to edit. Building it unchanged gives an asset that plays and draws the same.
    [[nodiscard]] static AssetBuilder from(const Asset& asset);

    /// Adds a texture and returns its id. A path that was already added keeps its id.
    TextureId add_texture(Texture texture);
    /// Adds a rectangle of a texture, in pixels, and returns its id.
    RegionId add_region(TextureId texture, Rect rect);

    /// Moves the contents of every clip with this name, but not its box. Use it to line up clips that came without
    /// pivots. False if there is no such clip.
    bool offset_clip(std::string_view clip, Vec2 offset);

    /// Adds everything in `other`. A clip or named region replaces the one with the same name, at its index; new ones
    /// go last. Textures are matched by path and `source`. If both have an anchor, the clips of `other` move into this
    /// one's space. The anchor never changes, except that a builder with no clips takes the first that it is given.
    ///
    /// An asset has one skeleton at most. If `other` has one, it replaces this one's, and the clips that animated the
    /// old one are dropped unless they are replaced.
    void append(AssetBuilder other);

    /// Checks everything, so that an asset is always safe to play and draw. Errors: an id out of range, a number that
    /// is not finite, a negative duration or size, a clip longer than 30 days, groups that do not nest, a limit
    /// passed. Warnings: a `next` that names no clip, a speed beyond ±1000, a region that leaves its texture.
    [[nodiscard]] Result<Asset> build(const Limits& limits = {}) const;
};

/// A new asset, made as by `AssetBuilder::append`. Players that are rebound to it continue where they were.
[[nodiscard]] Result<Asset> merge(const Asset& base, const Asset& addition, const Limits& limits = {});

}  // namespace kineo
