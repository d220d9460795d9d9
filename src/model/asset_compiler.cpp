#include "model/asset_compiler.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "model/asset_data.hpp"
#include "model/clip_keys.hpp"
#include "model/dedup_pool.hpp"
#include "model/longest_time.hpp"
#include "model/skeleton_data.hpp"
#include "model/speed.hpp"

namespace kineo::detail {
namespace {

template <class T>
Range append_all(std::vector<T>& items, const std::vector<T>& more) {
    const Range range{static_cast<std::uint32_t>(items.size()), static_cast<std::uint32_t>(more.size())};
    items.insert(items.end(), more.begin(), more.end());
    return range;
}

/// Faster than `==`, which compares float by float.
bool same_bits(const Paint& a, const Paint& b) {
    using Bits = std::array<std::uint64_t, 4>;
    return a.blend == b.blend && std::bit_cast<Bits>(a.color) == std::bit_cast<Bits>(b.color);
}

VisibleRegion crop(const Region& region, const std::vector<Texture>& textures) {
    if (index(region.texture) >= textures.size()) return {};  // No part uses it, or validation would have failed.
    const Rect& rect = region.rect;
    const Size size = textures[index(region.texture)].size;
    if (size.empty()) return {{}, {rect.width, rect.height}, {rect.x, rect.y}, {rect.right(), rect.bottom()}};

    const Vec2 extent{static_cast<float>(size.width), static_cast<float>(size.height)};
    const Rect shown = intersect(rect, {0, 0, extent.x, extent.y});
    if (shown.empty()) return {};
    return {{shown.x - rect.x, shown.y - rect.y},
            {shown.right() - rect.x, shown.bottom() - rect.y},
            {shown.x / extent.x, shown.y / extent.y},
            {shown.right() / extent.x, shown.bottom() / extent.y}};
}

void mark_next_cycles(AssetData& data) {
    const auto next_clip = [&](ClipId id) {
        return data.clips[index(id)].loop ? ClipId::none : data.clips[index(id)].next;
    };
    std::vector<ClipId> reached_from(data.clips.size(), ClipId::none);
    for (std::uint32_t i = 0; i < data.clips.size(); ++i) {
        const ClipId start{i};
        ClipId at = start;
        for (; at != ClipId::none && reached_from[index(at)] == ClipId::none; at = next_clip(at)) {
            reached_from[index(at)] = start;
        }
        if (at == ClipId::none || reached_from[index(at)] != start) continue;
        for (; !data.clip_info[index(at)].in_next_cycle; at = next_clip(at))
            data.clip_info[index(at)].in_next_cycle = true;
    }
}

class AssetCompiler {
public:
    explicit AssetCompiler(const AssetBuilder& builder) : builder_{builder} {}

    Asset run() && {
        data_.name = builder_.name;
        data_.format = builder_.format;
        data_.anchor = builder_.anchor;
        data_.symbols = builder_.symbols;
        data_.textures = builder_.textures;
        data_.regions = builder_.regions;
        data_.named_regions = builder_.named_regions;
        if (builder_.skeleton) data_.skeleton = std::make_shared<const SkeletonData>(*builder_.skeleton);
        data_.visible_regions.reserve(data_.regions.size());
        for (const Region& region : data_.regions) data_.visible_regions.push_back(crop(region, data_.textures));

        reserve();
        for (const ClipDraft& clip : builder_.clips) add_clip(clip);
        link_clips();
        assign_clip_keys(data_);
        shrink(data_.parts, data_.paints, data_.extras, data_.groups, data_.filters, data_.events, data_.shapes,
               data_.points);
        return AssetData::share(std::move(data_));
    }

private:
    static void shrink(auto&... arrays) { (arrays.shrink_to_fit(), ...); }

    void reserve() {
        std::size_t frames = 0;
        std::size_t parts = 0;
        for (const ClipDraft& clip : builder_.clips) {
            frames += clip.frames.size();
            for (const FrameDraft& frame : clip.frames) parts += frame.parts.size();
        }
        data_.clips.reserve(builder_.clips.size());
        data_.frames.reserve(frames);
        data_.parts.reserve(parts);
        data_.clip_info.reserve(builder_.clips.size());
        data_.clips_by_hash.reserve(builder_.clips.size());
        parts_.reserve(frames);
    }

