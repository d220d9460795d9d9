#include "model/asset_compiler.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include "model/asset_data.hpp"
#include "model/asset_tables.hpp"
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

/// What a built asset's spans refer to.
struct OwnedArrays {
    std::vector<Region> regions{};
    std::vector<RegionSource> region_sources{};
    std::vector<Paint> paints{Paint{}};
    std::vector<Frame> frames{};
    std::vector<Part> parts{};
    std::vector<Group> groups{};
    std::optional<SkeletonBuilder> skeleton{};
};

class AssetCompiler {
public:
    explicit AssetCompiler(const AssetBuilder& builder) : builder_{builder} {}

    Asset run() && {
        data_.name = builder_.name;
        data_.format = builder_.format;
        data_.anchor = builder_.anchor;
        data_.symbols = builder_.symbols;
        data_.textures = builder_.textures;
        data_.named_regions = builder_.named_regions;
        arrays_.regions = builder_.regions;
        arrays_.region_sources = builder_.region_sources;
        arrays_.skeleton = builder_.skeleton;

        reserve();
        for (const ClipDraft& clip : builder_.clips) add_clip(clip);
        link_clips();
        shrink(arrays_.parts, arrays_.paints, arrays_.groups, data_.extras, data_.filters, data_.events, data_.shapes,
               data_.points);
        hand_over_arrays();
        return finish_asset(std::move(data_));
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
        arrays_.frames.reserve(frames);
        arrays_.parts.reserve(parts);
        parts_.reserve(frames);
    }

    void add_clip(const ClipDraft& draft) {
        Clip clip{.name = draft.name,
                  .loop = draft.loop,
                  .speed = from_millionths(to_millionths(draft.speed)),
                  .box = box_of(draft, builder_),
                  .timelines = draft.timelines,
                  .repeat = std::max<std::uint16_t>(draft.repeat, 1),
                  .fade = std::clamp(draft.fade, Flicks{}, longest_time)};
        clip.frames = {static_cast<std::uint32_t>(arrays_.frames.size()),
                       static_cast<std::uint32_t>(draft.frames.size())};
        for (const FrameDraft& frame : draft.frames) {
            const Drawing drawing = add_drawing(frame.parts, frame.groups);
            arrays_.frames.push_back({clip.duration, frame.duration, drawing.parts, add_extras(frame, drawing.groups)});
            clip.duration += frame.duration;
        }
        data_.clips.push_back(std::move(clip));
    }

    void link_clips() {
        if (std::ranges::none_of(builder_.clips, [](const ClipDraft& clip) { return clip.next.has_value(); })) return;
        std::unordered_map<std::string_view, ClipId> ids;
        for (std::uint32_t i = 0; i < data_.clips.size(); ++i) ids.emplace(data_.clips[i].name, ClipId{i});
        for (std::size_t i = 0; i < data_.clips.size(); ++i) {
            const auto& next = builder_.clips[i].next;
            if (const auto found = next ? ids.find(*next) : ids.end(); found != ids.end())
                data_.clips[i].next = found->second;
        }
    }

    void hand_over_arrays() {
        const auto arrays = std::make_shared<const OwnedArrays>(std::move(arrays_));
        data_.owner = arrays;
        data_.owner_bytes = shared_count_bytes + sizeof(OwnedArrays);
        data_.regions = arrays->regions;
        data_.region_sources = arrays->region_sources;
        data_.paints = arrays->paints;
        data_.frames = arrays->frames;
        data_.parts = arrays->parts;
        data_.groups = arrays->groups;
        if (const auto& skeleton = arrays->skeleton)
            data_.skeleton = std::make_shared<const SkeletonData>(view_of(*skeleton));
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
    OwnedArrays arrays_;
    DedupPool<Part> parts_{arrays_.parts};
    DedupPool<Paint> paints_{arrays_.paints};
    DedupPool<Group> groups_{arrays_.groups};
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
