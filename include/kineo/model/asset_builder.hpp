#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kineo/model/asset.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"

// The editable form of an asset. A draft's members mean what they do on the type of the same name without "Draft".
namespace kineo {

struct PartDraft {
    RegionId region{};
    Affine matrix{};
    Paint paint{};
};

struct GroupDraft {
    Range parts{};
    std::vector<PartDraft> mask_parts{};  ///< A group with a mask has no filters or paint; nest two for both.
    std::vector<GroupDraft> mask_groups{};
    std::vector<Filter> filters{};
    Paint paint{};
};

struct FrameDraft {
    Flicks duration{};
    std::vector<PartDraft> parts{};
    std::vector<GroupDraft> groups{};  ///< By first part; a group comes before those inside it.
    std::vector<FrameEvent> events{};
    std::vector<Shape> shapes{};
    std::vector<Point> points{};
    std::shared_ptr<const Motion> motion{};
    ColorChange color_change{};
    std::optional<Borders> borders{};
};

struct ClipDraft {
    std::string name{};
    bool loop = true;
    double speed = 1;
    std::optional<std::string> next{};  ///< By name.
    std::vector<FrameDraft> frames{};
    Place place{};  ///< Where it was read, for diagnostics.
    std::optional<Rect> box{};
};

/// Plain data to fill in or edit, and the one way to turn it into an `Asset`.
struct AssetBuilder {
    std::string name{};
    std::string format{};
    std::vector<Texture> textures{};
    std::vector<Region> regions{};
    std::vector<NamedRegion> named_regions{};
    std::vector<ClipDraft> clips{};
    std::optional<RigAnchor> anchor{};  ///< It says where the clips were moved from; setting it moves nothing.
    std::vector<std::string> symbols{};
    Place place{};  ///< Where it was read, for diagnostics.

    /// A copy of `asset` to edit. Building it unchanged gives an asset that plays and draws the same.
    [[nodiscard]] static AssetBuilder from(const Asset& asset);

    /// A path that is already there keeps its id.
    TextureId add_texture(Texture texture);
    RegionId add_region(TextureId texture, Rect rect);

    /// Moves all that the clips of this name hold, but not their box: for lining up clips that came without pivots.
    /// False if there is none.
    bool offset_clip(std::string_view clip, Vec2 offset);

    /// Takes in all that `other` has. A clip or named region replaces the one of its name, in the same place; new ones
    /// go last. Textures are told apart by path. If both have an anchor, the clips of `other` move into this one's
    /// space. The anchor never changes, except that a builder with no clips takes the first that it is given.
    void append(AssetBuilder other);

    /// Checks everything, so that an asset is always safe to play and draw. Errors: an id out of range, a number that
    /// is not finite, a negative duration or size, a clip longer than 30 days, groups that do not nest, a limit
    /// passed. Warnings: a `next` that names no clip, a speed beyond ±1000, a region that leaves its texture.
    [[nodiscard]] Result<Asset> build(const Limits& limits = {}) const;
};

/// A new asset, made as by `AssetBuilder::append`. Rebind running players to it, and they carry on where they were.
[[nodiscard]] Result<Asset> merge(const Asset& base, const Asset& addition, const Limits& limits = {});

}  // namespace kineo
