#include "kineo/model/asset_builder.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "model/asset_compiler.hpp"
#include "model/asset_data.hpp"
#include "model/skeleton_data.hpp"
#include "model/translate.hpp"
#include "model/validation.hpp"

namespace kineo {
namespace {

template <class T>
std::vector<T> copy(std::span<const T> items) {
    return {items.begin(), items.end()};
}

std::vector<PartDraft> draft_parts(const Asset& asset, Drawing drawing) {
    std::vector<PartDraft> drafts;
    drafts.reserve(drawing.parts.count);
    for (const Part& part : asset.parts(drawing)) drafts.push_back({part.region, part.matrix, asset.paint(part.paint)});
    return drafts;
}

std::vector<GroupDraft> draft_groups(const Asset& asset, Drawing drawing) {
    std::vector<GroupDraft> drafts;
    for (const Group& group : asset.groups(drawing)) {
        drafts.push_back({group.parts, draft_parts(asset, group.mask), draft_groups(asset, group.mask),
                          copy(asset.filters(group)), asset.paint(group.paint)});
    }
    return drafts;
}

ClipDraft draft_clip(const Asset& asset, const Clip& clip) {
    ClipDraft draft{.name = clip.name, .loop = clip.loop, .speed = clip.speed, .box = clip.box};
    draft.timelines = clip.timelines;
    draft.repeat = clip.repeat;
    draft.fade = clip.fade;
    if (clip.next != ClipId::none) draft.next = asset.clip(clip.next).name;
    for (const Frame& frame : asset.frames(clip)) {
        const Drawing drawing = asset.drawing(frame);
        draft.frames.push_back({frame.duration, draft_parts(asset, drawing), draft_groups(asset, drawing),
                                copy(asset.events(frame)), copy(asset.shapes(frame)), copy(asset.points(frame)),
                                detail::AssetData::of(asset).extras[frame.extras].motion, asset.color_change(frame),
                                asset.borders(frame)});
    }
    return draft;
}

}  // namespace

std::vector<FrameDraft> event_frames(Duration duration, std::vector<TimedEvent> events) {
    std::multimap<Flicks, FrameEvent> in_order;
    for (TimedEvent& timed : events) in_order.emplace(timed.time, std::move(timed.event));
    std::vector<FrameDraft> frames(1);
    Flicks start{};
    for (auto& [time, event] : in_order) {
        if (time < Flicks{} || time > duration.flicks()) continue;
        if (time > start) {
            frames.back().duration = time - std::exchange(start, time);
            frames.emplace_back();
        }
        frames.back().events.push_back(std::move(event));
    }
    frames.back().duration = duration.flicks() - start;
    return frames;
}

AssetBuilder AssetBuilder::from(const Asset& asset) {
    const auto& data = detail::AssetData::of(asset);
    AssetBuilder builder{.name = data.name,
                         .format = data.format,
                         .textures = data.textures,
                         .regions = copy(data.regions),
                         .named_regions = data.named_regions,
                         .anchor = data.anchor,
                         .symbols = data.symbols,
                         .region_sources = copy(data.region_sources)};
    for (const Clip& clip : data.clips) builder.clips.push_back(draft_clip(asset, clip));
    if (data.skeleton) builder.skeleton = detail::copy_of(*data.skeleton);
    return builder;
}

TextureId AssetBuilder::add_texture(Texture texture) {
    const auto id =
        static_cast<TextureId>(std::ranges::find(textures, texture.path, &Texture::path) - textures.begin());
    if (detail::index(id) == textures.size()) textures.push_back(std::move(texture));
    return id;
}

RegionId AssetBuilder::add_region(TextureId texture, Rect rect) {
    regions.push_back({texture, rect});
    return static_cast<RegionId>(regions.size() - 1);
}

bool AssetBuilder::offset_clip(std::string_view clip, Vec2 offset) {
    bool found = false;
    for (ClipDraft& draft : clips) {
        if (draft.name != clip) continue;
        draft.box = detail::box_of(draft, *this);
        detail::translate(draft, offset);
        found = true;
    }
    return found;
}

Result<Asset> AssetBuilder::build(const Limits& limits) const {
    Diagnostics diagnostics = detail::validate(*this, limits);
    if (diagnostics.has_errors()) return diagnostics;
    return {detail::compile_asset(*this), std::move(diagnostics)};
}

}  // namespace kineo
