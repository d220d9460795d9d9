#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kineo/model/asset.hpp"
#include "model/lazy_table.hpp"

namespace kineo::detail {

struct SkeletonData;

template <class Id>
[[nodiscard]] constexpr std::uint32_t index(Id id) {
    return static_cast<std::uint32_t>(id);
}

template <class T>
[[nodiscard]] std::span<const T> slice(const std::vector<T>& items, Range range) {
    return std::span{items}.subspan(range.first, range.count);
}

template <class T>
[[nodiscard]] std::span<const T> slice(std::span<const T> items, Range range) {
    return items.subspan(range.first, range.count);
}

template <class Id, class Items>
[[nodiscard]] bool exists(Id id, const Items& items) {
    return index(id) < items.size();
}

template <class Id, class Items>
[[nodiscard]] bool is_none_or_exists(Id id, const Items& items) {
    return id == Id::none || exists(id, items);
}

template <class Items>
[[nodiscard]] bool is_within(Range range, const Items& items) {
    return std::uint64_t{range.first} + range.count <= items.size();
}

/// 0 for a loop.
[[nodiscard]] inline std::uint16_t passes_of(const Clip& clip) { return clip.loop ? 0 : clip.repeat; }

/// FNV-1a. Saved playback state holds these, so the function can never change.
[[nodiscard]] constexpr std::uint32_t name_hash(std::string_view name) {
    std::uint32_t hash = 2'166'136'261;
    for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 16'777'619;
    return hash;
}

/// Pairs of a hash and a clip, sorted.
using ClipIndex = std::vector<std::pair<std::uint32_t, ClipId>>;

/// The clips with this hash, in file order.
[[nodiscard]] std::span<const ClipIndex::value_type> clips_with_hash(const ClipIndex& clips, std::uint32_t hash);

/// How a saved state identifies a clip: a hash of its name, and of its frames too if other clips share the name.
struct ClipKey {
    std::uint32_t value = 0;  ///< No other clip of the asset has it.
    std::uint16_t check = 0;  ///< More bits of the hash.
};

struct FrameExtras {
    Range groups;
    Range events;
    Range shapes;
    Range points;
    std::shared_ptr<const Motion> motion{};
    std::optional<Borders> borders{};
    ColorChange color_change{};
};

/// What playback needs to know about a clip without visiting its frames.
struct ClipInfo {
    std::int32_t speed = 0;  ///< In millionths.
    bool has_events = false;
    bool has_motion = false;
    bool changes_color = false;
    bool in_next_cycle = false;  ///< Following `next` leads back to it.
};

/// The part of a region that is on its texture.
struct VisibleRegion {
    Vec2 top_left;  ///< In the region's own pixels.
    Vec2 bottom_right;
    Vec2 uv_top_left;
    Vec2 uv_bottom_right;
};

inline constexpr Paint plain_paint{};
/// What `make_shared` adds to an object, to within a word.
inline constexpr std::size_t shared_count_bytes = 2 * sizeof(void*);

/// An asset's storage, which the runtime reads directly.
struct AssetData {
    std::string name;
    std::string format;
    std::optional<RigAnchor> anchor;
    std::vector<std::string> symbols;
    std::vector<Texture> textures;
    std::vector<NamedRegion> named_regions;
    std::vector<Clip> clips;
    std::vector<FrameExtras> extras{FrameExtras{}};
    std::vector<Filter> filters;
    std::vector<FrameEvent> events;
    std::vector<Shape> shapes;
    std::vector<Point> points;

    std::shared_ptr<const void> owner;  ///< Of what the spans here and in the skeleton refer to: vectors, or a pack.
    std::size_t owner_bytes = 0;        ///< What the owner takes besides that, if it is this asset's alone.
    std::span<const Region> regions;
    std::span<const RegionSource> region_sources;
    std::span<const Paint> paints{&plain_paint, 1};
    std::span<const Frame> frames;
    std::span<const Part> parts;
    std::span<const Group> groups;
    std::shared_ptr<const SkeletonData> skeleton;

    // `finish_asset` works these out from the above.
    std::vector<VisibleRegion> visible_regions;  ///< One for each region.
    std::vector<ClipInfo> clip_info;             ///< One for each clip.
    std::vector<ClipKey> clip_keys;              ///< Likewise.
    ClipIndex clips_by_hash;                     ///< By `name_hash`.
    ClipIndex clips_by_key;

    LazyTable prepared_frames;  ///< For drawing.
    LazyTable frame_links;      ///< For stepping a `Player`.
    LazyTable frame_graph;      ///< For stepping in a `World`.

    [[nodiscard]] ClipId find(ClipRef clip) const;
    [[nodiscard]] const RegionSource* source_of(RegionId region) const;

    [[nodiscard]] static const AssetData& of(const Asset& asset) { return asset.data_ ? *asset.data_ : nothing(); }
    [[nodiscard]] static const std::shared_ptr<const AssetData>& shared(const Asset& asset) { return asset.data_; }
    [[nodiscard]] static Asset share(AssetData data);
    [[nodiscard]] static Asset handle(std::shared_ptr<const AssetData> data) {
        Asset asset;
        asset.data_ = std::move(data);
        return asset;
    }

private:
    static const AssetData& nothing();
};

}  // namespace kineo::detail
