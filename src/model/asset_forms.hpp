#pragma once

#include <optional>
#include <span>

#include "kineo/model/asset_builder.hpp"
#include "model/asset_data.hpp"
#include "model/skeleton_data.hpp"

// One way to read an asset, whether it is drafts or arrays, so that one validator checks both.
namespace kineo::detail {

struct FrameDetails {
    std::span<const Shape> shapes;
    std::span<const Point> points;
    const Motion* motion;
    const std::optional<Borders>& borders;
};

struct DraftForm {
    struct Drawing {
        std::span<const PartDraft> parts;
        std::span<const GroupDraft> groups;
    };

    const AssetBuilder& asset;
    const Place& place;

    [[nodiscard]] std::optional<Skeleton> skeleton() const {
        return asset.skeleton ? std::optional{view_of(*asset.skeleton)} : std::nullopt;
    }
    [[nodiscard]] const Place& place_of(const ClipDraft& clip) const {
        return clip.place.file.empty() ? place : clip.place;
    }
    static std::span<const FrameDraft> frames(const ClipDraft& clip) { return clip.frames; }
    static Drawing drawing(const FrameDraft& frame) { return {frame.parts, frame.groups}; }
    static Drawing mask(const GroupDraft& group) { return {group.mask_parts, group.mask_groups}; }
    static std::span<const Filter> filters(const GroupDraft& group) { return group.filters; }
    static const Paint& paint(const auto& painted) { return painted.paint; }
    static FrameDetails details(const FrameDraft& frame) {
        return {frame.shapes, frame.points, frame.motion.get(), frame.borders};
    }
};

struct BuiltForm {
    struct Drawing {
        std::span<const Part> parts;
        std::span<const Group> groups;
    };

    const AssetData& asset;
    const Place& place;

    [[nodiscard]] std::optional<Skeleton> skeleton() const {
        return asset.skeleton ? std::optional<Skeleton>{*asset.skeleton} : std::nullopt;
    }
    [[nodiscard]] const Place& place_of(const Clip& /*clip*/) const { return place; }
    [[nodiscard]] std::span<const Frame> frames(const Clip& clip) const { return slice(asset.frames, clip.frames); }
    [[nodiscard]] Drawing drawing(const Frame& frame) const {
        return {slice(asset.parts, frame.parts), slice(asset.groups, asset.extras[frame.extras].groups)};
    }
    [[nodiscard]] Drawing mask(const Group& group) const {
        return {slice(asset.parts, group.mask.parts), slice(asset.groups, group.mask.groups)};
    }
    [[nodiscard]] std::span<const Filter> filters(const Group& group) const {
        return slice(asset.filters, group.filters);
    }
    [[nodiscard]] const Paint& paint(const auto& painted) const { return asset.paints[index(painted.paint)]; }
    [[nodiscard]] FrameDetails details(const Frame& frame) const {
        const FrameExtras& extras = asset.extras[frame.extras];
        return {slice(asset.shapes, extras.shapes), slice(asset.points, extras.points), extras.motion.get(),
                extras.borders};
    }
};

}  // namespace kineo::detail