    void add_clip(const ClipDraft& draft) {
        ClipInfo info{.speed = to_millionths(draft.speed)};
        Clip clip{.name = draft.name,
                  .loop = draft.loop,
                  .speed = from_millionths(info.speed),
                  .box = box_of(draft, builder_),
                  .timelines = draft.timelines,
                  .repeat = std::max<std::uint16_t>(draft.repeat, 1),
                  .fade = std::clamp(draft.fade, Flicks{}, longest_time)};
        clip.frames = {static_cast<std::uint32_t>(data_.frames.size()),
                       static_cast<std::uint32_t>(draft.frames.size())};
        for (const FrameDraft& frame : draft.frames) {
            const Drawing drawing = add_drawing(frame.parts, frame.groups);
            data_.frames.push_back({clip.duration, frame.duration, drawing.parts, add_extras(frame, drawing.groups)});
            clip.duration += frame.duration;
            info.has_events = info.has_events || !frame.events.empty();
            info.has_motion = info.has_motion || frame.motion || draft.timelines.count > 0;
            info.changes_color = info.changes_color || frame.color_change != ColorChange{};
        }
        data_.clips_by_hash.emplace_back(name_hash(clip.name), static_cast<ClipId>(data_.clips.size()));
        data_.clips.push_back(std::move(clip));
        data_.clip_info.push_back(info);
    }

    void link_clips() {
        std::ranges::sort(data_.clips_by_hash);
        for (std::size_t i = 0; i < data_.clips.size(); ++i) {
            if (const auto& next = builder_.clips[i].next) data_.clips[i].next = data_.find(*next);
        }
        mark_next_cycles(data_);
    }

    std::uint32_t add_extras(const FrameDraft& frame, Range groups) {
        if (groups.count == 0 && frame.events.empty() && frame.shapes.empty() && frame.points.empty() &&
            !frame.motion && !frame.borders && frame.color_change == ColorChange{}) {
            return 0;
        }
        std::size_t points_hash = 0;
        for (const Point& point : frame.points) points_hash = points_hash * 31 + hash_bytes(point.matrix);
        data_.extras.push_back({groups, append_all(data_.events, frame.events), append_all(data_.shapes, frame.shapes),
                                points_.add(frame.points, points_hash), frame.motion, frame.borders,
                                frame.color_change});
        return static_cast<std::uint32_t>(data_.extras.size() - 1);
    }

    Drawing add_drawing(std::span<const PartDraft> parts, std::span<const GroupDraft> groups) {
        std::vector<Group> compiled_groups;
        compiled_groups.reserve(groups.size());
        for (const GroupDraft& group : groups) {
            compiled_groups.push_back({group.parts, add_drawing(group.mask_parts, group.mask_groups),
                                       add_filters(group.filters), add_paint(group.paint)});
        }
        compiled_parts_.resize(parts.size());
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const auto& [region, matrix, paint] = parts[i];
            // Neighbouring parts usually inherit the same paint.
            const bool as_before = i > 0 && same_bits(paint, parts[i - 1].paint);
            compiled_parts_[i] = {matrix, region, as_before ? compiled_parts_[i - 1].paint : add_paint(paint)};
        }
        return {parts_.add(compiled_parts_, hash_bytes(std::span<const Part>{compiled_parts_})),
                groups_.add(compiled_groups, hash_bytes(std::span<const Group>{compiled_groups}))};
    }

    Range add_filters(std::span<const Filter> filters) {
        std::size_t hash = 0;
        for (const Filter& filter : filters) {
            const auto* shadow = std::get_if<ShadowFilter>(&filter);
            const auto* blur = shadow ? &shadow->blur : std::get_if<BlurFilter>(&filter);
            const auto* matrix = std::get_if<ColorMatrixFilter>(&filter);
            hash = hash * 31 + filter.index() + (blur ? hash_bytes(*blur) : 0) + (matrix ? hash_bytes(*matrix) : 0);
        }
        return filters_.add(filters, hash);
    }

    PaintId add_paint(const Paint& paint) {
        if (paint == Paint{}) return PaintId::plain;
        return PaintId{paints_.add({&paint, 1}, hash_bytes(paint.color) + index(paint.blend)).first};
    }

    const AssetBuilder& builder_;
    AssetData data_;
    DedupPool<Part> parts_{data_.parts};
    DedupPool<Paint> paints_{data_.paints};
    DedupPool<Group> groups_{data_.groups};
    DedupPool<Filter> filters_{data_.filters};
    DedupPool<Point> points_{data_.points};
    std::vector<Part> compiled_parts_;
};

}  // namespace

Rect box_of(const ClipDraft& clip, const AssetBuilder& builder) {
    if (clip.box) return *clip.box;
    if (builder.anchor) return {0, 0, builder.anchor->box.width, builder.anchor->box.height};
    Rect box;
    for (auto frame = clip.frames.begin(); box.empty() && frame != clip.frames.end(); ++frame) {
        for (const PartDraft& part : frame->parts) {
            if (index(part.region) >= builder.regions.size()) continue;
            const Rect& rect = builder.regions[index(part.region)].rect;
            box = unite(box, bounds(part.matrix * Rect{0, 0, rect.width, rect.height}));
        }
    }
    return box;
}

Asset compile_asset(const AssetBuilder& builder) { return AssetCompiler{builder}.run(); }

}  // namespace kineo::detail
